#include "core/read/table/unpivot.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/layout/body/summed_columns.h"
#include "core/words/vocabulary.h"

namespace xlsx {

Unpivot::Unpivot(const Definition& definition, const std::vector<std::uint32_t>& bound, SheetTable& table,
                 Reporter& reporter)
    : table_(table),
      takes_others_(definition.options.unpivot->takes_others),
      marks_(definition.options.names == Names::kMarked ? LabelMarks::kRaisedKept : LabelMarks::kDropped),
      levels_(table.header_levels()),
      uses_(kLastColumn + 1) {
  const UnpivotChoice& choice = *definition.options.unpivot;
  const Area area = table.area();
  std::uint32_t left = std::max(area.left, choice.left);
  const std::uint32_t right = takes_others_ ? area.right : std::min(area.right, choice.right);
  if (left > right) {
    fail("{}: unpivot takes the columns {}:{}, which lie outside the range {}", table.place().to_text(),
         column_letters(choice.left), column_letters(choice.right), to_text(area));
  }
  if (takes_others_ && !definition.has_source(Origin::kValue))
    left = std::max(left, last_leading_column() + 1);
  for (std::uint32_t column = left; column <= right; ++column) {
    if (!table.skips_column(column)) uses_[column] = Use::kTaken;
  }
  for (std::size_t i = 0; i < bound.size(); ++i) {
    if (definition.columns[i].reads_value()) release(bound[i]);
  }
  if (takes_others_) leave_out_totals(reporter);
}

void Unpivot::release(std::uint32_t column) {
  if (takes_others_) uses_[column] = Use::kNone;
}

/// The first column always stays, whatever it holds, or the rows could not be told apart. In a table of
/// nothing but text, no other does.
std::uint32_t Unpivot::last_leading_column() const {
  const std::vector<TableShape::Column>& columns = table_.shape().columns();
  const HeaderNames& names = table_.header().names;
  if (columns.empty()) return names.empty() ? 0 : names[0].column;
  // The first column may be blank in all the rows that were sampled.
  if (!names.empty() && names[0].column < columns[0].column && columns[0].holds_values())
    return names[0].column;
  const auto values = std::find_if(columns.begin() + 1, columns.end(), [](const TableShape::Column& column) {
    return column.holds_values() || column.words == 0;
  });
  return values == columns.end() ? columns[0].column : std::prev(values)->column;
}

void Unpivot::leave_out_totals(Reporter& reporter) {
  std::size_t named = 0;
  std::vector<std::uint32_t> totals;
  std::vector<std::uint32_t> doubted;
  for (const HeaderName& name : table_.header().names) {
    if (!takes(name.column)) continue;
    ++named;
    bool is_total = false;
    for (std::size_t level = 0; level < levels_.size(); ++level)
      is_total = is_total || is_word_for_total(plain_text(label_at(level, name.column).get()));
    if (is_total || has_word_for_total(name.name)) (is_total ? totals : doubted).push_back(name.column);
  }
  // A word that heads every column says what they all hold, and marks none as the sum of the others.
  if (totals.size() == named) totals.clear();
  if (2 * doubted.size() > named) doubted.clear();
  for (const std::uint32_t column : totals) {
    uses_[column] = Use::kLeftOut;
    report(
        reporter, column, Code::kLayout,
        Message::worded(
            "`unpivot=others` leaves out this column, which is headed as a total; to read it, declare it or "
            "give `unpivot` the columns' letters",
            "this column is left out, because it is headed as a total"));
  }
  doubt_totals(doubted, reporter);
}

void Unpivot::doubt_totals(const std::vector<std::uint32_t>& by_header, Reporter& reporter) const {
  constexpr const char* kAdvice = "; to settle it, declare it or give `unpivot` the columns' letters";
  for (const std::uint32_t column : by_header) {
    report(reporter, column, Code::kAmbiguous,
           advised("this column is unpivoted, though its header speaks of a total", kAdvice));
  }
  std::vector<std::uint32_t> taken;
  for (const TableShape::Column& column : table_.shape().columns()) {
    if (takes(column.column)) taken.push_back(column.column);
  }
  for (const std::uint32_t column : find_summed_columns(table_.first_rows(), taken)) {
    if (std::binary_search(by_header.begin(), by_header.end(), column)) continue;
    report(reporter, column, Code::kAmbiguous,
           advised("this column is unpivoted, though it adds up the columns beside it", kAdvice));
  }
}

void Unpivot::report(Reporter& reporter, std::uint32_t column, Code code, Message message) const {
  Place place = table_.place();
  place.row = table_.main_header_row();
  place.column = column;
  reporter.report({code, takes(column) ? Action::kKept : Action::kSkipped, std::move(message),
                   std::move(place), name_of(column), code == Code::kAmbiguous});
}

OwnedValue Unpivot::label_at(std::size_t level, std::uint32_t column) const {
  if (level >= levels_.size() || !levels_[level].contains(column)) return {};
  Value label = levels_[level].at(column).get();
  if (label.kind == Kind::kText) {
    const std::string text = label_of(label, marks_);
    return text.empty() ? Value() : Value::of_text(text);
  }
  label.flags &= Value::kFromDouble | Value::kFromIso;
  return label;
}

OwnedValue Unpivot::name_of(std::uint32_t column) const {
  OwnedValue last;
  std::vector<std::string> parts;
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    const OwnedValue label = label_at(level, column);
    if (label.get().is_blank()) continue;
    last = label;
    // A label that is merged downwards stands in several levels.
    if (std::string text = label_of(label.get(), marks_); parts.empty() || parts.back() != text)
      parts.push_back(std::move(text));
  }
  const HeaderName* name = table_.header().find(column);
  if (parts.empty()) return Value::of_text(name != nullptr ? name->name : column_letters(column));
  const std::string joined = join(parts, " ");
  // The header adds a unit where nothing else tells two columns apart.
  if (name != nullptr && name->name.starts_with(joined + " ")) return Value::of_text(name->name);
  return parts.size() == 1 ? last : OwnedValue(Value::of_text(joined));
}

OwnedValue Unpivot::label(const ColumnSource& source, std::uint32_t column) const {
  if (source.origin == Origin::kUnpivotColumn) return Value::of_text(column_letters(column));
  return source.origin == Origin::kUnpivotLevel ? label_at(source.level - 1, column) : name_of(column);
}

std::uint32_t Unpivot::label_row(const ColumnSource& source) const {
  const Header& header = table_.header();
  return source.origin == Origin::kUnpivotLevel && header.first_row > 0
             ? std::min(header.first_row + source.level - 1, header.last_row)
             : table_.main_header_row();
}

}  // namespace xlsx
