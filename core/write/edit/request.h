#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/calendar.h"
#include "core/base/json.h"
#include "core/base/value.h"
#include "core/model/reading_options.h"
#include "core/write/edit/row_formula.h"

namespace xlsx {

/// What an export is asked to write, and where.
struct ExportRequest {
  enum class IfExists : std::uint8_t { kFail, kReplace, kAppend };
  enum class Total : std::uint8_t { kSum, kAverage, kCount, kMin, kMax };

  struct Column {
    std::string name;
    /// The number format that was asked for.
    std::optional<std::string> format{};
    /// A DECIMAL's scale, which its format shows.
    std::optional<int> scale{};

    /// The rest is for a report. Its values are those of a formula, or else of this column of the source.
    std::optional<RowFormula> formula{};
    std::size_t source = 0;
    /// The source's column that has the addresses of its links.
    std::optional<std::size_t> link_source{};
    std::optional<Total> total{};
    std::optional<double> width{};
  };

  /// Here and in a Highlight, columns count among `written`, from 0.
  struct Chart {
    enum class Is : std::uint8_t { kColumn, kBar, kLine, kPie, kScatter };

    Is is = Is::kColumn;
    std::size_t x = 0;
    /// None if they are to be chosen.
    std::vector<std::size_t> y{};
    std::optional<std::string> title{};
    bool is_stacked = false;
  };

  struct Highlight {
    enum class Is : std::uint8_t { kWhen, kBars, kScale };

    Is is = Is::kWhen;
    /// From left to right.
    std::vector<std::size_t> columns{};
    std::optional<RowFormula> when{};
    /// Colours are `RRGGBB`.
    std::optional<std::string> color{};
    std::optional<std::string> fill{};
    bool is_bold = false;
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
  /// It counts among `columns`, from 0.
  std::optional<std::size_t> split_by;
  /// For the results of formulas.
  Surroundings surroundings;

  /// The rest shapes a report: a sheet that is written whole, or a block in empty cells. This is the first
  /// key that asks for any of it.
  std::string shaping_key;
  /// The source's columns that it shows, and then its formulas.
  std::vector<Column> written;
  std::optional<std::string> title;
  /// Columns of `written`, the outermost first.
  std::vector<std::size_t> subtotals;
  std::vector<Highlight> highlights;
  std::optional<std::string> table;
  std::optional<Chart> chart;

  [[nodiscard]] bool has_totals() const {
    return std::ranges::any_of(written, [](const Column& column) { return column.total.has_value(); });
  }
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
