#include "core/write/edit/document_properties.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/opc/escapes.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {

namespace {

/// The titles under one heading, such as `Worksheets`, which is in the author's language.
struct TitleGroup {
  std::string heading;
  std::vector<std::string> titles{};
};

/// Nothing if the counts are wrong.
std::optional<std::vector<TitleGroup>> read_title_groups(Node& headings, Node& titles) {
  const std::vector<Node*> pairs = headings.children("variant");
  const std::vector<Node*> all = titles.children();
  std::vector<TitleGroup> groups;
  std::size_t taken = 0;
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
    if (pairs[i]->child() == nullptr || pairs[i + 1]->child() == nullptr) return std::nullopt;
    const auto count = parse_integer<std::size_t>(trim(pairs[i + 1]->child()->text()));
    if (!count || *count > all.size() - taken) return std::nullopt;
    groups.push_back({unescaped(pairs[i]->child()->text())});
    for (std::size_t k = 0; k < *count; ++k) groups.back().titles.push_back(unescaped(all[taken++]->text()));
  }
  return taken == all.size() ? std::optional(groups) : std::nullopt;
}

void write_title_groups(const std::vector<TitleGroup>& groups, Node& headings, Node& titles) {
  for (Node* list : {&headings, &titles}) list->remove_if([](const Node&) { return true; });
  for (const TitleGroup& group : groups) {
    headings.append(fmt::format("<variant><lpstr>{}</lpstr></variant>", escape_string(group.heading)));
    headings.append(fmt::format("<variant><i4>{}</i4></variant>", group.titles.size()));
    for (const std::string& title : group.titles)
      titles.append(fmt::format("<lpstr>{}</lpstr>", escape_string(title)));
  }
  for (Node* list : {&headings, &titles}) list->set("size", std::to_string(list->children().size()));
}

/// False if the groups do not start with the workbook's old worksheets.
bool add_new_titles(WorkbookEdit& book, std::vector<TitleGroup>& groups) {
  std::vector<std::string> worksheets;
  for (const WorkbookEdit::SheetEntry& sheet : book.sheets()) {
    if (sheet.is_worksheet && !sheet.is_new) worksheets.push_back(sheet.name);
  }
  if (groups.empty() || groups[0].titles != worksheets) return false;
  for (const WorkbookEdit::SheetEntry& sheet : book.sheets()) {
    if (sheet.is_new) groups[0].titles.push_back(sheet.name);
  }
  const auto lists_names = [&](const TitleGroup& group) {
    return !group.titles.empty() && book.find_sheet(group.titles[0]) == nullptr;
  };
  for (const Node* name : book.defined_names()) {
    const auto index = parse_integer<std::size_t>(name->get("localSheetId"));
    if (!index || *index >= book.sheets().size() || !book.sheets()[*index].is_new ||
        name->get("name") != "_xlnm.Print_Titles")
      continue;
    auto names = std::find_if(groups.begin() + 1, groups.end(), lists_names);
    if (names == groups.end()) names = groups.insert(names, {"Named Ranges"});
    names->titles.push_back(quote_text(book.sheets()[*index].name) + "!Print_Titles");
  }
  return true;
}

}  // namespace

void add_document_properties(PackageEdit& package) {
  package.add(
      "docProps/core.xml", "application/vnd.openxmlformats-package.core-properties+xml",
      R"(<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"/>)");
  package.link("", "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties",
               "docProps/core.xml");
  package.add(
      "docProps/app.xml", content_type_of("extended-properties"),
      R"(<Properties xmlns="http://schemas.openxmlformats.org/officeDocument/2006/extended-properties">)"
      "<Application>sqlite-xlsx</Application></Properties>");
  package.link("", fmt::format("{}/extended-properties", kTransitional.relationships), "docProps/app.xml");
}

void list_new_sheets(WorkbookEdit& book, const std::string& part) {
  if (part.empty() || !book.sheets().back().is_new) return;
  Node& root = book.package().root(part);
  const auto list_in = [&](std::string_view name) {
    return root.child(name) != nullptr ? root.child(name)->child("vector") : nullptr;
  };
  Node* headings = list_in("HeadingPairs");
  Node* titles = list_in("TitlesOfParts");
  if (headings != nullptr && titles != nullptr) {
    auto groups = read_title_groups(*headings, *titles);
    if (groups && add_new_titles(book, *groups)) return write_title_groups(*groups, *headings, *titles);
  }
  root.remove("HeadingPairs");
  root.remove("TitlesOfParts");
}

}  // namespace xlsx
