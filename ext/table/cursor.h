#pragma once

#include <span>

#include "ext/host/values.h"
#include "ext/table/parked_reads.h"

namespace xlsx {

/// A correlated subquery gets a new cursor for each outer row. SQLite opens the new one before it
/// closes the old, so the old hands over what it has read.
class Cursor : public sqlite3_vtab_cursor {
 public:
  explicit Cursor(Table& table);
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  ~Cursor();

  void filter(int plan_number, const char* plan_text, std::span<sqlite3_value*> values);
  void next() { is_at_end_ = !stream_->next(); }
  [[nodiscard]] bool is_at_end() const { return is_at_end_; }
  [[nodiscard]] std::int64_t rowid() const { return stream_->rowid(); }

  [[gnu::always_inline]] void column(sqlite3_context* context, std::size_t index) const {
    if (index < argument_count_) return argument(context, index);
    set_result(context, values_[index - argument_count_]);
  }

 private:
  void park() noexcept;
  void argument(sqlite3_context* context, std::size_t index) const;

  const Value* values_ = nullptr;
  std::size_t argument_count_;
  RowStream* stream_ = nullptr;
  bool is_at_end_ = true;
  Table& table_;
  Scan* scan_ = nullptr;
  CursorRead read_;
};

}  // namespace xlsx
