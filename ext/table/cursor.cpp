#include "ext/table/cursor.h"

#include <memory>
#include <new>
#include <utility>

namespace xlsx {

Cursor::Cursor(Table& table)
    : sqlite3_vtab_cursor(), argument_count_(table.arguments().size()), table_(table) {
  table.unused_cursor = this;
}

Cursor::~Cursor() {
  Cursor* heir = std::exchange(table_.unused_cursor, nullptr);
  if (heir == nullptr || heir == this) {
    park();
  } else {
    heir->read_.swap(read_);
  }
}

void Cursor::park() noexcept {
  // What the other tables list may change from one row of a statement to the next.
  if (!read_.shared || !table_.is_direct_only()) return;
  try {
    const auto turn = table_.connection().turn();
    if (!turn) return;
    if (!table_.parked_) table_.parked_ = std::make_shared<ParkedReads>();
    table_.parked_->park(read_, *turn);
  } catch (const std::bad_alloc&) {
    return;  // The next cursor reads the source again.
  }
}

void Cursor::filter(int plan_number, const char* plan_text, std::span<sqlite3_value*> values) {
  is_at_end_ = true;
  table_.unused_cursor = nullptr;
  if (!read_.shared && table_.parked_) table_.parked_->resume(read_, plan_number, table_.connection());
  if (!read_.shared) read_.shared = std::make_unique<SharedRead>(table_);
  scan_ = &read_.scans.try_emplace(plan_number, table_, *read_.shared, plan_number, plan_text).first->second;
  stream_ = scan_->start(values);
  if (stream_ == nullptr) return;
  values_ = stream_->values().data();
  next();
}

[[gnu::noinline]] void Cursor::argument(sqlite3_context* context, std::size_t index) const {
  set_result(context, scan_->argument(index));
}

}  // namespace xlsx
