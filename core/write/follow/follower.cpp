#include "core/write/follow/follower.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"
#include "core/opc/escapes.h"

namespace xlsx {
namespace {

using syntax::Token;
using syntax::TokenKind;
using FormulaUse = Follower::Use;

bool calls(const std::vector<Token>& tokens, std::string_view function) {
  return std::ranges::any_of(tokens, [&](const Token& token) {
    return token.kind == TokenKind::kFunction && equals_ignoring_case(token.text, function);
  });
}

bool asks_for_places(const std::vector<Token>& tokens) {
  return calls(tokens, "ROW") || calls(tokens, "CELL");
}

/// Whether the tokens from `first` on are one range with a sheet on both ends, as `Jan!A1:Jan!A5` is.
bool starts_pair(const std::vector<Token>& tokens, std::size_t first) {
  const auto is_cell = [](const Token& token) {
    return token.kind == TokenKind::kCells && !token.cells.has_colon && token.cells.has_corners();
  };
  return first + 2 < tokens.size() && is_cell(tokens[first]) && tokens[first + 1].is(":") &&
         is_cell(tokens[first + 2]) &&
         equals_ignoring_case(syntax::sheets_of(tokens[first].qualifier).first,
                              syntax::sheets_of(tokens[first + 2].qualifier).first);
}

/// A running sum and a sum across a row cover the records only by chance.
bool stays_with_its_row(const syntax::Cells& cells, const ListChange& change,
                        const Follower::Holder& holder) {
  const Area& records = change.before.records;
  const auto [top, bottom] = std::minmax(cells.first.row, cells.last.row,
                                         [](const auto& a, const auto& b) { return a.place < b.place; });
  if (holder.sheet != change.sheet || bottom.is_fixed || holder.before.row < records.top) return false;
  if (records.has_row(holder.before.row) && records.has_column(holder.before.column)) return true;
  const bool is_across = top.place == bottom.place && cells.first.column.place != cells.last.column.place;
  return bottom.place == holder.before.row && (top.is_fixed || is_across);
}

bool stands_for_records(const syntax::Cells& cells, bool is_argument, bool is_alone, const ListChange& change,
                        const Follower::Holder& holder) {
  const Area area = cells.area();
  if (holder.use == FormulaUse::kPlace || stays_with_its_row(cells, change, holder)) return false;
  if (holder.use == FormulaUse::kSeries && area.top == area.bottom && area.left < area.right) return false;
  if (cells.has_colon) return true;
  if (!change.was_one_row || holder.use == FormulaUse::kCell) return false;
  return holder.use == FormulaUse::kRule ? is_argument && cells.first.row.is_fixed : is_argument || is_alone;
}

/// Whether the holder is a cell below the list, in one of its columns.
bool is_total_of(const ListChange& change, const Follower::Holder& holder) {
  return holder.use == FormulaUse::kCell && holder.sheet == change.sheet &&
         holder.before.row > change.before.records.bottom &&
         change.before.records.has_column(holder.before.column);
}

bool is_in_records(const ListChange& change, const Follower::Holder& holder) {
  return holder.sheet == change.sheet && change.before.records.holds(Area::of_cell(holder.before));
}

/// For a range within the body, whose first row goes with its formula and whose last is fixed.
std::optional<Area> followed_to_the_end(const ListChange& change, const Area& area) {
  std::optional<Area> now = change.followed({change.before.records.top, area.left, area.bottom, area.right});
  if (!now || change.move.removes(area.top)) return change.moved(area);
  now->top = std::min(area.top, now->bottom);
  return now;
}

Area with_new_columns(Area area, const ListChange& change) {
  const Area& before = change.before.records;
  if (area.left == before.left && area.left < area.right && area.right == before.right) {
    area.left = change.after.records.left;
    area.right = change.after.records.right;
  }
  return area;
}

syntax::Cells leading_to(syntax::Cells cells, const Area& area) {
  if (cells.has_corners()) return cells.moved_to(area);
  cells.first.row.place = area.top;
  cells.last.row.place = area.bottom;
  return cells;
}

bool looks_like_part_of_address(std::string_view text) {
  const std::size_t letters = text.find_first_not_of("$ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return text.find_first_of("!:") != std::string_view::npos ||
         (!text.empty() && text.size() <= 4 && letters == std::string_view::npos);
}

}  // namespace

void Follower::add(ListChange change) { changes_.emplace(change.sheet->index, std::move(change)); }

const ListChange* Follower::change_of(const SheetEntry& sheet) const {
  const auto found = changes_.find(sheet.index);
  return found != changes_.end() ? &found->second : nullptr;
}

void Follower::warn(const Holder& holder, Action action, const std::string& message) {
  if (is_trying_ || (action == Action::kKept && !doubts_.emplace(message, holder.sheet).second)) return;
  book_.reporter().warn(
      action == Action::kKept ? Code::kAmbiguous : Code::kErrorCell, action,
      holder.sheet != nullptr ? book_.place(*holder.sheet, holder.after) : Place{book_.path()},
      fmt::format("{} {}", holder.what, message));
}

void Follower::doubt_span(const Written& written, const SheetEntry& first, const SheetEntry& last,
                          const Holder& holder) {
  const auto [from, to] = std::minmax(first.index, last.index);
  const Area area = written.cells.area();
  for (auto entry = changes_.lower_bound(from); entry != changes_.end() && entry->first <= to; ++entry) {
    const ListChange& change = entry->second;
    if ((written.cells.has_colon ? change.followed(area) : change.moved(area)) == area) continue;
    return warn(
        holder, Action::kKept,
        fmt::format("refers to the same cells of the sheets from {} to {}, so it can't follow the rows of {}",
                    quote_text(first.name), quote_text(last.name), quote_text(change.sheet->name)));
  }
}

/// For a sheet that is written anew.
void Follower::doubt_meaning(const ListChange& change, const Area& area, const Holder& holder) {
  if (is_trying_ || holder.use == Use::kFilter || holder.use == Use::kPlace) return;
  const auto tell = [&](std::uint32_t column, const std::string& message) {
    if (!doubts_.emplace(message, change.sheet).second) return;
    const std::string place = holder.sheet != nullptr && holder.after.row != 0
                                  ? fmt::format(" in {}!{}", holder.sheet->name, to_text(holder.after))
                                  : "";
    book_.reporter().warn(Code::kAmbiguous, Action::kKept,
                          book_.place(*change.sheet, {std::max(change.after.header_row, 1U), column}),
                          fmt::format("{}{} refers to {}", holder.what, place, message));
  };
  for (auto lost = change.lost_headers.lower_bound(area.left);
       lost != change.lost_headers.end() && lost->first <= area.right; ++lost) {
    tell(lost->first,
         fmt::format("column {} of {}, whose header is no longer {}", column_letters(lost->first),
                     quote_text(change.sheet->name), quote_text(lost->second)));
  }
  if (change.gains_subtotals && area.top < area.bottom && change.is_covered_by(area))
    tell(area.left,
         fmt::format("the rows of {}, which now have subtotals among them", quote_text(change.sheet->name)));
  if (area.top == area.bottom && area.top == change.before.totals_row && change.after.totals_row == 0)
    tell(area.left, fmt::format("row {} of {}, which no longer has the totals", area.top,
                                quote_text(change.sheet->name)));
}

std::optional<syntax::Cells> Follower::follow_reference(const Written& written, const Holder& holder) {
  const syntax::Cells& cells = written.cells;
  const syntax::Sheets sheets = syntax::sheets_of(written.qualifier);
  if (sheets.is_in_other_workbook || sheets.is_deleted) return cells;
  const SheetEntry* sheet = sheets.first.empty() ? holder.sheet : book_.find_sheet(unescaped(sheets.first));
  if (!sheets.last.empty()) {
    const SheetEntry* last = book_.find_sheet(unescaped(sheets.last));
    if (sheet != nullptr && last != nullptr && sheet != last) {
      doubt_span(written, *sheet, *last, holder);
      return cells;
    }
    // `Start:Jan!A5` is no span if Start is a name.
    sheet = last;
  }
  const ListChange* change = sheet != nullptr ? change_of(*sheet) : nullptr;
  if (change == nullptr) return cells;
  Area area = cells.area();
  doubt_meaning(*change, area, holder);
  // A name's relative row near the end of the sheet stands for one above the cell that uses it.
  const bool wraps_around = holder.use == Use::kName && holder.before.row == 0 && !cells.first.row.is_fixed &&
                            area.top > kLastRow / 2;
  if (cells.first.row.place == 0 || wraps_around) return cells;
  if (holder.use == Use::kFilter && !change->had_records && area.bottom == change->before.header_row &&
      change->after.records.bottom > area.bottom)
    ++area.bottom;
  const bool is_range = stands_for_records(cells, written.is_argument, written.is_alone, *change, holder);
  std::optional<Area> now =
      is_range ? change->followed(area, is_total_of(*change, holder)) : change->moved(area);
  if (is_in_records(*change, holder) && !cells.first.row.is_fixed &&
      area.shares_column(change->before.records)) {
    if (!cells.last.row.is_fixed && change->columns_reading_ahead.contains(holder.before.column))
      return cells;
    if (cells.last.row.is_fixed && area.top > change->before.records.top &&
        area.bottom >= change->before.records.bottom)
      now = followed_to_the_end(*change, area);
  }
  if (!now) return std::nullopt;
  const Area& records = change->before.records;
  if (is_total_of(*change, holder) && area.shares_column(records) && area.bottom == records.bottom &&
      change->had_records && now->bottom < change->after.records.bottom && !cells.has_colon)
    warn(holder, Action::kKept, "refers to the row that was the last record, and there are more now");
  if (is_range && written.is_alone && holder.use != Use::kCell && holder.use != Use::kSeries &&
      change->is_covered_by(area))
    now = with_new_columns(*now, *change);
  return now == cells.area() ? cells : leading_to(cells, *now);
}

Follower::Followed Follower::rewrite(std::string_view formula, const std::vector<Token>& tokens,
                                     const Holder& holder) {
  const bool is_alone = std::ranges::all_of(tokens, [](const Token& token) {
    return token.kind == TokenKind::kCells || token.is(",") || token.is("(") || token.is(")") ||
           token.is(":");
  });
  Followed result;
  std::size_t copied = 0;
  const auto replace = [&](std::string_view old, std::string_view now) {
    const auto start = static_cast<std::size_t>(old.data() - formula.data());
    result.text.append(formula.substr(copied, start - copied)).append(now);
    copied = start + old.size();
  };
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    if (tokens[first].kind != TokenKind::kCells) continue;
    const std::size_t last = starts_pair(tokens, first) ? first + 2 : first;
    Written written{tokens[first].cells, tokens[first].qualifier, false, is_alone};
    if (last != first) written.cells = {tokens[first].cells.first, tokens[last].cells.first, true};
    written.is_argument = first > 0 && last + 1 < tokens.size() &&
                          (tokens[first - 1].is("(") || tokens[first - 1].is(",")) &&
                          (tokens[last + 1].is(")") || tokens[last + 1].is(","));
    const std::optional<syntax::Cells> now = follow_reference(written, holder);
    if (!now) {
      result.is_broken = true;
      replace({tokens[first].text.data(), tokens[last].text.data() + tokens[last].text.size()}, "#REF!");
    } else if (now != written.cells && last == first) {
      replace(tokens[first].text, to_text(*now));
    } else if (now != written.cells) {
      replace(tokens[first].text, to_text(syntax::Cells{now->first, now->first}));
      replace(tokens[last].text, to_text(syntax::Cells{now->last, now->last}));
    }
    first = last;
  }
  result.text += formula.substr(copied);
  return result;
}

void Follower::doubt_indirect(const std::vector<Token>& tokens, const Holder& holder) {
  bool is_doubtful = false;
  bool names_a_sheet = false;
  bool may_be_own_sheet = false;
  for (std::size_t i = 2; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind != TokenKind::kString) continue;
    const std::string text = syntax::unquoted(tokens[i].text);
    if (equals_ignoring_case(tokens[i - 2].text, "INDIRECT") && !tokens[i + 1].is("&")) {
      is_trying_ = true;
      const std::string followed =
          rewrite(text, syntax::tokens_of(text), {"", Use::kCell, holder.sheet}).text;
      is_trying_ = false;
      is_doubtful = is_doubtful || followed != text;
    } else if (const std::size_t end = text.find('!'); end != std::string::npos) {
      // A sheet's name that is worked out may be any.
      const SheetEntry* sheet = book_.find_sheet(syntax::unquoted(std::string_view(text).substr(0, end)));
      is_doubtful = is_doubtful || sheet == nullptr || change_of(*sheet) != nullptr;
      names_a_sheet = true;
    } else {
      may_be_own_sheet = may_be_own_sheet || looks_like_part_of_address(text);
    }
  }
  may_be_own_sheet = (may_be_own_sheet || calls(tokens, "ADDRESS")) && !names_a_sheet;
  if (is_doubtful || (may_be_own_sheet && holder.sheet != nullptr && change_of(*holder.sheet) != nullptr))
    warn(holder, Action::kKept,
         "has a reference within the text of INDIRECT, which can't follow the rows that changed");
}

