#include "core/source/block_packer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace xlsx {
namespace {

constexpr std::size_t kMostTextInABlock = 60 << 10;
/// The room to work in that needs no claim.
constexpr std::size_t kFreeText = 512 << 10;
constexpr std::size_t kFreeLanes = 512;

/// Gives a run its place among the numbers of a block, which so far take `size` bytes.
CellBlock::Run place_run(std::span<const std::uint64_t> words, std::size_t& size) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  // The first and the last mostly show already that doubles can't be shortened.
  if (!words.empty() && (words.front() - words.back() + (std::uint64_t{1} << 48U)) >> 49U != 0)
    return {0, static_cast<std::uint32_t>(std::exchange(size, size + kWord * words.size())), kWord};
  // As signed numbers, those around 0 lie close together.
  std::int64_t least = INT64_MAX;
  std::int64_t most = INT64_MIN;
  for (const std::uint64_t word : words) {
    least = std::min(least, static_cast<std::int64_t>(word));
    most = std::max(most, static_cast<std::int64_t>(word));
  }
  const std::uint64_t span = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
  const auto width = static_cast<std::uint8_t>((std::bit_width(span) + 7) / 8);
  return {static_cast<std::uint64_t>(least),
          static_cast<std::uint32_t>(std::exchange(size, size + width * words.size())), width};
}

/// It may write up to a word beyond the run, so runs must be written in their order.
void write_run(std::span<const std::uint64_t> words, CellBlock::Run run, char* numbers) {
  if (run.width == 0) return;
  char* out = numbers + run.start;
  if (run.least == 0 && run.width == sizeof words[0]) {
    std::memcpy(out, words.data(), words.size_bytes());
    return;
  }
  for (const std::uint64_t word : words) {
    const std::uint64_t distance = word - run.least;
    std::memcpy(std::exchange(out, out + run.width), &distance, sizeof distance);
  }
}

}  // namespace

std::uint8_t BlockPacker::Lane::change_look(const CellLook& look) {
  // A column in which every cell looks different would make a full search quadratic.
  constexpr std::size_t kLongestSearch = 8;
  const auto end = looks.begin() + static_cast<std::ptrdiff_t>(std::min(looks.size(), kLongestSearch));
  auto found = std::find(looks.begin(), end, look);
  if (found == end) found = looks.insert(looks.end(), look);
  last_look = look;
  return last_tag = static_cast<std::uint8_t>(found - looks.begin() + 1);
}

bool BlockPacker::is_full_for(const Row& row) const {
  // Each row takes a tag in each column, so a block of scattered cells ends early.
  constexpr std::size_t kMostTagsPerCell = 16;
  const std::size_t tags = row_count_ * std::max(lane_count_, row.cells.size());
  return row_count_ == CellBlock::kMostRows || text_size_ > kMostTextInABlock ||
         tags > kMostTagsPerCell * (cell_count_ + row.cells.size() + CellBlock::kMostRows);
}

[[gnu::noinline]] BlockPacker::Lane* BlockPacker::open_lane(std::uint16_t column) {
  if (lane_count_ == lanes_.size()) {
    if (lanes_.size() >= kFreeLanes && !claim_(sizeof(Lane))) return nullptr;
    lanes_.push_back(std::make_unique<Lane>());
  }
  Lane& lane = *lanes_[lane_count_++];
  lane.number = column;
  lane.count = 0;
  lane.looks.clear();
  // No cell has this look, because columns count from 1.
  lane.last_look = {};
  lane.tags.fill(0);
  return lane_of_[column] = &lane;
}

[[gnu::noinline]] bool BlockPacker::make_room_for_text(std::size_t size) {
  constexpr std::size_t kLeastText = 4 << 10;
  const std::size_t capacity = std::max({text_size_ + size, 2 * text_capacity_, kLeastText});
  if (capacity > kFreeText && !claim_(capacity - std::max(text_capacity_, kFreeText))) return false;
  Bytes larger = allocate_bytes(capacity);
  std::copy_n(text_.get(), text_size_, larger.get());
  text_ = std::move(larger);
  text_capacity_ = capacity;
  return true;
}

