#include "core/source/cell_block.h"

namespace xlsx {

void CellBlock::Reader::enter(const CellBlock& block) {
  block_ = &block;
  next_index_ = 0;
  lanes_.clear();
  for (const Column& column : block.columns_)
    lanes_.push_back({{block, column}, block.looks_of(column).data()});
  if (cells_.size() < lanes_.size()) cells_.resize(lanes_.size());
}

const Row& CellBlock::Reader::row(const CellBlock& block, std::size_t index) {
  if (&block != block_) enter(block);
  if (index > next_index_) {
    for (Lane& lane : lanes_) lane.cursor.skip(next_index_, index);
  }
  next_index_ = index + 1;

  Cell* cell = cells_.data();
  for (Lane& lane : lanes_) {
    const std::uint64_t tag = lane.cursor.tags[index];
    if (tag == 0) continue;
    const CellLook look = lane.looks[tag - 1];
    const std::uint64_t content = lane.cursor.contents[lane.cursor.taken++];
    if (look.has_bytes()) {
      const std::string_view text = block.texts()[content];
      look.write(cell->value, std::bit_cast<std::uintptr_t>(text.data()), text.size());
    } else {
      look.write(cell->value, content);
    }
    std::memcpy(reinterpret_cast<char*>(cell++) + sizeof(Value), &look.of_cell, sizeof look.of_cell);
  }
  row_.cells = {cells_.data(), cell};

  const std::uint64_t head = Words(block, block.heads_)[index];
  row_.number = static_cast<std::uint32_t>(head >> kNumberShift);
  row_.is_hidden = (head & kHiddenBit) != 0;
  row_.outline_level = static_cast<std::uint8_t>(head % kHiddenBit);
  row_.formulas = {};
  if (const std::uint64_t place = Words(block, block.formulas_)[index]; place != 0) {
    const char* at = block.bytes_.data() + place - 1;
    take_formulas(at, speller_, formulas_);
    row_.formulas = formulas_;
  }
  return row_;
}

}  // namespace xlsx
