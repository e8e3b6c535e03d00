#include "core/write/report/excel_table.h"

#include <algorithm>
#include <set>

#include "core/intl/unicode.h"
#include "core/opc/content_types.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"
#include "core/write/report/formula_columns.h"
#include "core/write/report/totals.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

constexpr std::size_t kLongestTableName = 255;

/// As `R`, `C2` or `R1C1`.
bool is_r1c1_address(std::string_view name) {
  for (const char letter : {'r', 'c'}) {
    if (name.empty() || to_lower(name[0]) != letter) continue;
    name.remove_prefix(std::min(name.find_first_not_of("0123456789", 1), name.size()));
  }
  return name.empty();
}

bool is_legal_table_name(std::string_view name) {
  const auto is_in_word = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || !is_ascii(c);
  };
  return !name.empty() && !is_digit(name[0]) && name[0] != '.' && std::ranges::all_of(name, is_in_word) &&
         collapse_spaces(name) == name && name.find(' ') == std::string_view::npos &&
         count_characters(name) <= kLongestTableName && !parse_address(name) && !is_r1c1_address(name) &&
         !equals_ignoring_case(name, "TRUE") && !equals_ignoring_case(name, "FALSE");
}

/// As the header's cell reads: a line break is no space.
std::string table_column_name(std::string_view name) {
  std::string xml = escape_string(name);
  for (const auto& [entity, escape] :
       {std::pair("&#10;", "_x000a_"), std::pair("&#13;", "_x000d_"), std::pair("&#9;", "_x0009_")}) {
    for (std::size_t at = 0; (at = xml.find(entity, at)) != std::string::npos;)
      xml.replace(at, std::string_view(entity).size(), escape);
  }
  return xml;
}

std::uint32_t free_table_id(WorkbookEdit& book) {
  std::uint32_t last = 0;
  for (const SheetEntry& sheet : book.sheets()) {
    if (!sheet.is_worksheet) continue;
    for (const std::string& part : changeable_parts(book.package(), sheet.part, "table"))
      last = std::max(last, number_in(book.package().root(part), "id"));
  }
  return last + 1;
}

}  // namespace

void check_new_table(WorkbookEdit& book, const ExportRequest& request, const SheetEntry* replaced) {
  const std::string& name = request.table.value();
  if (!is_legal_table_name(name)) {
    fail(
        "table: Excel refuses the name {}; use letters, digits and underscores, and nothing that reads as a "
        "cell",
        quote_text(shorten(name, 80)));
  }
  std::set<std::string> columns;
  for (const ExportRequest::Column& column : request.written) {
    if (column.name.empty() || count_characters(column.name) > kLongestTableName ||
        !columns.insert(fold_case(column.name)).second) {
      fail(
          "table: the columns of an Excel table need names of 1 to 255 characters that differ, and {} is "
          "none; rename it with `AS`",
          quote_name(shorten(column.name, 80)));
    }
  }
  if (book.original() == nullptr) return;
  const auto refuse_if_same = [&](const std::string& other) {
    if (fold_case(other) == fold_case(name))
      fail("table: the workbook has the name {} already; choose another", quote_text(other));
  };
  for (const DefinedName& defined : book.original()->defined_names()) refuse_if_same(defined.name);
  for (const Sheet& sheet : book.original()->sheets()) {
    for (const ExcelTable& table : book.original()->excel_tables(sheet)) {
      if (replaced == nullptr || replaced->index + 1 != sheet.position) {
        refuse_if_same(table.name);
        continue;
      }
      // Formulas may refer to them by name.
      for (const std::string& old : table.columns) {
        if (!columns.contains(fold_case(old)))
          book.refuse(*replaced,
                      fmt::format("the Excel table {} would lose its column {}; write another sheet",
                                  table.name, quote_name(old)));
      }
    }
  }
}

void add_excel_table(WorkbookEdit& book, SheetEdit& edit, const ExportRequest& request, const Area& data,
                     std::optional<std::size_t> label) {
  std::string columns;
  for (std::size_t i = 0; i < request.written.size(); ++i) {
    const ExportRequest::Column& column = request.written[i];
    columns += fmt::format(R"(<tableColumn id="{}" name="{}")", i + 1, table_column_name(column.name));
    if (column.total) columns += fmt::format(R"( totalsRowFunction="{}")", name_of(*column.total));
    if (i == label) columns += R"( totalsRowLabel="Total")";
    columns += column.formula
                   ? fmt::format("><calculatedColumnFormula{}>{}</calculatedColumnFormula></tableColumn>",
                                 column.formula->is_array() ? R"( array="1")" : "",
                                 escape_string(formula_in_report(request, *column.formula, data.corner())))
                   : "/>";
  }
  const Area filtered{data.top - 1, data.left, data.bottom, data.right};
  const bool has_totals = request.has_totals();
  const std::string part = book.package().free_name("xl/tables/table");
  const std::string xml = fmt::format(
      R"(<table xmlns="{0}" id="{1}" name="{2}" displayName="{2}" ref="{3}" {4}><autoFilter ref="{5}"/>)"
      R"(<tableColumns count="{6}">{7}</tableColumns><tableStyleInfo {8}showFirstColumn="0" showLastColumn="0" )"
      R"(showRowStripes="1" showColumnStripes="0"/></table>)",
      book.dialect().main, free_table_id(book), escape_string(*request.table),
      to_text(Area{filtered.top, data.left, data.bottom + (has_totals ? 1 : 0), data.right}),
      has_totals ? R"(totalsRowCount="1")" : R"(totalsRowShown="0")", to_text(filtered),
      request.written.size(), columns, request.is_plain ? "" : R"(name="TableStyleLight1" )");
  book.package().add(part, content_type_of("spreadsheetml.table"), xml);
  Node& list = edit.root().ensure("tableParts", kWorksheetOrder);
  list.append(fmt::format(R"(<tablePart xmlns:r="{}" r:id="{}"/>)", book.dialect().relationships,
                          book.link(edit.part(), "table", part)));
  list.set("count", std::to_string(list.children().size()));
}

}  // namespace xlsx
