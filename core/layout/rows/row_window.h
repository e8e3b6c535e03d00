#pragma once

#include <cstddef>
#include <deque>

#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/model/row.h"

namespace xlsx {

/// Whether a cell shows something of its own. The rules of layout look at no others.
inline bool is_filled(const Cell& cell) {
  if (cell.value.flags == 0) return !cell.value.is_blank();
  return !cell.value.has(Value::kCopied) &&
         !(cell.value.has(Value::kUntrimmed) && trim(cell.value.text()).empty());
}

/// Null if there is none.
inline const Cell* first_filled(const Row& row) {
  for (const Cell& cell : row.cells) {
    if (is_filled(cell)) return &cell;
  }
  return nullptr;
}

std::size_t count_filled(const Row& row);
/// The trimmed text of the first filled cell, which is what `skip_rows` and `stop_at` match.
std::string first_text(const Row& row);

/// Copies of rows, oldest first, which count against `max_memory`.
class RowQueue {
 public:
  explicit RowQueue(Resources& resources) : memory_(resources, "the rows around the header and the footer") {}

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] bool is_empty() const { return rows_.empty(); }
  [[nodiscard]] const Row& at(std::size_t index) const { return rows_[index].row(); }
  void push(const Row& row);
  void push_front(const Row& row);
  /// The row stays valid until the next pop.
  const Row& pop();

 private:
  std::deque<HeldRow> rows_;
  HeldRow popped_;
  Reservation memory_;
};

/// A stream of rows with a way to look ahead.
class RowWindow {
 public:
  RowWindow(const RowWindow&) = delete;
  RowWindow& operator=(const RowWindow&) = delete;
  virtual ~RowWindow() = default;

  /// The next row, valid until the next call of next() or peek(); null at the end.
  const Row* next() { return ahead_.is_empty() ? read() : &ahead_.pop(); }
  /// The row that is `count` rows after the next, valid until it is taken; null if there is none.
  const Row* peek(std::size_t count);
  /// The rows that have been looked at and not yet taken.
  [[nodiscard]] const RowQueue& ahead() const { return ahead_; }
  /// Makes a copy of `row` the next one.
  void put_back(const Row& row) { ahead_.push_front(row); }

 protected:
  explicit RowWindow(Resources& resources) : ahead_(resources) {}
  virtual const Row* read() = 0;

  RowQueue ahead_;
};

}  // namespace xlsx
