#pragma once

#include <list>
#include <map>
#include <memory>

#include "ext/table/scan.h"

namespace xlsx {

/// All that a cursor has read.
struct CursorRead {
  std::unique_ptr<SharedRead> shared;
  /// One scan for each plan, by the plan's number. The sides of an OR take turns on one cursor.
  std::map<int, Scan> scans;

  void swap(CursorRead& other) noexcept {
    shared.swap(other.shared);
    scans.swap(other.scans);
  }
};

/// A trigger closes its cursors after each row, so a table's reads wait here for the next row of the same
/// statement. SQLite does not say when that statement ends, so they hold no file and no thread.
class ParkedReads {
 public:
  void park(CursorRead& read, const Connection::Turn& turn);
  /// Gives `read`, which is empty, the one that was parked under this plan, if it still holds.
  void resume(CursorRead& read, int plan_number, const Connection& connection);

 private:
  std::list<CursorRead> reads_;
  Connection::Turn turn_{};
};

}  // namespace xlsx
