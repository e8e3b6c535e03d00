#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/numfmt/format_code.h"
#include "core/write/edit/cell_styles.h"

namespace xlsx {

/// The most that a column of text is given.
inline constexpr double kWidestColumn = 60;

/// The height in points of a row that shows all of a text, wrapped in a column of that width. It errs on the
/// tall side. 0 if one line holds it.
unsigned wrapped_height(std::string_view text, double width);

/// Learns how wide a column must be, and how its values are aligned. Widths count digits of the workbook's
/// font.
class ColumnFit {
 public:
  ColumnFit(const ExportRequest::Column& column, DateSystem system) : column_(column), system_(system) {}

  void add(const Value& value);
  /// A bold cell of the totals row.
  void add_total(const Value& value);
  /// A bold name and its filter button.
  void add_header();
  /// Leaves room for larger numbers than those that were seen.
  void expect_more();

  [[nodiscard]] double width() const;
  [[nodiscard]] bool cuts_header() const;
  /// How Excel aligns most of the values: `left`, `center` or `right`.
  [[nodiscard]] std::string_view alignment() const;

 private:
  double width_of(const Value& value);

  const ExportRequest::Column& column_;
  DateSystem system_;
  std::array<std::optional<FormatCode>, kLookCount> formats_;
  /// Text that does not fit is cut off, but a number shows as `####`.
  double text_width_ = 0;
  double number_width_ = 0;
  KindCounts kinds_;
  std::uint64_t count_ = 0;
};

}  // namespace xlsx
