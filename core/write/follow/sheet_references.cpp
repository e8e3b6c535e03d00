#include "core/write/follow/sheet_references.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/formula/rewrite.h"
#include "core/formula/sheets.h"
#include "core/write/edit/elements.h"
#include "core/write/sheet/sheet_comments.h"

namespace xlsx {
namespace {

/// An attribute that holds references.
struct ReferringAttribute {
  std::string_view element;
  std::string_view attribute;
  Follower::Use use;
  std::string_view what;
  /// It gives the element's own cells, without which the element goes.
  bool is_place = false;
};

constexpr auto kReferringAttributes = std::to_array<ReferringAttribute>({
    {"autoFilter", "ref", Follower::Use::kFilter, "a filter", true},
    {"sortState", "ref", Follower::Use::kFilter, "a sort", true},
    {"sortCondition", "ref", Follower::Use::kFilter, "a sort", true},
    {"mergeCell", "ref", Follower::Use::kPlace, "a merge", true},
    {"hyperlink", "ref", Follower::Use::kPlace, "a link", true},
    {"cellWatch", "r", Follower::Use::kPlace, "a watch", true},
    {"cellSmartTags", "r", Follower::Use::kPlace, "a tag", true},
    {"inputCells", "r", Follower::Use::kPlace, "a scenario", true},
    {"webPublishItem", "sourceRef", Follower::Use::kName, "a published range"},
    {"controlPr", "linkedCell", Follower::Use::kPlace, "a control"},
    {"controlPr", "listFillRange", Follower::Use::kName, "a control"},
});

/// The elements that hold nothing but a list, and that the schemas allow only with an item.
constexpr auto kListElements =
    std::to_array<std::string_view>({"mergeCells", "hyperlinks", "dataValidations", "conditionalFormattings",
                                     "sparklineGroups", "ignoredErrors", "protectedRanges", "cellWatches",
                                     "smartTags", "scenario", "scenarios", "ext", "extLst"});

/// The cells of a validation or the like, which are its `sqref`: an attribute, or in extensions a child.
class RuleCells {
 public:
  explicit RuleCells(Node& rule) : rule_(&rule) {
    const Node* child = rule.child("sqref");
    const std::string text = child != nullptr ? child->text() : rule.get("sqref");
    for (const std::string_view word : split_words(text)) {
      if (const auto area = parse_area(word)) pieces_.push_back({*area, *area});
    }
  }

  struct Piece {
    Area before;
    std::optional<Area> after;
    /// The last row that it would have if it did not follow the list.
    std::uint32_t moved_bottom = 0;
  };

  [[nodiscard]] Node& rule() const { return *rule_; }
  std::vector<Piece>& pieces() { return pieces_; }

  /// Like a style, a rule of the last record passes to the new rows, even if it does not cover all records.
  void follow(const ListChange& change) {
    const Area& records = change.before.records;
    for (Piece& piece : pieces_) {
      const std::optional<Area> moved = change.moved(piece.before);
      piece.moved_bottom = moved.value_or(piece.before).bottom;
      piece.after = change.followed(piece.before);
      if (moved && piece.before.top > records.top && piece.before.has_row(records.bottom) &&
          piece.before.shares_column(records) && moved->top <= change.after.records.bottom) {
        piece.after =
            change.followed({records.top, piece.before.left, piece.before.bottom, piece.before.right});
        piece.after->top = moved->top;
      }
    }
  }

  /// False if no cell is left.
  bool save() {
    if (std::ranges::all_of(pieces_, [](const Piece& piece) { return piece.after == piece.before; }))
      return true;
    std::vector<std::string> words;
    for (const Piece& piece : pieces_) {
      if (piece.after) words.push_back(to_text(*piece.after));
    }
    if (Node* child = rule_->child("sqref")) {
      child->set_text(join(words, " "));
    } else {
      rule_->set("sqref", join(words, " "));
    }
    return !words.empty();
  }

 private:
  Node* rule_;
  std::vector<Piece> pieces_;
};

class SheetWalker {
 public:
  SheetWalker(WorkbookEdit& book, const SheetEntry& sheet, Follower& follower)
      : book_(book), sheet_(sheet), follower_(follower), change_(follower.change_of(sheet)) {}

