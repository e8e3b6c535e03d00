#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/layout/rows/grid.h"

namespace xlsx {

struct HeaderName {
  std::uint32_t column;
  std::string name;

  bool operator==(const HeaderName&) const = default;
};
/// From left to right. They differ from each other in any case, and a column without a label has none.
using HeaderNames = std::vector<HeaderName>;

/// Null if that column has no name.
const HeaderName* find_name(const HeaderNames& names, std::uint32_t column);

struct Header {
  /// Its rows, with those of units and the like; 0 if there is no header.
  std::uint32_t first_row = 0;
  std::uint32_t last_row = 0;
  HeaderNames names{};
  /// How the main row spells the columns by itself, marks and all: `Rail Plan_2` for `Import Rail Plan`.
  /// Definitions find their columns by these too, so none is the name of another column. Only HeaderMatcher
  /// reads them.
  HeaderNames spellings{};
  /// The nearest lone text above it; empty if there is none.
  std::string title{};
  /// Where the title stands, if it is just above the header, and else 0.
  std::uint32_t title_column = 0;

  [[nodiscard]] const HeaderName* find(std::uint32_t column) const { return find_name(names, column); }
  /// The same header over the columns of `area` alone.
  [[nodiscard]] Header within(const Area& area) const;
  bool operator==(const Header&) const = default;
};

/// Hands out names that differ, in any case, from each other and from those of the hidden columns.
class UniqueNames {
 public:
  UniqueNames();
  /// False if it is taken.
  bool claim(std::string_view name);
  /// `name`, or else the first free one of `name_2`, `name_3` and so on.
  std::string claim_like(const std::string& name);

 private:
  /// With the last number that was tried after each.
  std::unordered_map<std::string, std::size_t> taken_;
};

/// What becomes of raised footnote marks in a label. Invisible characters are always dropped.
enum class LabelMarks : std::uint8_t { kDropped, kRaisedKept };

/// A label can be spread over thousands of columns, so its length needs a bound.
inline constexpr std::size_t kLongestLabel = 1000;

using Labels = std::map<std::uint32_t, std::string>;
std::string label_of(const Value& cell, LabelMarks marks);
Labels labels_of(const Row& row, LabelMarks marks);
/// Those that no other repeats, in any case.
Labels unrepeated(Labels labels);
/// Numbers the labels that repeat. A label gives way to the same name of another column among `reserved`.
HeaderNames to_unique_names(const Labels& labels, const HeaderNames& reserved = {});

/// The labels of the row at `index` in the grid. A row of group names just above it tells repeated ones
/// apart, and gives the labels that are merged down into it.
Labels labels_with_groups(Grid& grid, std::size_t index, LabelMarks marks);

/// Header::spellings, from the labels of `row` with their raised marks. A blank row is null.
HeaderNames to_spellings(Labels labels, const Row* row);
inline HeaderNames spellings_of_row(Grid& grid, std::size_t index) {
  return to_spellings(labels_with_groups(grid, index, LabelMarks::kRaisedKept), grid.peek(index));
}

/// The labels of the rows from `first_row` to `last_row`, of which `rows` are the filled ones, joined
/// from the top down and spread over their merges.
Labels labels_of_span(Grid& grid, const std::vector<const Row*>& rows, std::uint32_t first_row,
                      std::uint32_t last_row, LabelMarks marks);

}  // namespace xlsx
