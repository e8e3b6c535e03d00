#include "core/format/xlsx/xlsx_workbook.h"

#include "core/base/error.h"
#include "core/format/office/comment_parts.h"
#include "core/format/office/property_parts.h"
#include "core/format/office/theme_part.h"
#include "core/format/xlsx/look_parts.h"
#include "core/format/xlsx/sheet_reader.h"
#include "core/format/xlsx/styles_part.h"
#include "core/opc/escapes.h"

namespace xlsx {

XlsxWorkbook::XlsxWorkbook(WorkbookFile file, std::unique_ptr<Package> package, Scanning scanning)
    : Workbook(std::move(file), package->resources()),
      package_(std::move(package)),
      worker_(resources().limits().allows_worker()),
      scanning_(scanning),
      package_relationships_(*package_, ""),
      main_part_(find_main_part()),
      relationships_(*package_, main_part_),
      strings_(*package_, find_part("sharedStrings"), worker_, scanning) {
  read_main_part();
}

std::string XlsxWorkbook::find_main_part() const {
  std::string part = package_relationships_.first_target("officeDocument");
  if (part.empty() && package_->has_part("xl/workbook.xml")) part = "xl/workbook.xml";
  if (!part.empty()) return part;
  fail("{}: this is a zip, but not an xlsx workbook; if it holds one, unpack it", label());
}

std::string XlsxWorkbook::find_part(std::string_view type) const {
  std::string part = relationships_.first_target(type);
  // Some writers leave the part at its usual place and never mention it.
  if (part.empty()) part = fmt::format("xl/{}.xml", type);
  return package_->has_part(part) ? part : "";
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
    } else if (element.is("workbook", "calcPr") && element.is_set("fullCalcOnLoad")) {
      ask_for_recalculation();
    } else if (element.is("definedNames", "definedName")) {
      const auto index = parse_integer<std::uint16_t>(element.get("localSheetId"));
      name = {unescaped(element.get("name")), index ? *index + 1U : 0U, ""};
    }
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (element.is("definedNames", "definedName")) add_defined_name({name.name, name.scope, unescaped(text)});
  };
  visit_part(*package_, main_part_, "the list of sheets", {open, close});
}

void XlsxWorkbook::read_sheet_entry(const Element& element) {
  const Relationship* relationship = relationships_.find(element.relationship_id());
  const std::string_view state = element.get("state");
  const Visibility visibility = state == "hidden"       ? Visibility::kHidden
                                : state == "veryHidden" ? Visibility::kVeryHidden
                                                        : Visibility::kVisible;
  const std::string part = relationship != nullptr ? relationship->target : "";
  // A module sheet of Excel 95 survives as a hidden name with no part.
  const bool is_module = element.relationship_id().empty() && visibility == Visibility::kVeryHidden;
  const SheetKind kind = is_module ? SheetKind::kMacro : sheet_kind(relationship);
  const bool has_part =
      kind == SheetKind::kWorksheet ? !element.relationship_id().empty() : package_->has_part(part);
  add_sheet(unescaped(element.get("name")), kind, visibility);
  sheet_parts_.push_back(has_part ? std::optional(part) : std::nullopt);
}

std::unique_ptr<RowSource> XlsxWorkbook::open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
  return std::make_unique<SheetReader>(*this, sheet, wanted);
}

const Styles& XlsxWorkbook::styles() {
  if (!styles_) styles_ = read_styles_part(*package_, find_part("styles"));
  return *styles_;
}

bool XlsxWorkbook::has_lost_styles() const {
  const std::string part = relationships_.first_target("styles");
  return !part.empty() && !package_->has_part(part);
}

void XlsxWorkbook::read_looks(const Sheet& sheet, SheetLooks& looks) {
  if (!look_book_) {
    auto book = std::make_unique<LookBook>(resources());
    if (const std::string part = find_part("styles"); !part.empty()) read_style_looks(*package_, part, *book);
    if (const std::string part = find_part("sharedStrings"); !part.empty())
      read_string_looks(*package_, part, *book);
    book->resolve(read_theme_colors(*package_, relationships_.first_target("theme")));
    look_book_ = std::move(book);
  }
  looks.set_styles(look_book_->looks());
  if (const auto& part = part_of(sheet))
    read_sheet_looks(*package_, *part, "sheet " + sheet.name, *look_book_, looks);
}

void XlsxWorkbook::read_comments(const Sheet& sheet, Comments& comments) {
  read_comment_parts(*package_, relationships_, part_of(sheet).value_or(""),
                     "the comments of sheet " + sheet.name, comments);
}

std::vector<Property> XlsxWorkbook::properties(PropertySet set) {
  return read_property_parts(*package_, package_relationships_, set);
}

std::vector<ExcelTable> XlsxWorkbook::excel_tables(const Sheet& sheet) {
  std::vector<ExcelTable> tables;
  Reservation memory(resources(), "the Excel tables");
  const auto read = [&](const Element& element) {
    const auto area = element.depth() == 1 ? parse_area(element.get("ref")) : std::nullopt;
    if (!area) return;
    tables.push_back({unescaped(element.find("displayName").value_or(element.get("name"))), *area,
                      element.get("headerRowCount") != "0", element.get("totalsRowCount") == "1"});
    memory.add(sizeof(ExcelTable) + tables.back().name.size());
  };
  for (const std::string& part : Relationships(*package_, part_of(sheet).value_or("")).targets("table")) {
    // Programs that drop a table often leave its relationship behind.
    if (package_->has_part(part)) visit_part(*package_, part, "an Excel table", {read});
  }
  return tables;
}

}  // namespace xlsx
