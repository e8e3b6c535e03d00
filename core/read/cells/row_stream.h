#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/value.h"

namespace xlsx {

/// The columns that a statement looks at, by their position in a stream.
class UsedColumns {
 public:
  UsedColumns() = default;
  /// Each bit of `bits` stands for one column, and the bit at `last` for all columns from there on.
  UsedColumns(std::uint64_t bits, std::size_t last) : bits_(bits), last_(last) {}

  [[nodiscard]] bool has(std::size_t column) const {
    return (bits_ >> (column < last_ ? column : last_) & 1U) != 0;
  }

 private:
  std::uint64_t bits_ = 1;
  std::size_t last_ = 0;
};

/// Rows, one at a time. A column that is not used may be left blank.
class RowStream {
 public:
  RowStream() = default;
  RowStream(const RowStream&) = delete;
  RowStream& operator=(const RowStream&) = delete;
  virtual ~RowStream() = default;

  /// Moves to the next row. False at the end, by when every file is closed.
  virtual bool next() = 0;

  /// The vector never changes its size or place. The values' bytes last until next() is called.
  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  [[nodiscard]] std::int64_t rowid() const { return rowid_; }

 protected:
  std::vector<Value> values_;
  std::int64_t rowid_ = 0;
};

/// NULL for empty text.
inline Value text_or_blank(std::string_view text) { return text.empty() ? Value() : Value::of_text(text); }

}  // namespace xlsx