Follower::Followed Follower::follow_and_log(std::string_view formula, const std::vector<Token>& tokens,
                                            const Holder& holder) {
  Followed result = rewrite(formula, tokens, holder);
  if (result.is_broken)
    warn(holder, Action::kChanged, "referred to a row that was removed, and now has #REF!");
  if (calls(tokens, "INDIRECT")) doubt_indirect(tokens, holder);
  return result;
}

bool Follower::may_concern(std::string_view formula, const Holder& holder) const {
  return has_changes() &&
         (formula.find('!') != std::string_view::npos || formula.find("ROW(") != std::string_view::npos ||
          !unsettled_names_.empty() || (holder.sheet != nullptr && change_of(*holder.sheet) != nullptr));
}

std::string Follower::follow(std::string_view formula, const Holder& holder) {
  return may_concern(formula, holder) ? follow_and_log(formula, syntax::tokens_of(formula), holder).text
                                      : std::string(formula);
}

void Follower::follow_text(Node& element, const Holder& holder) {
  element.set_text(follow(element.text(), holder));
}

void Follower::follow_attribute(Node& element, std::string_view attribute, const Holder& holder) {
  if (const auto formula = element.find(attribute)) element.set(attribute, follow(*formula, holder));
}

bool Follower::uses_unsettled_name(const std::vector<Token>& tokens) const {
  return !unsettled_names_.empty() && std::ranges::any_of(tokens, [&](const Token& token) {
    return (token.kind == TokenKind::kName || token.kind == TokenKind::kFunction) &&
           unsettled_names_.contains(fold_case(token.text));
  });
}

