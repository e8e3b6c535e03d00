#include "core/read/table/plain_columns.h"

#include <algorithm>

namespace xlsx {

PlainColumns::Recipe::Way PlainColumns::way_for(const CellLook& look,
                                                const Policy::Shortcuts& shortcuts) const {
  using enum Recipe::Way;
  const Cell cell = look.to_cell();
  const Kind kind = cell.value.kind;
  if (cell.value.flags != 0 || kind == Kind::kBlank || kind == Kind::kError ||
      (cell.formula != 0 && !setup_.trusts_results))
    return kClosely;
  if (shortcuts.unchanged.has(kind)) return look.has_bytes() ? kText : kNumber;
  if (kind == Kind::kText && shortcuts.reads_plain_text) return kParsed;
  return kind == Kind::kInteger && shortcuts.widens_integers ? kWidened : kClosely;
}

void PlainColumns::add_lane(const CellBlock::Column& column, const Target& target) {
  using enum Recipe::Way;
  const std::size_t first = recipes_.size();
  const bool takes_gaps = !column.has_gaps || target.shortcuts.unchanged.has(Kind::kBlank);
  recipes_.push_back({{}, takes_gaps ? kNumber : kClosely, 0});
  bool is_clean = takes_gaps;
  for (const CellLook& look : block_->looks_of(column)) {
    const Recipe::Way way = way_for(look, target.shortcuts);
    recipes_.push_back({look, way, 1});
    is_clean = is_clean && (way == kNumber || way == kText);
  }
  if (target.is_used || !is_clean) lanes_.push_back({{*block_, column}, first, target.out, target.policy});
}

void PlainColumns::enter(const CellBlock& block) {
  block_ = &block;
  next_index_ = 0;
  lanes_.clear();
  recipes_.clear();
  const std::vector<CellBlock::Column>& columns = block.columns();
  auto column = columns.begin();
  for (const Target& target : setup_.targets) {
    while (column != columns.end() && column->number < target.sheet_column) ++column;
    const bool is_there = column != columns.end() && column->number == target.sheet_column &&
                          setup_.area.has_column(column->number);
    add_lane(is_there ? *column : CellBlock::Column{.contents{}, .tags{}, .has_gaps = true}, target);
  }
  Policy::Shortcuts only_blanks{{Kind::kBlank}};
  for (const CellBlock::Column& any : columns) {
    if (setup_.area.has_column(any.number) && setup_.is_watched(any.number))
      add_lane(any, {any.number, only_blanks, nullptr, &unwanted_, false});
  }
}

bool PlainColumns::take(const CellBlock& block, std::size_t index) {
  using enum Recipe::Way;
  if (&block != block_ || !was_plain_) {
    for (const Target& target : setup_.targets) *target.out = {};
    if (&block != block_) enter(block);
  }
  if (index > next_index_) {
    for (Lane& lane : lanes_) lane.cursor.skip(next_index_, index);
  }
  next_index_ = index + 1;

  bool is_plain = true;
  const Recipe* const recipes = recipes_.data();
  for (Lane& lane : lanes_) {
    const Recipe recipe = recipes[lane.first_recipe + lane.cursor.tags[index]];
    const std::uint64_t content = lane.cursor.contents[lane.cursor.taken];
    lane.cursor.taken += recipe.step;
    Value& out = *lane.out;
    if (recipe.way == kNumber) {
      // A gap is a blank, which has no content.
      recipe.look.write(out, content * recipe.step);
    } else if (recipe.way == kText) {
      const std::string_view text = block.text_at(content);
      recipe.look.write(out, 0, text.size());
      out.chars = text.data();
    } else if (const auto integer = static_cast<std::int64_t>(content);
               recipe.way == kWidened && fits_a_double(integer)) {
      out = Value::of_real(static_cast<double>(integer));
    } else if (recipe.way != kParsed || !lane.policy->apply_plainly(block.text_at(content), out)) {
      is_plain = false;
    }
  }
  return was_plain_ = is_plain;
}

}  // namespace xlsx
