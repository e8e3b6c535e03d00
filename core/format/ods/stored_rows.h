#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/arena.h"
#include "core/base/open_list.h"
#include "core/model/row.h"

namespace xlsx::ods {

/// The style of a cell or a row that names none.
inline constexpr std::uint32_t kInheritedStyle = UINT32_MAX;

/// Equal cells side by side. A date is a kDate or a kTimestamp as it is spelled and a time is a kDuration,
/// until the style is applied.
struct CellRun {
  Value value;
  std::uint32_t style = kInheritedStyle;
  std::uint32_t column = 0;
  std::uint32_t count = 1;
  /// A position in StoredRows::formulas, from 1; 0 for none.
  std::uint32_t formula = 0;
};

/// Something that equal cells side by side have besides their value.
struct CellMark {
  enum class Is : std::uint8_t { kMerge, kArray, kLink, kComment };

  Is is = Is::kMerge;
  std::uint32_t column = 0;
  std::uint32_t count = 1;
  /// The size of a merge or an array.
  std::uint32_t rows = 1;
  std::uint32_t columns = 1;
  /// A link's address and label, or a comment and its author.
  std::string_view text{};
  std::string_view name{};
};

/// What the groups around a row say of it.
struct Nesting {
  std::uint8_t outline_level = 0;
  bool is_print_title = false;
};

/// Equal rows below one another. Its cells and marks start where those of the one before end.
struct RowRun {
  std::uint32_t count = 1;
  std::uint32_t style = kInheritedStyle;
  bool is_hidden = false;
  /// Nothing if the row was scanned, and so lies where expat stands.
  std::optional<Nesting> nesting{};
  std::size_t end_of_cells = 0;
  std::size_t end_of_marks = 0;
};

/// Rows as they are stored, with their repeats as counts.
struct StoredRows {
  std::vector<RowRun> rows;
  OpenList<CellRun> cells;
  std::vector<CellMark> marks;
  std::vector<std::string_view> formulas;
  Arena text;

  void clear();
  void end_row(RowRun row);
};

/// What decides a cell's value. An attribute that is absent has null data, and so has the text without a
/// paragraph.
struct CellFacts {
  std::string_view type;
  std::string_view number;
  std::string_view date;
  std::string_view time;
  std::string_view boolean;
  std::string_view string;
  std::string_view formula;
  /// LibreOffice's own word for the type, which tells errors from text.
  std::string_view extended_type;
  std::string_view text;
  std::uint16_t raised_size = 0;
};

/// It may point to the bytes that the facts point to.
Value stored_value(const CellFacts& facts);

/// A count of repeats, which is capped a little above any sheet's size. Nothing if it is no number.
std::optional<std::uint32_t> parse_count(std::string_view text);
/// The column after `count` cells, capped in the same way.
inline std::uint32_t advance(std::uint32_t place, std::uint32_t count) {
  return place + count > 2 * kLastRow ? 2 * kLastRow : place + count;
}

}  // namespace xlsx::ods
