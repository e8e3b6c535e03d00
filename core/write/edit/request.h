#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/calendar.h"
#include "core/base/json.h"
#include "core/base/value.h"

namespace xlsx {

/// What an export is asked to write, and where.
struct ExportRequest {
  enum class IfExists : std::uint8_t { kFail, kReplace, kAppend };
  enum class Chart : std::uint8_t { kColumn, kBar, kLine, kPie, kScatter };

  struct Column {
    std::string name;
    /// The number format that was asked for.
    std::optional<std::string> format{};
    /// A DECIMAL's scale, which its format shows.
    std::optional<int> scale{};
  };

  /// An entry of `values`. It has a formula if that is not empty, and else a value.
  struct CellValue {
    std::string key;
    Json value;
    std::string formula{};
  };

  struct Mark {
    std::optional<std::string> sheet;
    std::string address;
    std::string note;
    /// `RRGGBB`
    std::string color;
  };

  /// None if only `values` or `marks` are to be written.
  std::vector<Column> columns;
  std::vector<CellValue> values;
  std::vector<Mark> marks;
  /// As the user gave it.
  std::optional<std::string> sheet;
  /// The name of the source, which may not be legal for a sheet.
  std::string default_sheet = "Sheet1";
  std::optional<std::string> range;
  IfExists if_exists = IfExists::kFail;
  bool has_header = true;
  bool is_plain = false;
  std::optional<std::string> title;
  /// These two count among the columns, from 0.
  std::vector<std::size_t> totals;
  std::optional<std::size_t> split_by;
  std::optional<Chart> chart;
};

/// The rows of an export, with only values that a cell can hold: blank, boolean, integer, real, decimal,
/// valid text, and dates, times, timestamps and durations that have a serial.
class ExportRows {
 public:
  virtual ~ExportRows() = default;

  /// Called once, before the first row.
  virtual void begin(DateSystem /*system*/) {}
  /// One value for each column, valid until the next call. Null at the end, after which it is not called
  /// again.
  virtual const Value* next() = 0;
  /// The sheet and row that the next values go to, where that is known, so that a problem can name its cell.
  virtual void aim_at(const std::string& /*sheet*/, std::uint32_t /*first_row*/,
                      const std::vector<std::uint32_t>& /*columns*/) {}
};

}  // namespace xlsx
