#include "core/write/edit/workbook_edit.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/directory.h"
#include "core/intl/unicode.h"
#include "core/opc/escapes.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {

namespace {

constexpr std::string_view kUsualMainPart = "xl/workbook.xml";

std::string open_main_part(PackageEdit& package) {
  std::string part = package.linked_part("", "officeDocument");
  if (!part.empty()) return part;
  part = kUsualMainPart;
  package.link("", fmt::format("{}/officeDocument", kTransitional.relationships), part);
  if (package.has(part)) return part;
  package.add(
      part, content_type_of("spreadsheetml.sheet.main"),
      fmt::format(
          R"(<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews><sheets/></workbook>)",
          kTransitional.main, kTransitional.relationships));
  return part;
}

const PackageDialect& dialect_of(const Node& root) {
  const std::string_view prefix = root.prefix();
  const std::string attribute =
      prefix.empty() ? "xmlns" : fmt::format("xmlns:{}", prefix.substr(0, prefix.size() - 1));
  return root.get(attribute) == kStrictDialect.main ? kStrictDialect : kTransitional;
}

}  // namespace

std::string absolute_reference(std::string_view sheet, const Area& area) {
  std::string text = fmt::format("{}!${}${}", quote_text(sheet), column_letters(area.left), area.top);
  return area.is_one_cell() ? text : fmt::format("{}:${}${}", text, column_letters(area.right), area.bottom);
}

WorkbookEdit::WorkbookEdit(PackageEdit& package, Workbook* original, Reporter& reporter,
                           std::optional<std::string> path)
    : package_(package),
      original_(original),
      reporter_(reporter),
      path_(std::move(path)),
      part_(open_main_part(package)),
      root_(package.root(part_)),
      dialect_(dialect_of(root_)),
      styles_(package, part_, dialect_),
      strings_(package) {
  for (Node* name : defined_names())
    names_.emplace(std::pair(name->get("localSheetId"), lower_ascii(name->get("name"))), name);
  std::unordered_map<std::string, std::string> parts;
  for (Relationship& link : package.links(part_)) parts.emplace(std::move(link.id), std::move(link.part));
  for (const Node* entry : root_.ensure("sheets", kWorkbookOrder).children("sheet")) {
    const std::size_t index = sheets_.size();
    const bool is_worksheet = index < original->sheets().size() && original->sheets()[index].is_worksheet();
    sheets_.push_back({unescaped(entry->get("name")), parts[entry->get("*:id")], index, is_worksheet});
    by_folded_name_.emplace(fold_case(sheets_.back().name), index);
    last_sheet_id_ =
        std::max(last_sheet_id_, parse_integer<std::uint32_t>(entry->get("sheetId")).value_or(0));
  }
}

const WorkbookEdit::SheetEntry* WorkbookEdit::find_sheet(std::string_view name) const {
  const auto found = by_folded_name_.find(fold_case(name));
  return found != by_folded_name_.end() ? &sheets_[found->second] : nullptr;
}

std::string WorkbookEdit::link(const std::string& from, std::string_view type, const std::string& to) {
  return package_.link(from, fmt::format("{}/{}", dialect_.relationships, type), to);
}

void WorkbookEdit::drop_link(const std::string& from, const Relationship& link) {
  const auto [counts, is_first] = link_counts_.try_emplace(lower_ascii(link.type));
  for (std::size_t i = 0; is_first && i < sheets_.size(); ++i) {
    for (const Relationship& any : package_.links(sheets_[i].part, link.type))
      ++counts->second[entry_key(any.part)];
  }
  package_.unlink(from, link.id);
  std::size_t& count = counts->second[entry_key(link.part)];
  if (count > 0) --count;
  if (count == 0 && package_.has(link.part)) package_.remove(link.part);
}

std::string WorkbookEdit::give_worksheet_part(Node& entry) {
  std::string part = package_.free_name("xl/worksheets/sheet");
  package_.content_types().set(part, content_type_of("spreadsheetml.worksheet"));
  if (root_.get("xmlns:r") != dialect_.relationships) entry.set("xmlns:r", dialect_.relationships);
  entry.set("r:id", link(part_, "worksheet", part));
  return part;
}

void WorkbookEdit::renew_sheet(const SheetEntry& sheet) {
  Node& entry = *root_.child("sheets")->children("sheet")[sheet.index];
  if (package_.has(sheet.part)) {
    for (const Relationship& controls : package_.links(sheet.part, "vmlDrawing"))
      package_.remove(controls.part);
    package_.remove(sheet.part);
  }
  package_.unlink(part_, entry.get("*:id"));
  entry.unset("*:id");
  sheets_[sheet.index].part = give_worksheet_part(entry);
  sheets_[sheet.index].is_worksheet = true;
}

const WorkbookEdit::SheetEntry& WorkbookEdit::add_sheet(const std::string& name) {
  if (sheets_.size() >= kMostSheets) fail("a workbook can have at most {} sheets", kMostSheets);
  Node& entry = root_.child("sheets")->append(
      fmt::format(R"(<sheet name="{}" sheetId="{}"/>)", escape_string(name), ++last_sheet_id_));
  const std::string part = give_worksheet_part(entry);
  by_folded_name_.emplace(fold_case(name), sheets_.size());
  return sheets_.emplace_back(SheetEntry{name, part, sheets_.size(), true, true});
}

std::vector<Node*> WorkbookEdit::defined_names() {
  Node* names = root_.child("definedNames");
  return names != nullptr ? names->children("definedName") : std::vector<Node*>();
}

void WorkbookEdit::set_local_name(const SheetEntry& sheet, std::string_view name, const std::string& formula,
                                  bool is_hidden) {
  const std::pair key(std::to_string(sheet.index), lower_ascii(name));
  for (auto [old, end] = names_.equal_range(key); old != end; old = names_.erase(old)) old->second->erase();
  if (names_.empty()) root_.remove("definedNames");
  if (formula.empty()) return;
  const std::string_view hidden = is_hidden || name == "_xlnm._FilterDatabase" ? R"( hidden="1")" : "";
  Node& added = root_.ensure("definedNames", kWorkbookOrder)
                    .append(fmt::format(R"(<definedName name="{}" localSheetId="{}"{}>{}</definedName>)",
                                        name, key.first, hidden, escape_string(formula)));
  names_.emplace(key, &added);
  new_names_.insert(&added);
}

void WorkbookEdit::refuse(const SheetEntry& sheet, const std::string& message, Address cell) const {
  Place where = place(sheet, cell);
  if (original_ != nullptr)
    where.file = original_->source().is_blob() ? std::nullopt : std::optional(original_->source().path);
  fail("{}: {}", where.to_text(), message);
}

std::string WorkbookEdit::local_name(const SheetEntry& sheet, std::string_view name) const {
  const auto found = names_.find({std::to_string(sheet.index), lower_ascii(name)});
  return found != names_.end() ? unescaped(found->second->text()) : "";
}

void WorkbookEdit::finish(Output& destination) {
  std::vector<std::string> old_parts;
  for (const SheetEntry& sheet : sheets_) {
    if (!sheet.is_new) old_parts.push_back(sheet.part);
  }
  strings_.sweep(part_, old_parts);
  package_.finish(part_, destination);
}

}  // namespace xlsx
