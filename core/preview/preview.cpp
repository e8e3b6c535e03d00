#include "core/preview/preview.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/error.h"
#include "core/definition/printer.h"
#include "core/layout/sheet_picker.h"
#include "core/preview/problem_digest.h"
#include "core/preview/sheet_sample.h"
#include "core/preview/text_layout.h"

namespace xlsx {
namespace {

constexpr std::uint32_t kRowsLookedAt = 1000;
constexpr std::size_t kWidestCell = 36;
constexpr std::size_t kWidestName = 80;

std::string sheet_list(const Workbook& workbook) {
  std::vector<std::string> items;
  for (const Sheet& sheet : workbook.sheets()) {
    std::vector<std::string> remarks;
    if (sheet.visibility != Visibility::kVisible) remarks.emplace_back("hidden");
    if (!sheet.is_worksheet()) remarks.emplace_back(name_of(sheet.kind));
    items.push_back(printable(sheet.name, kWidestName) +
                    (remarks.empty() ? "" : " (" + join(remarks, " ") + ")") +
                    (sheet.position < workbook.sheets().size() ? "," : ""));
  }
  items.insert(items.begin(), fmt::format("{} has {}{}", printable(workbook.label()),
                                          counted(items.size(), "sheet"), items.empty() ? "" : ":"));
  return wrapped(items, "", "  ");
}

/// A value as a query gives it.
std::string cell_text(const Value& value) {
  if (value.is_blank()) return "";
  if (value.kind == Kind::kBoolean) return std::to_string(value.integer);
  if (value.kind == Kind::kDuration)
    return plain_text(Value::of_real(static_cast<double>(value.integer) / kSecond));
  return printable(plain_text(value), kWidestCell);
}

TextColumn text_column(const SheetSample& sample, std::size_t index) {
  const Column& column = sample.definition->columns[index];
  TextColumn shown{{printable(column.name, kWidestName), to_text(column.type.value_or(Type()))}};
  bool has_number = false;
  bool has_other = false;
  for (const SheetSample::Record& record : sample.records) {
    const Value value = record.values[index].get();
    shown.cells.push_back(cell_text(value));
    if (!value.is_blank()) (kNumberKinds.has(value.kind) ? has_number : has_other) = true;
  }
  shown.is_right_aligned = has_number && !has_other;
  return shown;
}

/// Columns that don't fit the page go on below, and those of a very wide sheet are only named.
std::string records_text(const SheetSample& sample) {
  constexpr int kMostBands = 4;
  const std::vector<Column>& columns = sample.definition->columns;
  TextColumn numbers{{"_row", ""}, true};
  for (const SheetSample::Record& record : sample.records)
    numbers.cells.push_back(std::to_string(record.row));
  std::string text;
  std::size_t next = 0;
  for (int bands = 0; bands < kMostBands && next < columns.size(); ++bands) {
    std::vector<TextColumn> band{numbers};
    for (std::size_t used = kColumnGap + numbers.width(); next < columns.size(); ++next) {
      TextColumn column = text_column(sample, next);
      used += kColumnGap + column.width();
      if (used > kPageWidth && band.size() > 1) break;
      band.push_back(std::move(column));
    }
    text += "\n" + side_by_side_text(band, 2);
  }
  if (next == columns.size()) return text;
  std::vector<std::string> rest{counted(columns.size() - next, "more column") + ":"};
  for (; next < columns.size(); ++next) {
    rest.push_back(fmt::format("{} {}{}", quote_name_if_needed(printable(columns[next].name, kWidestName)),
                               to_text(columns[next].type.value_or(Type())),
                               next + 1 < columns.size() ? "," : ""));
  }
  return text + "\n" + wrapped(rest, "  ", "  ");
}

/// Names tables after their sheets, so that all the statements of a page can run in one database.
class TableNames {
 public:
  std::string claim(const Sheet& sheet) {
    std::string name(trim(sheet.name));
    const std::string lower = lower_ascii(name);
    if (name.empty() || printable(name) != name) name = fmt::format("sheet_{}", sheet.position);
    if (lower.starts_with("sqlite_") || lower.starts_with("xlsx_")) name.insert(0, "sheet_");
    while (lower_ascii(name).ends_with("_definition") || !taken_.insert(lower_ascii(name)).second)
      name += fmt::format("_{}", sheet.position);
    return name;
  }

 private:
  std::unordered_set<std::string> taken_;
};

/// With a path, the statement leaves the types to CREATE, which sees every row. A BLOB can't stand in it.
std::string statement_text(const Workbook& workbook, const Sheet& sheet, const Definition& definition,
                           Definition bare, const std::string& table, const Settings& settings) {
  if (workbook.source().is_blob()) {
    return fmt::format("{};\n-- Give it the BLOB in each query: SELECT * FROM {}(:workbook)\n",
                       to_ddl(definition, "", table, Dialect::kXlsx, settings), quote_name_if_needed(table));
  }
  bare.source = workbook.source().path;
  bare.options.set("sheet", sheet_literal(workbook, sheet));
  return to_ddl(bare, "", table, Dialect::kXlsx, settings) + ";\n";
}

std::string size_text(const SheetSample& sample) {
  if (sample.is_empty) return "empty";
  if (sample.failure) return "can't be read";
  const std::string columns = counted(sample.definition->columns.size(), "column");
  if (!sample.is_cut) return fmt::format("{}, {}", counted(sample.record_count, "row"), columns);
  return fmt::format("more than {0}, {1}\nThe types and warnings are those of the top {0}.",
                     counted(kRowsLookedAt, "row"), columns);
}

}  // namespace

std::string preview(const Source& source, const std::optional<SheetChoice>& choice,
                    const Definition& declared, const Settings& settings, Resources& resources) {
  WorkbookPool workbooks(resources, {}, reading_options(Rules(declared.settings.over(settings))));
  const std::vector<Source> sources = workbooks.expand(source);
  const std::shared_ptr<PooledWorkbook> workbook = workbooks.open(sources.at(0));
  workbook->read_only_tops(kRowsLookedAt);

  std::string page;
  if (sources.size() > 1) {
    page =
        fmt::format("{} matches {}. This is the first; with the pattern as its source, a table reads all.\n",
                    printable(source.path), counted(sources.size(), "file"));
  }
  page += sheet_list(*workbook);
  std::vector<const Sheet*> sheets;
  if (choice) sheets = chosen_sheets(*workbook, *choice, false);
  for (const Sheet& sheet : workbook->sheets()) {
    if (!choice && sheet.is_visible_worksheet()) sheets.push_back(&sheet);
  }
  TableNames names;
  for (const Sheet* sheet : sheets) {
    const SheetSample sample = sample_sheet(*workbook, *sheet, workbooks, declared, settings);
    page += fmt::format("\n== {}: {}\n", printable(sheet->name, kWidestName), size_text(sample));
    if (sample.failure) page += printable(*sample.failure) + "\n";
    if (!sample.definition) continue;
    page += records_text(sample) + "\n";
    page += statement_text(*workbook, *sheet, *sample.definition, declared, names.claim(*sheet), settings);
    if (!sample.problems.empty()) page += "\nWarnings:\n" + digest_of(sample.problems);
  }
  page.pop_back();
  return page;
}

}  // namespace xlsx
