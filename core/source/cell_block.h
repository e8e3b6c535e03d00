#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "core/model/row.h"
#include "core/source/packed_bytes.h"

namespace xlsx {

/// All of a cell but its content: kind, flags, style, column and formula. It is moved and compared as two
/// words, which takes half the time of handling its fields.
struct CellLook {
  /// What follows the number in a Value. The size of a text is left out.
  std::uint64_t of_value = 0;
  /// What follows the value in a Cell.
  std::uint64_t of_cell = 0;

  static CellLook of(const Cell& cell) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 3>>(cell);
    return {kKindsWithBytes.has(cell.value.kind) ? words[1] >> 32U << 32U : words[1], words[2]};
  }
  /// A cell of this look, with no content.
  [[nodiscard]] Cell to_cell() const {
    return std::bit_cast<Cell>(std::array<std::uint64_t, 3>{0, of_value, of_cell});
  }
  [[nodiscard]] bool has_bytes() const {
    return kKindsWithBytes.has(static_cast<Kind>(static_cast<std::uint8_t>(of_value >> 32U)));
  }
  /// Makes `value` one of this look. The content of a text is its address here.
  void write(Value& value, std::uint64_t content, std::size_t size = 0) const {
    const std::uint64_t rest = of_value | size;
    std::memcpy(reinterpret_cast<char*>(&value), &content, sizeof content);
    std::memcpy(reinterpret_cast<char*>(&value) + sizeof content, &rest, sizeof rest);
  }

  bool operator==(const CellLook&) const = default;
};
static_assert(std::endian::native == std::endian::little && offsetof(Value, size) == 8 &&
              offsetof(Value, kind) == 12 && offsetof(Cell, style) == 16);

/// Some rows of a sheet, stored by column, so that a read can pass over a column or judge all its cells at
/// once. BlockPacker makes it, and it never changes. It borrows its bytes.
class CellBlock {
 public:
  /// So that a byte can tell the look of each cell, and leave 0 for no cell.
  static constexpr std::size_t kMostRows = 255;

  /// Words that are stored as their distances from the least, in as few bytes as the greatest needs.
  struct Run {
    std::uint64_t least = 0;
    /// Where they start in the block's numbers.
    std::uint32_t start = 0;
    std::uint8_t width = 0;
  };
  struct Column {
    /// The content of each cell that there is: its number, or where its text lies.
    Run contents;
    /// Where its tags start. A row's tag is the position of its cell's look from 1, or 0 for no cell.
    std::uint32_t first_tag = 0;
    std::uint32_t first_look = 0;
    std::uint16_t number = 0;
    std::uint8_t look_count = 0;
    /// Whether some row has no cell here.
    bool has_gaps = false;

    /// Otherwise they are all the same.
    [[nodiscard]] bool are_tags_stored() const { return look_count > (has_gaps ? 0 : 1); }
  };

  /// Reads the words of a run, in any order.
  class Words {
   public:
    Words(const CellBlock& block, const Run& run)
        : start_(block.numbers() + run.start),
          width_(run.width),
          mask_(run.width == 0 ? 0 : ~std::uint64_t{0} >> (64U - 8U * run.width)),
          least_(run.least) {}

    [[nodiscard]] std::uint64_t operator[](std::size_t index) const {
      std::uint64_t word = 0;
      std::memcpy(&word, start_ + index * width_, sizeof word);
      return (word & mask_) + least_;
    }

   private:
    const char* start_;
    std::size_t width_;
    std::uint64_t mask_;
    std::uint64_t least_;
  };

  /// Gives the text of a cell whose look has bytes, by its content. That is its offset, and then a byte for
  /// its size. A long text starts with its size.
  struct Texts {
    static constexpr unsigned kOffsetShift = 8;
    static constexpr std::size_t kLong = 0xFF;

    [[nodiscard]] std::string_view operator[](std::uint64_t content) const {
      const char* at = start + (content >> kOffsetShift);
      std::size_t size = content & kLong;
      if (size == kLong) [[unlikely]]
        size = take_count(at);
      return {at, size};
    }

    const char* start;
  };

