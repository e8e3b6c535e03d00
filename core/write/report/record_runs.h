#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace xlsx {

/// The first and last row of each stretch of records between subtotals. It keeps only as many as a chart or a
/// conditional format could refer to.
class RecordRuns {
 public:
  static constexpr std::size_t kMostKept = 8000;

  void add(std::uint32_t row) {
    if (row != last_row_ + 1 || runs_.empty()) {
      is_whole_ = is_whole_ && runs_.size() < kMostKept;
      if (is_whole_) runs_.emplace_back(row, row);
    }
    runs_.back().second = last_row_ = row;
  }

  /// Unless it is_whole(), the last of them takes in all later records and subtotals.
  [[nodiscard]] const std::vector<std::pair<std::uint32_t, std::uint32_t>>& runs() const { return runs_; }
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  std::vector<std::pair<std::uint32_t, std::uint32_t>> runs_;
  std::uint32_t last_row_ = 0;
  bool is_whole_ = true;
};

}  // namespace xlsx