void Follower::follow_names() {
  if (!has_changes()) return;
  const bool moves_rows =
      std::ranges::any_of(changes_, [](const auto& entry) { return entry.second.move.distance != 0; });
  std::multimap<std::string, std::string> users;
  std::vector<std::string> unsettled;
  for (Node* element : book_.defined_names()) {
    if (book_.is_new_name(element)) continue;
    const std::string name = unescaped(element->get("name"));
    const std::string what = "the name " + name;
    const std::size_t scope = parse_integer<std::size_t>(element->get("localSheetId")).value_or(SIZE_MAX);
    const bool is_filter = name.starts_with("_xlnm.");
    const std::string formula = element->text();
    const std::vector<Token> tokens = syntax::tokens_of(formula);
    const Followed result =
        follow_and_log(formula, tokens,
                       {what,
                        name == "_xlnm.Print_Titles" ? Use::kPlace
                        : is_filter                  ? Use::kFilter
                                                     : Use::kName,
                        scope < book_.sheets().size() ? &book_.sheets()[scope] : nullptr});
    element->set_text(result.text);
    if (result.is_broken || (moves_rows && asks_for_places(tokens))) unsettled.push_back(fold_case(name));
    for (const Token& token : tokens) {
      if (token.kind == TokenKind::kName) users.emplace(fold_case(token.text), fold_case(name));
    }
  }
  while (!unsettled.empty()) {
    const auto [name, is_new] = unsettled_names_.insert(std::move(unsettled.back()));
    unsettled.pop_back();
    for (auto [user, end] = users.equal_range(*name); is_new && user != end; ++user)
      unsettled.push_back(user->second);
  }
}

RowSplice::Follow Follower::for_cells_of(const SheetEntry& sheet) {
  if (!has_changes()) return {};
  return [this, &sheet](std::string_view formula, Address before, Address after) {
    const Holder holder{"the formula", Use::kCell, &sheet, before, after};
    if (!may_concern(formula, holder)) return std::string(formula);
    const std::vector<Token> tokens = syntax::tokens_of(formula);
    Followed result = follow_and_log(formula, tokens, holder);
    if (result.is_broken || uses_unsettled_name(tokens) || asks_for_places(tokens))
      edits_.note_changed(sheet, Area::of_cell(after));
    return std::move(result.text);
  };
}

}  // namespace xlsx
