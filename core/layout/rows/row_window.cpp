#include "core/layout/rows/row_window.h"

#include <algorithm>

namespace xlsx {

std::size_t count_filled(const Row& row) {
  return static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), is_filled));
}

std::string first_text(const Row& row) {
  const Cell* cell = first_filled(row);
  return cell != nullptr ? std::string(trim(plain_text(cell->value))) : "";
}

void RowQueue::push(const Row& row) {
  memory_.add(row.bytes());
  rows_.emplace_back(row);
}

void RowQueue::push_front(const Row& row) {
  memory_.add(row.bytes());
  rows_.emplace_front(row);
}

const Row& RowQueue::pop() {
  popped_ = std::move(rows_.front());
  rows_.pop_front();
  memory_.remove(popped_.row().bytes());
  return popped_.row();
}

const Row* RowWindow::peek(std::size_t count) {
  while (ahead_.size() <= count) {
    const Row* row = read();
    if (row == nullptr) return nullptr;
    ahead_.push(*row);
  }
  return &ahead_.at(count);
}

}  // namespace xlsx
