#include "core/format/office/comment_parts.h"

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/base/text.h"
#include "core/opc/escapes.h"

namespace xlsx {
namespace {

/// Whether `element` holds a run of the rich text in `holder`. Phonetic runs do not count.
bool is_text_run(const Element& element, std::string_view holder) {
  return element.is(holder, "t") ||
         (element.is("r", "t") && element.depth() > 2 && element.name_at(element.depth() - 2) == holder);
}

std::optional<Address> commented_cell(const Element& element) {
  const auto area = parse_area(element.get("ref"));
  return area ? std::optional(Address{area->top, area->left}) : std::nullopt;
}

void read_threads(Package& package, const std::string& part, const std::string& person_part,
                  const std::string& role, Comments& comments) {
  std::unordered_map<std::string, std::string> persons;
  Reservation memory(package.resources(), "the comments");
  const auto add_person = [&](const Element& element) {
    if (element.name() != "person") return;
    memory.add(4 * sizeof(std::string) + element.get("id").size() + element.get("displayName").size());
    persons.emplace(element.get("id"), unescaped(element.get("displayName")));
  };
  if (package.has_part(person_part)) visit_part(package, person_part, "the comments' authors", {add_person});

  bool is_taken = false;
  const auto open = [&](const Element& element) {
    if (element.name() != "threadedComment") return;
    const auto address = commented_cell(element);
    is_taken = address.has_value();
    const auto person = persons.find(std::string(element.get("personId")));
    if (is_taken) comments.begin(*address, person != persons.end() ? person->second : "");
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (is_taken && element.is("threadedComment", "text")) comments.append(unescaped(text));
  };
  visit_part(package, part, role, {open, close});
}

}  // namespace

void read_xml_notes(Package& package, const std::string& part, const std::string& role, Comments& comments) {
  std::vector<std::string> authors;
  Reservation memory(package.resources(), "the comments");
  bool is_taken = false;
  const auto open = [&](const Element& element) {
    if (!element.is("commentList", "comment")) return;
    const auto address = commented_cell(element);
    is_taken = address && comments.find(*address) == nullptr;
    const std::size_t author = parse_integer<std::size_t>(element.get("authorId")).value_or(authors.size());
    if (is_taken) comments.begin(*address, author < authors.size() ? authors[author] : "");
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (element.is("authors", "author")) {
      memory.add(2 * sizeof(std::string) + text.size());
      authors.push_back(unescaped(text));
    } else if (is_taken && is_text_run(element, "text")) {
      comments.append(unescaped(text));
    }
  };
  visit_part(package, part, role, {open, close});
}

void read_comment_parts(Package& package, const Relationships& of_workbook, const std::string& sheet_part,
                        const std::string& role, NotesReader read_notes, Comments& comments) {
  const Relationships of_sheet(package, sheet_part);
  // Threads come first: Excel gives each a note as well, which only says that there is a thread.
  for (const std::string& part : of_sheet.targets("threadedComment"))
    read_threads(package, part, of_workbook.first_target("person"), role, comments);
  for (const std::string& part : of_sheet.targets("comments")) read_notes(package, part, role, comments);
}

}  // namespace xlsx
