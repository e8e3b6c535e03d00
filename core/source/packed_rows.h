#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/arena.h"
#include "core/model/row.h"

namespace xlsx {

/// Rows in a compact form, which takes about 6 bytes for a number and 2 more than its length for a text.
class PackedRows {
  /// What a cell usually has in common with the one above it, and so is stored only when it changes.
  /// These are the words of a Cell that follow its number, without its size and kind.
  struct Look {
    std::uint64_t flags_and_extra = 0;
    std::uint64_t style_column_and_formula = 0;

    bool operator==(const Look&) const = default;
  };
  struct Chunk {
    Bytes bytes;
    std::size_t used = 0;
  };

 public:
  /// How much memory must be added with grow() before the row fits; usually 0.
  [[nodiscard]] std::size_t growth_for(const Row& row) const;
  void grow(std::size_t bytes);
  /// The row must fit.
  void add(const Row& row);
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::uint32_t last_number() const { return last_number_; }

  /// Gives the rows back in order. They must not change while it reads.
  class Reader {
   public:
    /// `speller` stands in for that of the workbook which the rows came from.
    explicit Reader(const PackedRows& rows, const FormulaSpeller* speller = nullptr);
    /// Valid until the next call. Null at the end.
    const Row* next();

   private:
    const PackedRows& rows_;
    const FormulaSpeller* speller_;
    std::size_t next_chunk_ = 0;
    const char* at_ = nullptr;
    const char* end_ = nullptr;
    std::vector<Look> looks_;
    std::vector<Cell> cells_;
    std::vector<Formula> formulas_;
    Row row_;
  };

 private:
  std::vector<Chunk> chunks_;
  std::size_t last_capacity_ = 0;
  std::size_t bytes_ = 0;
  std::uint32_t last_number_ = 0;
  /// By column.
  std::vector<Look> looks_;
};

}  // namespace xlsx