bool BlockPacker::add(const Row& row) {
  using Texts = CellBlock::Texts;
  if (is_full_for(row) && !seal()) return false;
  const std::size_t index = row_count_++;
  cell_count_ += row.cells.size();
  heads_[index] = std::uint64_t{row.number} << CellBlock::kNumberShift |
                  (row.is_hidden ? CellBlock::kHiddenBit : 0) | row.outline_level;
  // Returns where the bytes go, or null.
  const auto room_for = [this](std::size_t size) __attribute__((always_inline)) {
    return size <= text_capacity_ - text_size_ || make_room_for_text(size) ? text_.get() + text_size_
                                                                           : nullptr;
  };
  formulas_[index] = row.formulas.empty() ? 0 : text_size_ + 1;
  if (!row.formulas.empty()) {
    char* out = room_for(packed_size(row.formulas));
    if (out == nullptr) return false;
    put_formulas(out, row.formulas);
    text_size_ = static_cast<std::size_t>(out - text_.get());
  }

  if (!row.cells.empty() && lane_of_.size() <= row.cells.back().column)
    lane_of_.resize(row.cells.back().column + 1U);
  Lane* const* const lane_of = lane_of_.data();
  for (const Cell& cell : row.cells) {
    Lane* lane = lane_of[cell.column];
    if (lane == nullptr && (lane = open_lane(cell.column)) == nullptr) return false;
    const CellLook look = CellLook::of(cell);
    auto content = static_cast<std::uint64_t>(cell.value.integer);
    if (kKindsWithBytes.has(cell.value.kind)) {
      const std::string_view text = cell.value.text();
      char* const start = room_for(kLongestCount + text.size());
      if (start == nullptr) return false;
      content = std::uint64_t{text_size_} << Texts::kOffsetShift | std::min(text.size(), Texts::kLong);
      char* out = start;
      if (text.size() >= Texts::kLong) put_count(out, text.size());
      pack_bytes(out, text);
      text_size_ += static_cast<std::size_t>(out - start);
    }
    lane->contents[lane->count++] = content;
    lane->tags[index] = look == lane->last_look ? lane->last_tag : lane->change_look(look);
  }
  return true;
}

bool BlockPacker::count_bytes(std::size_t bytes) {
  // Equal cells take no room. Each counts as a byte all the same, so that a limit on memory is one on time
  // too.
  const std::uint64_t total = std::max(bytes_sealed_ += bytes, cells_sealed_);
  return claim_(total - std::exchange(packed_.bytes, total));
}

bool BlockPacker::seal() {
  const std::span lanes(lanes_.data(), std::exchange(lane_count_, 0));
  std::ranges::sort(lanes, {}, [](const std::unique_ptr<Lane>& lane) { return lane->number; });
  const std::size_t rows = std::exchange(row_count_, 0);
  cells_sealed_ += std::exchange(cell_count_, 0);
  CellBlock block;
  block.row_count_ = rows;
  block.text_size_ = std::exchange(text_size_, 0);

  std::size_t size = 0;
  std::size_t look_count = 0;
  block.heads_ = place_run({heads_.data(), rows}, size);
  block.formulas_ = place_run({formulas_.data(), rows}, size);
  block.columns_.reserve(lanes.size());
  for (const std::unique_ptr<Lane>& lane : lanes) {
    lane_of_[lane->number] = nullptr;
    const CellBlock::Run contents = place_run({lane->contents.data(), lane->count}, size);
    block.columns_.push_back({contents, static_cast<std::uint32_t>(size),
                              static_cast<std::uint32_t>(look_count), lane->number,
                              static_cast<std::uint8_t>(lane->looks.size()), lane->count < rows});
    if (block.columns_.back().are_tags_stored()) size += rows;
    look_count += lane->looks.size();
  }
  size += block.text_size_ + sizeof(std::uint64_t);
  const std::size_t bytes = packed_.store.growth_for(size) + 2 * sizeof block +
                            lanes.size() * sizeof(CellBlock::Column) + look_count * sizeof(CellLook);
  if (!count_bytes(bytes)) return false;

  char* const start = packed_.store.allocate(size);
  block.bytes_ = {start, size};
  char* const numbers = std::copy_n(text_.get(), block.text_size_, start);
  write_run({heads_.data(), rows}, block.heads_, numbers);
  write_run({formulas_.data(), rows}, block.formulas_, numbers);
  block.looks_.reserve(look_count);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = *lanes[i];
    const CellBlock::Column& column = block.columns_[i];
    write_run({lane.contents.data(), lane.count}, column.contents, numbers);
    if (column.are_tags_stored()) std::memcpy(numbers + column.first_tag, lane.tags.data(), rows);
    block.looks_.insert(block.looks_.end(), lane.looks.begin(), lane.looks.end());
  }
  std::fill_n(start + size - sizeof(std::uint64_t), sizeof(std::uint64_t), 0);
  packed_.blocks.push_back(std::move(block));
  return true;
}

bool BlockPacker::finish(CellBlocks& packed) {
  if (row_count_ > 0 && !seal()) return false;
  packed = std::move(packed_);
  return true;
}

}  // namespace xlsx
