#include "core/format/office/office_workbook.h"

#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/format/office/property_parts.h"
#include "core/format/office/theme_part.h"
#include "core/model/sheet_looks.h"

namespace xlsx {

namespace {

SheetKind sheet_kind(const Relationship* relationship) {
  const std::string type = relationship != nullptr ? lower_ascii(relationship->type) : "";
  if (type == "chartsheet") return SheetKind::kChart;
  if (type == "dialogsheet") return SheetKind::kDialog;
  return type.ends_with("macrosheet") ? SheetKind::kMacro : SheetKind::kWorksheet;
}

}  // namespace

OfficeWorkbook::OfficeWorkbook(WorkbookFile file, std::unique_ptr<Package> package,
                               const PartReaders& readers)
    : Workbook(std::move(file), package->resources()),
      package_(std::move(package)),
      readers_(readers),
      package_relationships_(*package_, ""),
      main_part_(find_main_part()),
      relationships_(*package_, main_part_) {}

std::string OfficeWorkbook::find_main_part() const {
  const std::string usual = fmt::format("xl/workbook.{}", readers_.extension);
  std::string part = package_relationships_.first_target("officeDocument");
  if (part.empty() && package_->has_part(usual)) part = usual;
  if (!part.empty()) return part;
  fail("{}: this is a zip, but not an xlsx workbook; if it holds one, unpack it", label());
}

std::string OfficeWorkbook::find_part(std::string_view type) const {
  std::string part = relationships_.first_target(type);
  // Some writers leave the part at its usual place and never mention it.
  if (part.empty()) part = fmt::format("xl/{}.{}", type, readers_.extension);
  return package_->has_part(part) ? part : "";
}

std::vector<std::string> OfficeWorkbook::table_parts(const Sheet& sheet) const {
  std::vector<std::string> parts = Relationships(*package_, part_of(sheet).value_or("")).targets("table");
  // Programs that drop a table often leave its relationship behind.
  std::erase_if(parts, [&](const std::string& part) { return !package_->has_part(part); });
  return parts;
}

void OfficeWorkbook::add_linked_sheet(std::string name, std::string_view relationship_id,
                                      Visibility visibility) {
  const Relationship* relationship = relationships_.find(relationship_id);
  const std::string part = relationship != nullptr ? relationship->target() : "";
  // A module sheet of Excel 95 survives as a hidden name with no part.
  const bool is_module = relationship_id.empty() && visibility == Visibility::kVeryHidden;
  const SheetKind kind = is_module ? SheetKind::kMacro : sheet_kind(relationship);
  const bool has_part = kind == SheetKind::kWorksheet ? !relationship_id.empty() : package_->has_part(part);
  add_sheet(std::move(name), kind, visibility);
  sheet_parts_.push_back(has_part ? std::optional(part) : std::nullopt);
}

bool OfficeWorkbook::has_lost_styles() const {
  const std::string part = relationships_.first_target("styles");
  return !part.empty() && !package_->has_part(part);
}

void OfficeWorkbook::read_looks(const Sheet& sheet, SheetLooks& looks) {
  if (!look_book_) {
    auto book = std::make_unique<LookBook>(resources());
    if (const std::string part = find_part("styles"); !part.empty())
      readers_.style_looks(*package_, part, *book);
    if (const std::string part = find_part("sharedStrings"); !part.empty())
      readers_.string_looks(*package_, part, *book);
    book->resolve(read_theme_colors(*package_, relationships_.first_target("theme")));
    look_book_ = std::move(book);
  }
  looks.set_styles(look_book_->looks());
  if (const auto& part = part_of(sheet))
    readers_.sheet_looks(*package_, *part, "sheet " + sheet.name, *look_book_, looks);
}

void OfficeWorkbook::read_comments(const Sheet& sheet, Comments& comments) {
  read_comment_parts(*package_, relationships_, part_of(sheet).value_or(""),
                     "the comments of sheet " + sheet.name, readers_.notes, comments);
}

std::vector<Property> OfficeWorkbook::properties(PropertySet set) {
  return read_property_parts(*package_, package_relationships_, set);
}

}  // namespace xlsx
