#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace xlsx {

/// A list for a scanner's inner loop. Unlike a vector it does not clear an item that is about to be set, and
/// it may be filled through a pointer as far as it has room.
template <typename Item>
class OpenList {
 public:
  OpenList() = default;
  OpenList(const OpenList&) = delete;
  OpenList& operator=(const OpenList&) = delete;
  ~OpenList() = default;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - items_.data()); }
  [[nodiscard]] bool empty() const { return end_ == items_.data(); }
  [[nodiscard]] Item* begin() { return items_.data(); }
  [[nodiscard]] Item* end() { return end_; }
  [[nodiscard]] std::span<const Item> all() const { return {items_.data(), size()}; }
  [[nodiscard]] Item& operator[](std::size_t index) { return items_[index]; }
  [[nodiscard]] Item& back() { return end_[-1]; }

  [[gnu::always_inline]] void make_room(std::size_t count) {
    if (static_cast<std::size_t>(limit_ - end_) < count) grow(count);
  }
  /// The new item holds anything.
  [[gnu::always_inline]] Item& append() {
    if (end_ == limit_) grow(1);
    return *end_++;
  }
  void push_back(const Item& item) { append() = item; }
  void pop_back() { --end_; }
  void clear() { end_ = items_.data(); }
  void end_at(Item* end) { end_ = end; }

 private:
  [[gnu::noinline]] void grow(std::size_t count) {
    const std::size_t used = size();
    items_.resize(used + used / 4 + count);
    end_ = items_.data() + used;
    limit_ = items_.data() + items_.size();
  }

  std::vector<Item> items_;
  Item* end_ = nullptr;
  Item* limit_ = nullptr;
};

}  // namespace xlsx
