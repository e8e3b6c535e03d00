#pragma once

#include <bitset>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/write/edit/package_edit.h"

namespace xlsx {

/// Empties the shared strings that no cell uses any longer, so that replaced text can't be dug out of the
/// file. They keep their places, so no other sheet has to change.
class StringSweep {
 public:
  explicit StringSweep(PackageEdit& package)
      : package_(package), memory_(package.resources(), "which shared strings are used") {}

  /// Of this old sheet's cells, only those stay that note_kept() is told of.
  void note_rewritten(const std::string& part);
  /// Takes the text of the cell's `v`.
  void note_kept(std::string_view index);
  void note_dropped() { has_dropped_ = true; }
  /// Does nothing unless a cell that used a string is gone. `sheet_parts` are those of all the old sheets.
  void sweep(const std::string& workbook_part, const std::vector<std::string>& sheet_parts);

 private:
  static constexpr std::size_t kPageSize = 1024;

  [[nodiscard]] bool is_used(std::uint64_t index) const;
  void mark_those_of(const std::string& sheet_part);
  void rewrite(const std::string& part);

  PackageEdit& package_;
  /// By entry_key.
  std::set<std::string> rewritten_;
  bool has_dropped_ = false;
  /// In pages, because a damaged cell may give any index.
  std::unordered_map<std::uint64_t, std::bitset<kPageSize>> used_;
  Reservation memory_;
};

}  // namespace xlsx