  void run(Node& root) {
    follow_validations(root);
    walk(root);
  }

 private:
  [[nodiscard]] RowMove move() const { return change_ != nullptr ? change_->move : RowMove{}; }

  void walk(Node& parent) {
    const std::vector<Node*> children = parent.children();
    for (Node* element : children) visit(*element);
    const bool has_lost_items = parent.children().size() != children.size();
    if (has_lost_items && std::ranges::find(kListElements, parent.name()) != kListElements.end())
      recount(parent);
  }

  void visit(Node& element) {
    const std::string_view name = element.name();
    if (name == "sheetViews") return;
    if (name == "dataValidation") return finish_rule(validations_.at(&element), "a validation");
    if (name == "conditionalFormatting") return follow_rule(element, "a conditional format");
    if (name == "ignoredError" || name == "protectedRange") return follow_rule(element, "");
    if (name == "sparklines") return follow_sparklines(element);
    if (name == "rowBreaks") return move_breaks(element);
    if (name == "anchor") return move_anchor(element, move(), !is_set(element, "sizeWithCells"));
    if (name == "f") return follower_.follow_text(element, {"a sparkline", Follower::Use::kSeries, &sheet_});
    if (name == "dataRef" && !element.find("*:id")) {
      const SheetEntry* source = element.find("sheet") ? book_.find_sheet(element.get("sheet")) : &sheet_;
      return follower_.follow_attribute(element, "ref", {"a consolidation", Follower::Use::kName, source});
    }
    if (follow_attributes(element)) {
      const bool had_sparklines = element.child("sparklines") != nullptr;
      walk(element);
      if (had_sparklines && element.child("sparklines") == nullptr) element.erase();
    } else {
      if (const auto id = element.find("*:id")) book_.package().unlink(sheet_.part, *id);
      element.erase();
    }
  }

  /// False if the element's own cells are gone.
  bool follow_attributes(Node& element) {
    for (const ReferringAttribute& known : kReferringAttributes) {
      if (known.element != element.name()) continue;
      if (known.is_place) {
        const std::optional<Area> area = area_in(element, known.attribute);
        if (change_ == nullptr || !area) continue;
        if (!change_->move.moved(*area)) return false;
      }
      follower_.follow_attribute(element, known.attribute, {known.what, known.use, &sheet_});
    }
    if (element.name() == "hyperlink" && !element.find("*:id")) {
      const Address cell = area_in(element, "ref").value_or(Area{}).corner();
      follower_.follow_attribute(element, "location", {"the link", Follower::Use::kPlace, &sheet_, {}, cell});
    }
    return true;
  }

  void follow_rule(Node& rule, std::string_view what) {
    RuleCells cells(rule);
    if (change_ != nullptr) cells.follow(*change_);
    finish_rule(cells, what);
  }

  void finish_rule(RuleCells& cells, std::string_view what) {
    Node& rule = cells.rule();
    if (!cells.save()) return rule.erase();
    if (cells.pieces().empty()) return;
    // The formulas are written for the top left cell, and that may be gone.
    Area before = cells.pieces()[0].before;
    std::optional<Area> staying;
    for (const RuleCells::Piece& piece : cells.pieces()) {
      before = hull_of(before, piece.before);
      Area rest = piece.before;
      if (move().removes(rest.top) && piece.after && piece.after->top == move().first)
        rest.top = move().first + static_cast<std::uint32_t>(-move().distance);
      if (piece.after) staying = hull_of(staying.value_or(rest), rest);
    }
    const Address first = staying.value_or(before).corner();
    const Follower::Holder holder{what,
                                  rule.get("type") == "list" ? Follower::Use::kName : Follower::Use::kRule,
                                  &sheet_,
                                  first,
                                  {move().row_after(first.row), first.column}};
    follow_rule_formulas(rule, holder, before.corner());
  }

  void follow_rule_formulas(Node& parent, const Follower::Holder& holder, Address written_for) {
    const auto followed = [&](const std::string& formula) {
      return follower_.follow(shift_formula(formula, static_cast<int>(holder.before.row - written_for.row),
                                            static_cast<int>(holder.before.column - written_for.column)),
                              holder);
    };
    for (Node* element : parent.children()) {
      const std::string_view name = element->name();
      if (name == "cfvo" && element->find("val")) element->set("val", followed(element->get("val")));
      if (element->child() != nullptr) {
        follow_rule_formulas(*element, holder, written_for);
      } else if (name == "f" || name.starts_with("formula")) {
        element->set_text(followed(element->text()));
      }
    }
  }

