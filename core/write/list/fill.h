#pragma once

#include <cstdint>
#include <optional>

#include "core/write/follow/follower.h"
#include "core/write/list/room.h"

namespace xlsx {

/// Writes rows among the cells of a sheet that was there before: into a list, or as a block.
class SheetFill {
 public:
  /// Finds the place.
  SheetFill(WorkbookEdit& book, const SheetEntry& sheet, ExportRequest request);
  SheetFill(const SheetFill&) = delete;
  SheetFill& operator=(const SheetFill&) = delete;
  ~SheetFill() = default;

  /// The rows of a list must be counted before any is written, because the formulas above it follow too.
  [[nodiscard]] bool is_list() const { return destination_.list.has_value(); }
  void aim(ExportRows& rows) const;
  /// Adds the list's change to `follower`.
  void plan(std::uint64_t row_count, Follower& follower);
  /// After the names have followed.
  void write(ExportRows& rows, Follower& follower, Edits& edits);
  /// Null unless the list is an Excel table.
  [[nodiscard]] const Node* table_root() const { return is_list() ? destination_.list->table_root : nullptr; }

 private:
  void resize_owner(const List& list, const Room& room);
  void repeat_merges(const List& list, const Room& room);
  void refuse_obstacles(const List& list, const Room& room);
  void tell_doubts(const List& list, const Room& room) const;

  ExportRequest request_;
  SheetEdit edit_;
  FillSite site_;
  Destination destination_;
  std::optional<Room> room_;
};

}  // namespace xlsx