  /// Reads the tags of a column.
  class Tags {
   public:
    Tags(const CellBlock& block, const Column& column)
        : start_(column.are_tags_stored() ? block.numbers() + column.first_tag
                                          : &kOnlyTags[column.look_count]),
          mask_(column.are_tags_stored() ? SIZE_MAX : 0) {}

    [[nodiscard]] std::size_t operator[](std::size_t row) const {
      return static_cast<std::uint8_t>(start_[row & mask_]);
    }

   private:
    static constexpr std::array<char, 2> kOnlyTags{0, 1};

    const char* start_;
    std::size_t mask_;
  };

  /// Goes down one column.
  struct Cursor {
    Cursor(const CellBlock& block, const Column& column)
        : tags(block, column), contents(block, column.contents) {}

    /// Passes over the rows from `first` to before `end`.
    void skip(std::size_t first, std::size_t end) {
      for (std::size_t row = first; row < end; ++row) taken += tags[row] != 0 ? 1U : 0U;
    }

    Tags tags;
    Words contents;
    /// How many cells lie above the next row.
    std::size_t taken = 0;
  };

  [[nodiscard]] std::size_t row_count() const { return row_count_; }
  [[nodiscard]] std::uint32_t number_of(std::size_t row) const {
    return static_cast<std::uint32_t>(Words(*this, heads_)[row] >> kNumberShift);
  }
  [[nodiscard]] std::uint32_t last_number() const { return number_of(row_count_ - 1); }
  /// From left to right.
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] std::span<const CellLook> looks_of(const Column& column) const {
    return {looks_.data() + column.first_look, column.look_count};
  }
  [[nodiscard]] Texts texts() const { return {bytes_.data()}; }

  /// Has the processor fetch a block bit by bit while the one before it is read. It can't foresee reads that
  /// go down many columns.
  class Prefetcher {
   public:
    Prefetcher() = default;
    /// All of `block` is fetched in so many steps.
    Prefetcher(const CellBlock& block, std::size_t steps)
        : rest_(block.bytes_), step_(std::min(rest_.size() / steps / kLine + 1, kMostLines) * kLine) {}

    void step() {
      const std::size_t size = std::min(step_, rest_.size());
      for (std::size_t at = 0; at < size; at += kLine) __builtin_prefetch(rest_.data() + at, 0, 2);
      rest_.remove_prefix(size);
    }

   private:
    static constexpr std::size_t kLine = 64;
    static constexpr std::size_t kMostLines = 32;

    std::string_view rest_;
    std::size_t step_ = 0;
  };

  /// Makes rows of a block's cells again, from the top down.
  class Reader {
   public:
    /// `speller` stands in for that of the workbook which the rows came from.
    explicit Reader(const FormulaSpeller* speller) : speller_(speller) {}

    /// Valid until the next call. Within one block, `index` must grow from call to call.
    const Row& row(const CellBlock& block, std::size_t index);

   private:
    struct Lane {
      Cursor cursor;
      const CellLook* looks;
    };

    void enter(const CellBlock& block);

    const FormulaSpeller* speller_;
    const CellBlock* block_ = nullptr;
    std::size_t next_index_ = 0;
    std::vector<Lane> lanes_;
    std::vector<Cell> cells_;
    std::vector<Formula> formulas_;
    Row row_;
  };

 private:
  friend class BlockPacker;

  [[nodiscard]] const char* numbers() const { return bytes_.data() + text_size_; }

  /// A row's head has its outline level in the lowest bits, then whether it is hidden, and then its number.
  static constexpr std::uint64_t kHiddenBit = Row::kDeepestLevel + 1;
  static constexpr unsigned kNumberShift = 4;

  /// The texts and formulas row by row, then the runs, and then room to read a whole word at their end.
  std::string_view bytes_;
  std::size_t text_size_ = 0;
  std::size_t row_count_ = 0;
  Run heads_;
  /// For each row, where its formulas lie from 1, or 0.
  Run formulas_;
  std::vector<Column> columns_;
  std::vector<CellLook> looks_;
};

}  // namespace xlsx
