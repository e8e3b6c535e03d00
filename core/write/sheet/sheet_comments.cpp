#include "core/write/sheet/sheet_comments.h"

#include <utility>

#include "core/opc/content_types.h"
#include "core/write/edit/cell_xml.h"
#include "core/write/edit/elements.h"
#include "core/write/edit/sheet_names.h"

namespace xlsx {
namespace {

constexpr std::string_view kCommentAuthor = "sqlite-xlsx";
constexpr std::string_view kCommentAuthorId = "{5E1173A5-0000-4000-8000-000000000001}";

Node& comments_root(WorkbookEdit& book, const SheetEdit& edit) {
  PackageEdit& package = book.package();
  if (const std::string part = package.linked_part(edit.part(), "comments"); !part.empty())
    return package.root(part);
  package.unlink_all(edit.part(), "comments");
  const std::string part = package.free_name("xl/comments");
  book.link(edit.part(), "comments", part);
  return package.add(
      part, content_type_of("spreadsheetml.comments"),
      fmt::format(R"(<comments xmlns="{}"><authors/><commentList/></comments>)", book.dialect().main));
}

std::size_t own_author_in(Node& authors) {
  const std::vector<Node*> known = authors.children();
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (known[i]->text() == kCommentAuthor) return i;
  }
  authors.append(fmt::format("<author>{}</author>", kCommentAuthor));
  return known.size();
}

void add_own_person(WorkbookEdit& book) {
  const std::string part = book.package().linked_part(book.part(), "person");
  if (part.empty()) return;
  Node& people = book.package().root(part);
  for (const Node* person : people.children("person")) {
    if (person->get("id") == kCommentAuthorId) return;
  }
  constexpr auto kOrder = std::to_array<std::string_view>({"person", "extLst"});
  people.add_in_order(fmt::format(R"(<person displayName="{0}" id="{1}" userId="{0}" providerId="None"/>)",
                                  kCommentAuthor, kCommentAuthorId),
                      kOrder);
}

/// Excel shows a cell's thread, and not its note.
void reply_in_threads(WorkbookEdit& book, const SheetEdit& edit,
                      const std::map<Address, std::string>& texts) {
  const std::string part = book.package().linked_part(edit.part(), "threadedComment");
  if (part.empty()) return;
  Node& root = book.package().root(part);
  const std::vector<Node*> comments = root.children("threadedComment");
  constexpr auto kOrder = std::to_array<std::string_view>({"threadedComment", "extLst"});
  for (const Node* comment : comments) {
    const auto text = texts.find(parse_address(comment->get("ref")).value_or(Address{}));
    if (text == texts.end() || comment->find("parentId")) continue;
    add_own_person(book);
    root.add_in_order(
        fmt::format(
            R"(<threadedComment ref="{}" personId="{}" id="{{{}-0000-4000-8000-{:012X}}}" parentId="{}">)"
            "<text>{}</text></threadedComment>",
            to_text(text->first), kCommentAuthorId, upper_ascii(text_mark(comment->get("id"))),
            comments.size(), escape_xml(comment->get("id")), escape_string(text->second)),
        kOrder);
  }
}

void extend_note(Node& comment, const std::string& addition) {
  constexpr auto kOrder = std::to_array<std::string_view>({"t", "r", "rPh", "phoneticPr"});
  constexpr auto kCommentOrder = std::to_array<std::string_view>({"text", "commentPr"});
  Node& text = comment.ensure("text", kCommentOrder);
  // Readers take either the plain text or the runs.
  if (const Node* plain = text.child("t")) {
    text.add_in_order(R"(<r><t xml:space="preserve"/></r>)", kOrder).child("t")->set_text(plain->text());
    text.remove("t");
  }
  text.add_in_order(fmt::format(R"(<r><t xml:space="preserve">&#10;{}</t></r>)", escape_string(addition)),
                    kOrder);
}

}  // namespace

void move_comments(WorkbookEdit& book, const SheetEdit& edit, LegacyDrawing& boxes,
                   const std::function<std::optional<Address>(Address)>& new_cell) {
  PackageEdit& package = book.package();
  for (const auto& [type, element] :
       {std::pair("comments", "comment"), std::pair("threadedComment", "threadedComment")}) {
    for (const Relationship& link : package.links(edit.part(), type)) {
      if (!package.has(link.part)) continue;
      const std::vector<Node*> comments = package.root(link.part).descendants(element);
      std::size_t gone = 0;
      for (Node* comment : comments) {
        const Address old = area_in(*comment, "ref").value_or(Area{}).corner();
        if (const auto cell = new_cell(old); !cell) {
          comment->erase();
          ++gone;
        } else if (cell != old) {
          comment->set("ref", to_text(*cell));
        }
      }
      if (gone > 0 && gone == comments.size()) book.drop_link(edit.part(), link);
    }
  }
  for (LegacyDrawing::Shape& shape : boxes.shapes()) {
    if (!shape.is_note) continue;
    const auto place = [&](std::string_view name) {
      return parse_integer<std::uint32_t>(shape.get(name)).value_or(0) + 1;
    };
    if (const auto cell = new_cell({place("Row"), place("Column")})) {
      shape.set("Row", std::to_string(cell->row - 1));
    } else {
      shape.xml.clear();
    }
  }
}

void add_comments(WorkbookEdit& book, const SheetEdit& edit, LegacyDrawing& boxes,
                  std::map<Address, std::string> texts) {
  constexpr auto kOrder = std::to_array<std::string_view>({"authors", "commentList", "extLst"});
  if (texts.empty()) return;
  reply_in_threads(book, edit, texts);
  Node& root = comments_root(book, edit);
  Node& list = root.ensure("commentList", kOrder);
  for (Node* comment : list.children("comment")) {
    if (const auto text = texts.extract(area_in(*comment, "ref").value_or(Area{}).corner()))
      extend_note(*comment, text.mapped());
  }
  if (texts.empty()) return;
  const std::size_t author = own_author_in(root.ensure("authors", kOrder));
  for (const auto& [cell, text] : texts) {
    list.append(fmt::format(
        R"(<comment ref="{}" authorId="{}"><text><r><t xml:space="preserve">{}</t></r></text></comment>)",
        to_text(cell), author, escape_string(text)));
    boxes.add_note(cell, text);
  }
}

}  // namespace xlsx
