#include "core/write/sheet/shared_formulas.h"

#include "core/formula/rewrite.h"

namespace xlsx {
namespace {

std::optional<std::string_view> shared_index_of(const StoredCell& cell) {
  return find_attribute(cell.formula_tag, "t") == "shared" ? find_attribute(cell.formula_tag, "si")
                                                           : std::nullopt;
}

}  // namespace

std::string SharedFormulas::Anchored::at(Address other) const {
  return shift_formula(text, static_cast<int>(other.row - cell.row),
                       static_cast<int>(other.column - cell.column));
}

void SharedFormulas::note(const StoredRow& row) {
  constexpr std::size_t kBytesPerGroup = 192;
  for (const StoredCell& cell : row.cells) {
    const auto index = cell.formula.empty() ? std::nullopt : shared_index_of(cell);
    // Some writers repeat the text in the other cells, which then have no `ref`.
    if (!index || (by_index_.contains(*index) && !find_attribute(cell.formula_tag, "ref"))) continue;
    memory_.add(kBytesPerGroup + 2 * cell.formula.size());
    by_index_.insert_or_assign(std::string(*index),
                               Group{{text_of_content(cell.formula), {row.number, cell.column}}});
  }
}

SharedFormulas::Group* SharedFormulas::group_of(const StoredCell& cell) {
  const auto index = shared_index_of(cell);
  const auto found = index ? by_index_.find(*index) : by_index_.end();
  return found != by_index_.end() ? &found->second : nullptr;
}

std::string SharedFormulas::text_of(const StoredCell& cell, std::uint32_t row) {
  const Group* group = cell.formula.empty() ? group_of(cell) : nullptr;
  return group != nullptr ? group->stored.at({row, cell.column}) : text_of_content(cell.formula);
}

void unshare_formula(Node& formula, std::string_view text) {
  formula.set_text(text);
  if (formula.get("t") != "shared") return;
  for (const char* attribute : {"t", "si", "ref"}) formula.unset(attribute);
}

}  // namespace xlsx
