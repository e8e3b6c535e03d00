#include "core/format/xlsx/xlsx_workbook.h"

#include "core/base/error.h"
#include "core/format/xlsx/look_parts.h"
#include "core/format/xlsx/sheet_reader.h"
#include "core/format/xlsx/styles_part.h"
#include "core/opc/escapes.h"

namespace xlsx {

XlsxWorkbook::XlsxWorkbook(WorkbookFile file, std::unique_ptr<Package> zip, Scanning scanning)
    : OfficeWorkbook(std::move(file), std::move(zip),
                     {"xml", read_style_looks, read_string_looks, read_sheet_looks, read_xml_notes}),
      scanning_(scanning),
      strings_(package(), find_part("sharedStrings"), worker_, scanning) {
  read_main_part();
}

void XlsxWorkbook::read_main_part() {
  DefinedName name;
  const auto open = [&](const Element& element) {
    if (element.depth() == 1 && element.name() != "workbook") {
      fail("{}: this is another kind of Office file, not an xlsx workbook", label());
    } else if (element.is("sheets", "sheet")) {
      read_sheet_entry(element);
    } else if (element.is("workbook", "workbookPr")) {
      set_date_system(element.is_set("date1904") ? DateSystem::k1904 : DateSystem::k1900);
    } else if (element.is("workbook", "calcPr")) {
      if (element.is_set("fullCalcOnLoad")) ask_for_recalculation();
      if (element.find("fullPrecision") && !element.is_set("fullPrecision")) set_precision_as_displayed();
    } else if (element.is("definedNames", "definedName")) {
      const auto index = parse_integer<std::uint16_t>(element.get("localSheetId"));
      name = {unescaped(element.get("name")), index ? *index + 1U : 0U, ""};
    }
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (element.is("definedNames", "definedName")) add_defined_name({name.name, name.scope, unescaped(text)});
  };
  visit_part(package(), main_part(), "the list of sheets", {open, close});
}

void XlsxWorkbook::read_sheet_entry(const Element& element) {
  const std::string_view state = element.get("state");
  const Visibility visibility = state == "hidden"       ? Visibility::kHidden
                                : state == "veryHidden" ? Visibility::kVeryHidden
                                                        : Visibility::kVisible;
  add_linked_sheet(unescaped(element.get("name")), element.relationship_id(), visibility);
}

std::unique_ptr<RowSource> XlsxWorkbook::open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
  return std::make_unique<SheetReader>(*this, sheet, wanted);
}

const Styles& XlsxWorkbook::styles() {
  if (!styles_) styles_ = read_styles_part(package(), find_part("styles"));
  return *styles_;
}

std::vector<ExcelTable> XlsxWorkbook::excel_tables(const Sheet& sheet) {
  std::vector<ExcelTable> tables;
  Reservation memory(resources(), "the Excel tables");
  const auto read = [&](const Element& element) {
    if (element.is("tableColumns", "tableColumn") && !tables.empty())
      memory.add(sizeof(std::string) +
                 tables.back().columns.emplace_back(unescaped(element.get("name"))).size());
    if (element.is("autoFilter", "filterColumn") && !tables.empty()) tables.back().is_filtered = true;
    const auto area = element.depth() == 1 ? parse_area(element.get("ref")) : std::nullopt;
    if (!area) return;
    tables.push_back({unescaped(element.find("displayName").value_or(element.get("name"))), *area,
                      element.get("headerRowCount") != "0", element.get("totalsRowCount") == "1"});
    memory.add(sizeof(ExcelTable) + tables.back().name.size());
  };
  for (const std::string& part : table_parts(sheet)) visit_part(package(), part, "an Excel table", {read});
  return tables;
}

}  // namespace xlsx