  /// A cell can have only one validation, so one that grows stops where another begins.
  void follow_validations(Node& root) {
    std::vector<RuleCells::Piece*> pieces;
    for (Node* element : root.descendants("dataValidation")) {
      RuleCells& rule = validations_.emplace(element, *element).first->second;
      if (change_ == nullptr) continue;
      rule.follow(*change_);
      for (RuleCells::Piece& piece : rule.pieces()) {
        if (piece.after) pieces.push_back(&piece);
      }
    }
    for (RuleCells::Piece* grown : pieces) {
      if (grown->after->bottom <= grown->moved_bottom) continue;
      for (const RuleCells::Piece* other : pieces) {
        if (other->after->top > grown->moved_bottom && overlap_of(*other->after, *grown->after))
          grown->after->bottom = other->after->top - 1;
      }
    }
  }

  /// The row of a record whose sparkline shows just that record; else 0.
  [[nodiscard]] std::uint32_t record_of(Node& sparkline) const {
    if (change_ == nullptr || sparkline.child("f") == nullptr || sparkline.child("sqref") == nullptr)
      return 0;
    const std::optional<Reference> values = parse_reference(sparkline.child("f")->text());
    const std::uint32_t row = parse_area(sparkline.child("sqref")->text()).value_or(Area{}).top;
    const bool is_own_row = values && values->area.top == row && values->area.bottom == row &&
                            !values->area.is_one_cell() &&
                            book_.find_sheet(values->sheet.value_or(sheet_.name)) == &sheet_;
    return is_own_row && change_->before.records.holds(values->area) ? row : 0;
  }

  /// Those of single records are filled down and go as formulas do.
  void follow_sparklines(Node& list) {
    std::vector<Node> of_last_record;
    std::set<std::string> places;
    for (Node* sparkline : list.children()) {
      const std::uint32_t record = record_of(*sparkline);
      if (record != 0 && record == change_->before.records.bottom) of_last_record.push_back(*sparkline);
      record != 0 && record > change_->after.records.bottom ? sparkline->erase()
                                                            : follow_sparkline(*sparkline);
      if (const Node* place = sparkline->child("sqref")) places.insert(place->text());
    }
    for (Node& model : of_last_record) {
      for (int down = 1;
           change_->before.records.bottom + static_cast<std::uint32_t>(down) <= change_->after.records.bottom;
           ++down) {
        Node copy = model;
        for (Node* reference : copy.children())
          reference->set_text(shift_formula(reference->text(), down, 0));
        if (!places.contains(copy.child("sqref")->text())) list.adopt(std::move(copy));
      }
    }
    if (list.child() == nullptr) list.erase();
  }

  void follow_sparkline(Node& sparkline) {
    Node* place = sparkline.child("sqref");
    const Area before = parse_area(place != nullptr ? place->text() : "").value_or(Area{});
    const std::optional<Area> after = move().moved(before);
    if (!after) return sparkline.erase();
    if (after != before) place->set_text(to_text(*after));
    if (Node* values = sparkline.child("f"))
      follower_.follow_text(
          *values, {"the sparkline", Follower::Use::kSeries, &sheet_, before.corner(), after->corner()});
  }

  /// A break's `id` is the last row of its page, and it moves with the first row of the next.
  void move_breaks(Node& breaks) const {
    if (!move().moves_whole_rows()) return;
    const std::vector<Node*> entries = breaks.children("brk");
    std::uint32_t manual = 0;
    for (Node* entry : entries) {
      const std::uint32_t row = std::min(number_in(*entry, "id"), kLastRow) + 1;
      if (move().removes(row) || move().row_after(row) > kLastRow) {
        entry->erase();
      } else {
        entry->set("id", std::to_string(move().row_after(row) - 1));
        if (is_set(*entry, "man")) ++manual;
      }
    }
    if (breaks.children().size() == entries.size()) return;
    breaks.set("manualBreakCount", std::to_string(manual));
    recount(breaks);
  }

