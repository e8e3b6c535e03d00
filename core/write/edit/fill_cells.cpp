#include "core/write/edit/fill_cells.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/rewrite.h"

namespace xlsx {

namespace {

std::uint32_t number_in(const Node& element, std::string_view attribute) {
  return parse_integer<std::uint32_t>(element.get(attribute)).value_or(0);
}

Address stored_address(const Node& cell) { return parse_address(cell.get("r")).value_or(Address{}); }

Node* shared_formula_of(Node& cell) {
  Node* formula = cell.child("f");
  return formula != nullptr && formula->get("t") == "shared" ? formula : nullptr;
}

}  // namespace

std::uint32_t stored_column(const Node& cell) { return stored_address(cell).column; }

bool is_filled_cell(Node& cell) {
  if (cell.child("f") != nullptr) return true;
  if (const Node* value = cell.child("v"); value != nullptr && !value->text().empty()) return true;
  return std::ranges::any_of(cell.descendants("t"), [](const Node* run) { return !run->text().empty(); });
}

BackgroundStyles::BackgroundStyles(Node& sheet) : by_column_(kLastColumn + 1) {
  for (Node* list : sheet.children("cols")) {
    // Runs do not overlap, so each column is set once at most.
    std::map<std::uint32_t, const Node*> runs;
    for (const Node* run : list->children("col")) runs.emplace(number_in(*run, "min"), run);
    std::uint32_t column = 1;
    for (const auto& [first, run] : runs) {
      const std::uint32_t last = std::min(number_in(*run, "max"), kLastColumn);
      const std::uint32_t style = number_in(*run, "style");
      for (column = std::max(column, first); column <= last; ++column) by_column_[column] = style;
    }
  }
}

std::uint32_t BackgroundStyles::style_at(const Node* row, const Node* cell, std::uint32_t column) const {
  if (cell != nullptr) return number_in(*cell, "s");
  const std::string has_style = row != nullptr ? row->get("customFormat") : "";
  return has_style == "1" || has_style == "true" ? number_in(*row, "s") : by_column_[column];
}

void SharedFormulas::remember(Node& cell) {
  constexpr std::size_t kBytesPerEntry = 128;
  const Node* formula = shared_formula_of(cell);
  if (formula == nullptr || formula->text().empty()) return;
  memory_.add(kBytesPerEntry + formula->text().size());
  by_index_[formula->get("si")] = {stored_address(cell), formula->text()};
}

void SharedFormulas::spell_out(Node& cell) const {
  Node* formula = by_index_.empty() ? nullptr : shared_formula_of(cell);
  const auto found = formula != nullptr ? by_index_.find(formula->get("si")) : by_index_.end();
  if (found == by_index_.end()) return;
  const auto& [first, text] = found->second;
  const Address own = stored_address(cell);
  if (formula->text().empty()) {
    formula->set_text(shift_formula(text, static_cast<int>(own.row) - static_cast<int>(first.row),
                                    static_cast<int>(own.column) - static_cast<int>(first.column)));
  }
  for (const char* attribute : {"t", "si", "ref"}) formula->unset(attribute);
}

}  // namespace xlsx
