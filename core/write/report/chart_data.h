#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/write/edit/request.h"

namespace xlsx {

/// What a chart shows. It takes the rows of a sheet as they are written, and keeps them only if they are few.
class ChartData {
 public:
  struct Column {
    KindSet kinds;
    std::uint64_t filled = 0;
    /// How many values are numbers or durations.
    std::uint64_t amounts = 0;
    /// Of the numbers.
    double least = 0;
    double greatest = 0;
    /// All of its values, or none.
    std::vector<OwnedValue> values;
  };

  explicit ChartData(const ExportRequest& request);
  void add(const Value* row);

  [[nodiscard]] std::uint64_t row_count() const { return row_count_; }
  [[nodiscard]] const Column& column(std::size_t index) const { return columns_[index]; }
  /// The columns to draw. It is empty if all that could be drawn are blank, and throws if none has numbers.
  [[nodiscard]] std::vector<std::size_t> series() const;
  /// Whether the column of labels has only dates, which rise or fall throughout.
  [[nodiscard]] bool is_timeline() const { return rises_ != falls_ && has_only_dates_; }
  [[nodiscard]] bool is_monthly() const { return is_monthly_; }

 private:
  [[nodiscard]] bool is_numeric(std::size_t column) const;
  [[nodiscard]] std::vector<std::size_t> usual_series() const;
  void add_date(const Value& value);

  const ExportRequest& request_;
  std::vector<Column> columns_;
  std::uint64_t row_count_ = 0;
  std::size_t bytes_ = 0;
  std::int64_t last_date_ = 0;
  bool has_only_dates_ = true;
  bool rises_ = true;
  bool falls_ = true;
  bool is_monthly_ = true;
};

}  // namespace xlsx
