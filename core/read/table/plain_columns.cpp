#include "core/read/table/plain_columns.h"

#include <algorithm>

namespace xlsx {

PlainColumns::Way PlainColumns::way_for(const CellLook& look, const Policy::Shortcuts& shortcuts) const {
  const Cell cell = look.to_cell();
  const Kind kind = cell.value.kind;
  if (cell.value.flags != 0 || kind == Kind::kBlank || kind == Kind::kError ||
      (cell.formula != 0 && !setup_.trusts_results))
    return Way::kClosely;
  if (shortcuts.unchanged.has(kind)) return look.has_bytes() ? Way::kText : Way::kNumber;
  if (kind == Kind::kText && shortcuts.reads_plain_text) return Way::kParsed;
  return kind == Kind::kInteger && shortcuts.widens_integers ? Way::kWidened : Way::kClosely;
}

void PlainColumns::add_lane(const CellBlock::Column& column, const Target& target) {
  const std::size_t first = recipes_.size();
  const bool takes_gaps = !column.has_gaps || target.shortcuts.unchanged.has(Kind::kBlank);
  recipes_.push_back({{}, takes_gaps ? Way::kNumber : Way::kClosely});
  for (const CellLook& look : block_->looks_of(column))
    recipes_.push_back({look, way_for(look, target.shortcuts)});
  const auto are_all = [&](Way one, Way other) {
    return takes_gaps && std::ranges::all_of(
                             std::span(recipes_).subspan(first + 1),
                             [&](const Recipe& recipe) { return recipe.way == one || recipe.way == other; });
  };
  if (!target.is_used && are_all(Way::kNumber, Way::kText)) return;
  const Way common = are_all(Way::kNumber, Way::kNumber) ? Way::kNumber
                     : are_all(Way::kText, Way::kText)   ? Way::kText
                                                         : Way::kClosely;
  lanes_.push_back({target.out,
                    {*block_, column},
                    first,
                    common,
                    column.look_count == 1 && !column.has_gaps,
                    target.policy});
}

void PlainColumns::enter(const CellBlock& block) {
  block_ = &block;
  end_ = 0;
  are_unused_blank_ = false;
  needs_look_.fill(0);
  lanes_.clear();
  recipes_.clear();
  const std::vector<CellBlock::Column>& columns = block.columns();
  auto column = columns.begin();
  for (const Target& target : setup_.targets) {
    while (column != columns.end() && column->number < target.sheet_column) ++column;
    const bool is_there = column != columns.end() && column->number == target.sheet_column &&
                          setup_.area.has_column(column->number);
    add_lane(is_there ? *column : CellBlock::Column{.contents{}, .has_gaps = true}, target);
  }
  const Policy::Shortcuts only_blanks{{Kind::kBlank}};
  for (const CellBlock::Column& any : columns) {
    if (setup_.area.has_column(any.number) && setup_.is_watched(any.number))
      add_lane(any, {any.number, only_blanks, nullptr, &unwanted_, false});
  }
  const auto is_apart = [](const Lane& a, const Lane& b) { return b.out != std::next(a.out); };
  do_outs_adjoin_ = !lanes_.empty() && lanes_.back().out != &unwanted_ &&
                    std::ranges::adjacent_find(lanes_, is_apart) == lanes_.end();
}

void PlainColumns::blank_targets() {
  for (const Target& target : setup_.targets) *target.out = {};
  are_unused_blank_ = true;
}

template <PlainColumns::Way kCommon, bool kIsUniform>
[[gnu::noinline]] void PlainColumns::decode_lane(Lane& lane, Value* out) {
  CellBlock::Cursor cursor = lane.cursor;
  const Recipe* const recipes = &recipes_[lane.first_recipe];
  const CellBlock::Texts texts = block_->texts();
  const std::size_t width = lanes_.size();
  for (std::size_t row = first_, end = end_; row < end; ++row, out += width) {
    const std::uint64_t tag = kIsUniform ? 1 : cursor.tags[row];
    // A gap becomes a blank without a branch, which could not be foreseen. All its bits are 0.
    const std::uint64_t keep = tag != 0 ? ~std::uint64_t{0} : 0;
    const std::uint64_t content = cursor.contents[cursor.taken] & keep;
    cursor.taken -= keep;
    const Recipe& recipe = recipes[tag];
    const Way way = kCommon == Way::kClosely ? recipe.way : kCommon;
    if (way == Way::kNumber) {
      recipe.look.write(*out, content);
    } else if (way == Way::kText) {
      const std::string_view text = texts[content];
      recipe.look.write(*out, std::bit_cast<std::uintptr_t>(text.data()) & keep, text.size() & keep);
    } else if (const auto integer = static_cast<std::int64_t>(content);
               way == Way::kWidened && fits_a_double(integer)) {
      *out = Value::of_real(static_cast<double>(integer));
    } else if (way != Way::kParsed || !lane.policy->apply_plainly(texts[content], *out)) {
      needs_look_[row] = 1;
    }
  }
  lane.cursor.taken = cursor.taken;
}

void PlainColumns::decode(const CellBlock& block, std::size_t first) {
  constexpr std::size_t kValuesAtHand = 1024;
  constexpr std::size_t kLeastRows = 8;
  if (&block != block_) enter(block);
  if (first > end_) {
    for (Lane& lane : lanes_) lane.cursor.skip(end_, first);
  }
  first_ = first;
  end_ = std::min(block.row_count(), first + kLeastRows + kValuesAtHand / (lanes_.size() + 1));
  if (const std::size_t size = (end_ - first_) * lanes_.size(); decoded_.size() < size) decoded_.resize(size);
  Value* out = decoded_.data();
  for (Lane& lane : lanes_) {
    if (lane.common == Way::kNumber) {
      lane.is_uniform ? decode_lane<Way::kNumber, true>(lane, out)
                      : decode_lane<Way::kNumber, false>(lane, out);
    } else if (lane.common == Way::kText) {
      lane.is_uniform ? decode_lane<Way::kText, true>(lane, out) : decode_lane<Way::kText, false>(lane, out);
    } else {
      decode_lane<Way::kClosely, false>(lane, out);
    }
    ++out;
  }
}

}  // namespace xlsx