  WorkbookEdit& book_;
  const SheetEntry& sheet_;
  Follower& follower_;
  const ListChange* change_;
  std::map<const Node*, RuleCells> validations_;
};

/// The rows, from 0, to which the top and the bottom of a shape move. `ends_on_line` if none of its last row
/// is covered.
std::pair<std::uint32_t, std::uint32_t> moved_shape(std::uint32_t top, std::uint32_t bottom,
                                                    bool ends_on_line, const RowMove& move, bool keeps_size) {
  const std::uint32_t new_top = std::min(move.row_after(top + 1), kLastRow) - 1;
  // Excel would squeeze a chart beside a list that shrinks, until nothing is left of it.
  if (keeps_size || bottom < top || move.removes(top + 1) || move.removes(bottom + 1))
    return {new_top, std::min(bottom + new_top - top, kLastRow - 1)};
  const std::uint32_t new_bottom =
      ends_on_line && bottom > top ? move.row_after(bottom) : move.row_after(bottom + 1) - 1;
  return {new_top, std::min(new_bottom, kLastRow - 1)};
}

void move_legacy_anchor(LegacyDrawing::Shape& shape, const RowMove& move) {
  constexpr std::size_t kTop = 2;
  constexpr std::size_t kBottom = 6;
  std::string text = shape.get("Anchor");
  std::ranges::replace(text, ',', ' ');
  const std::vector<std::string_view> words = split_words(text);
  std::vector<std::string> numbers(words.begin(), words.end());
  if (numbers.size() != 8) return;
  const auto row = [&](std::size_t i) {
    return std::min(parse_integer<std::uint32_t>(numbers[i]).value_or(0), kLastRow - 1);
  };
  const auto [top, bottom] =
      moved_shape(row(kTop), row(kBottom), numbers[kBottom + 1] == "0", move, shape.is_note);
  if (top == row(kTop) && bottom == row(kBottom)) return;
  numbers[kTop] = std::to_string(top);
  numbers[kBottom] = std::to_string(bottom);
  shape.set("Anchor", join(numbers, ", "));
}

}  // namespace

void move_anchor(Node& anchor, const RowMove& move, bool keeps_size) {
  const auto field = [&](std::string_view corner, std::string_view name) {
    return anchor.child(corner) != nullptr ? anchor.child(corner)->child(name) : nullptr;
  };
  const auto number = [](const Node* element) {
    return element != nullptr ? parse_integer<std::uint32_t>(trim(element->text())).value_or(0) : 0;
  };
  Node* from = field("from", "row");
  Node* to = field("to", "row");
  if (from == nullptr || !move.moves_whole_rows() || std::max(number(from), number(to)) >= kLastRow) return;
  const auto [top, bottom] = moved_shape(number(from), to != nullptr ? number(to) : number(from),
                                         number(field("to", "rowOff")) == 0, move, keeps_size);
  from->set_text(std::to_string(top));
  if (to != nullptr) to->set_text(std::to_string(bottom));
}

void follow_in_sheet(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit, Follower& follower) {
  if (follower.has_changes()) SheetWalker(book, sheet, follower).run(edit.root());
}

void follow_legacy_shapes(WorkbookEdit& book, const SheetEntry& sheet, SheetEdit& edit, LegacyDrawing& boxes,
                          Follower& follower) {
  const ListChange* change = follower.change_of(sheet);
  const RowMove move = change != nullptr ? change->move : RowMove{};
  if (move.distance != 0) {
    move_comments(book, edit, boxes, [&](Address cell) -> std::optional<Address> {
      const std::optional<Area> moved = move.moved(Area::of_cell(cell));
      return moved ? std::optional(moved->corner()) : std::nullopt;
    });
  }
  for (LegacyDrawing::Shape& shape : boxes.shapes()) {
    if (move.moves_whole_rows()) move_legacy_anchor(shape, move);
    if (shape.is_note) continue;
    shape.set("FmlaLink",
              follower.follow(shape.get("FmlaLink"), {"a control", Follower::Use::kPlace, &sheet}));
    shape.set("FmlaRange",
              follower.follow(shape.get("FmlaRange"), {"a control", Follower::Use::kName, &sheet}));
  }
}

}  // namespace xlsx
