#include "core/read/create/resolve.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/read/create/inference.h"
#include "core/read/table/binding.h"
#include "core/read/table/sheet_sequence.h"

namespace xlsx {
namespace {

/// Where a table was found.
struct Found {
  Place place;
  Area area;
  std::uint32_t first_header_row;
  std::uint32_t header_row;
  bool is_empty;
};

Found found_in(const SheetTable& table) {
  return {table.place(), table.area(), table.header().first_row, table.header().last_row, table.is_empty()};
}

void warn_of_bare_number(const Definition& definition, const std::optional<Source>& source,
                         Reporter& reporter) {
  const std::string& number = definition.options.skip_rows.at(0);
  Problem problem{
      Code::kAmbiguous, Action::kKept,
      Message::worded(fmt::format("`skip_rows={0}` is no count of rows: it leaves out the rows whose first "
                                  "cell is {0}, while `header` or `start_row` passes over rows at the top",
                                  number),
                      "the rows whose first cell is " + number + " are left out")};
  if (source && !source->is_blob()) problem.place.file = source->path;
  problem.is_warning = true;
  problem.advice = {"skip_rows=" + quote_text(number), "confirms this"};
  reporter.report(std::move(problem));
}

class Resolver {
 public:
  Resolver(Definition& definition, const Source& source, const Settings& connection, WorkbookPool& workbooks,
           Reporter& reporter)
      : definition_(definition),
        scope_{source},
        inherited_(definition.settings.over(connection)),
        workbooks_(workbooks),
        reporter_(reporter) {}

  void run() {
    const bool adds_columns = definition_.other_columns() == OtherColumns::kInfer;
    const auto lacks_type = [](const Column& column) { return !column.type; };
    std::optional<Inference> inference;
    if (adds_columns || UnpivotTally::adds_to(definition_) ||
        std::any_of(definition_.columns.begin(), definition_.columns.end(), lacks_type)) {
      inference.emplace(definition_, inherited_, reporter_);
    }
    SheetSequence sheets(definition_, scope_, Rules(inherited_), workbooks_, reporter_);
    ColumnBinder binder(definition_, sheets.matcher(), inherited_);
    std::optional<BoundSheet> bound;
    const auto prepare = [&](SheetTable& table) {
      if (!definition_.options.is_form) {
        sheets.warn_of_rival_sheets();
        table.begin(reporter_);
      }
      bound.emplace(binder.bind(table, reporter_, sheets.may_skip()));
    };
    std::set<std::string> delimiters;
    try {
      while (SheetTable* table = sheets.next(prepare)) {
        found_.push_back(found_in(*table));
        if (const Delimiter* delimiter = table->workbook().delimiter()) delimiters.insert(delimiter->used);
        if (!adds_columns) ExtraColumns(definition_, *bound, *table, reporter_);
        if (inference) inference->read(*table, *bound);
        bound.reset();
      }
    } catch (const Error& error) {
      sheets.log_failure(error);
      throw;
    }
    definition_.found_delimiter = delimiters.size() == 1 ? Delimiter::spelled(*delimiters.begin()) : "";
    if (inference) definition_.columns = std::move(*inference).columns();
    if (!adds_columns) return;
    definition_.options.set("other_columns", {"infer"});
    pin_lack_of_header();
    if (sheets.is_single_sheet() && !found_[0].is_empty) pin_what_a_read_would_miss();
  }

 private:
  void pin_lack_of_header() {
    if (!definition_.options.header.is_searched()) return;
    const auto with =
        std::find_if(found_.begin(), found_.end(), [](const Found& sheet) { return sheet.header_row > 0; });
    const auto without = std::find_if(found_.begin(), found_.end(), [](const Found& sheet) {
      return sheet.header_row == 0 && !sheet.is_empty;
    });
    if (without == found_.end()) return;
    if (with == found_.end()) {
      for (Column& column : definition_.columns) {
        if (column.source.is_absent()) column.source.headers = {column.name};
      }
      definition_.options.set("header", {"false"});
      return;
    }
    reporter_.warn(
        Code::kAmbiguous, Action::kKept, without->place,
        advised(fmt::format(
                    "this sheet starts with data while {} has a header, so their columns cannot be matched",
                    with->place.to_text()),
                "; set `header`"));
  }

  /// A read looks for the columns by their headers, and might find them in an earlier sheet or row.
  void pin_what_a_read_would_miss() {
    const Found& wanted = found_[0];
    const auto find_again = [&] {
      Reporter silent;
      return found_in(
          *SheetSequence(definition_, scope_, Rules(inherited_), workbooks_, silent).next([](SheetTable&) {
          }));
    };
    Found again = find_again();
    if (again.place.sheet != wanted.place.sheet) {
      definition_.options.set("sheet", {wanted.place.sheet.value_or(""), true});
      again = find_again();
    }
    if (again.header_row != wanted.header_row && !definition_.options.region) {
      Area from_header = wanted.area;
      from_header.top = wanted.first_header_row;
      definition_.options.set("sheet", {wanted.place.sheet.value_or(""), true});
      definition_.options.set("range", {to_text(from_header), true});
    }
  }

  Definition& definition_;
  Scope scope_;
  Settings inherited_;
  WorkbookPool& workbooks_;
  Reporter& reporter_;
  std::vector<Found> found_;
};

}  // namespace

Definition resolve(Definition declared, const std::optional<Source>& source, const Settings& connection,
                   WorkbookPool& workbooks, Reporter& reporter) {
  declared.check_combinations();
  if (declared.options.skips_bare_number) warn_of_bare_number(declared, source, reporter);
  if (source) {
    Resolver(declared, *source, connection, workbooks, reporter).run();
  } else {
    for (Column& column : declared.columns) column.type = column.type.value_or(Type());
    if (UnpivotTally::adds_to(declared))
      UnpivotTally(declared, declared.settings.over(connection))
          .complete(declared.columns, {false, DateSystem::k1900}, reporter);
  }
  if (declared.columns.empty()) {
    fail("the table has no columns; {}",
         source ? "declare some, or set `other_columns=infer`"
                : "give a path in single quotes, as in xlsx('orders.xlsx'), or declare some");
  }
  declared.finish(connection);
  return declared;
}

}  // namespace xlsx
