#include "tests/support/dump.h"

#include "core/base/error.h"
#include "core/format/xlsx/xlsx_workbook.h"

namespace xlsx::test {

std::string dump_row(const Row& row) {
  std::string dump;
  if (row.is_hidden) dump += fmt::format("hidden:{} ", row.number);
  for (const Cell& cell : row.cells) {
    const Value& value = cell.value;
    dump += fmt::format("{}={}:{}", to_text(Address{row.number, cell.column}), kind_name(value.kind),
                        value.kind == Kind::kReal ? fmt::format("{}", value.real) : plain_text(value));
    if (value.has(Value::kUntrimmed)) dump += "(untrimmed)";
    if (value.kind == Kind::kText && value.extra != 0) dump += fmt::format("(raised {})", value.extra);
    if (stands_for_rich_value(value)) dump += "(rich)";
    if (std::string buffer; const Formula* formula = row.formula_of(cell))
      dump += fmt::format("{{{}{}}}", formula->spelled(buffer).value_or(""), formula->array_area);
    dump += ' ';
  }
  return dump;
}

std::string dump_rows(Workbook& workbook) {
  std::string dump;
  try {
    const auto reader = workbook.open_rows(workbook.sheet_at(1), {});
    while (const Row* row = reader->next()) {
      dump += dump_row(*row);
    }
    workbook.verify_shared_parts();
  } catch (const Error& error) {
    return dump + "error: " + error.what();
  }
  return dump.substr(0, dump.size() - 1);
}

std::string dump_sheet(const Parts& parts, Scanning scanning, const Limits& limits) {
  try {
    Resources resources(limits);
    const Source source = as_blob(zip(parts, false));
    XlsxWorkbook workbook({source}, Package::open(std::make_shared<const Input>(source, limits), resources),
                          scanning);
    return dump_rows(workbook);
  } catch (const Error& error) {
    return std::string("error: ") + error.what();
  }
}

Parts with_rows(std::string_view rows, std::string_view strings) {
  Parts parts = Builder()
                    .raw_rows(rows)
                    .sheet("Styled")
                    .row("a | '~b~ | ' | 2024-01-01 | 10:00 | 30:00 | 1 @ 00000")
                    .parts();
  if (!strings.empty()) parts["xl/sharedStrings.xml"] = fmt::format("<sst>{}</sst>", strings);
  return parts;
}

}  // namespace xlsx::test
