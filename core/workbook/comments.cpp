#include "core/workbook/comments.h"

#include <unordered_map>
#include <vector>

namespace xlsx {
namespace {

constexpr std::size_t kCommentOverhead = 128;

std::optional<Address> commented_cell(const Element& element) {
  const auto area = parse_area(element.get("ref"));
  return area ? std::optional(Address{area->top, area->left}) : std::nullopt;
}

}  // namespace

Comments::Comments(Workbook& workbook, const Sheet& sheet) : memory_(workbook.resources(), "the comments") {
  const Relationships relationships(workbook.package(), sheet.part);
  const std::string role = "the comments of sheet " + sheet.name;
  // Threads come first: Excel gives each a note as well, which only says that there is a thread.
  for (const std::string& part : relationships.targets("threadedComment")) read_threads(workbook, part, role);
  for (const std::string& part : relationships.targets("comments")) read_notes(workbook, part, role);
}

void Comments::read_notes(Workbook& workbook, const std::string& part, const std::string& role) {
  std::vector<std::string> authors;
  Comment* note = nullptr;
  const auto open = [&](const Element& element) {
    if (!element.is("commentList", "comment")) return;
    const auto address = commented_cell(element);
    note = address && !comments_.contains(*address) ? &comments_[*address] : nullptr;
    if (note == nullptr) return;
    const std::size_t author = parse_integer<std::size_t>(element.get("authorId")).value_or(authors.size());
    if (author < authors.size()) note->author = authors[author];
    memory_.add(kCommentOverhead + note->author.size());
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (element.is("authors", "author")) {
      memory_.add(2 * sizeof(std::string) + text.size());
      authors.push_back(unescaped(text));
    } else if (note != nullptr && is_text_run(element, "text")) {
      memory_.add(text.size());
      append_unescaped(note->text, text);
    }
  };
  visit_part(workbook.package(), part, role, {open, close});
}

void Comments::read_threads(Workbook& workbook, const std::string& part, const std::string& role) {
  std::unordered_map<std::string, std::string> persons;
  const auto add_person = [&](const Element& element) {
    if (element.name() != "person") return;
    memory_.add(kCommentOverhead + element.get("id").size() + element.get("displayName").size());
    persons.emplace(element.get("id"), unescaped(element.get("displayName")));
  };
  const std::string list = workbook.relationships().first_target("person");
  if (workbook.package().has_part(list))
    visit_part(workbook.package(), list, "the comments' authors", {add_person});

  Comment* thread = nullptr;
  const auto open = [&](const Element& element) {
    if (element.name() != "threadedComment") return;
    thread = nullptr;
    const auto address = commented_cell(element);
    if (!address) return;
    const auto [entry, is_first] = comments_.try_emplace(*address);
    thread = &entry->second;
    const auto person = persons.find(std::string(element.get("personId")));
    if (is_first && person != persons.end()) thread->author = person->second;
    if (!is_first) thread->text += '\n';
    memory_.add(kCommentOverhead + thread->author.size());
  };
  const auto close = [&](const Element& element, std::string_view text) {
    if (thread == nullptr || !element.is("threadedComment", "text")) return;
    memory_.add(text.size());
    append_unescaped(thread->text, text);
  };
  visit_part(workbook.package(), part, role, {open, close});
}

const Comment* Comments::find(Address address) const {
  const auto entry = comments_.find(address);
  return entry == comments_.end() ? nullptr : &entry->second;
}

}  // namespace xlsx
