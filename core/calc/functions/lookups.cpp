#include <algorithm>
#include <array>

#include "core/calc/comparison.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/key_index.h"
#include "core/calc/functions/regular_expressions.h"
#include "core/calc/functions/wildcards.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {
namespace lookups {
namespace {

// A line is a grid of one row or one column.

using Position = std::optional<std::size_t>;

bool is_line(const Grid& grid) { return grid.rows() == 1 || grid.columns() == 1; }

Grid stretch(const Grid& line, std::size_t start, std::size_t size) {
  return line.columns() == 1 ? line.part(start, 0, size, 1) : line.part(0, start, 1, size);
}

/// All values after so many repeat the last of them.
std::size_t distinct_size(const Grid& line) {
  if (line.columns() == 1) return line.distinct_rows();
  return line.is_reference() ? std::min(line.size(), line.cells().columns_of(line.range().area).size() + 1)
                             : line.size();
}

/// How many cells have their results before the first that has none.
std::size_t ready_size(Context& context, const Grid& line) {
  if (!line.is_reference()) return line.size();
  const Area& area = line.range().area;
  const auto is_open = [&](FormulaId id) { return !context.book().formula(id).has_result(); };
  for (std::size_t before = 0; CellColumn & column : line.cells().columns_of(area)) {
    if (const Slot* open = column.find_open(area.top, area.bottom, is_open))
      return before + open->row - area.top;
    ++before;
  }
  return line.size();
}

Scalar value_at(Context& context, const Grid& grid, std::size_t row, std::size_t column) {
  return grid.is_reference() ? context.read(grid.range().sheet, grid.part(row, column, 1, 1).range().corner())
                             : grid.at(row, column);
}

/// For values of one type.
int order_of(const Scalar& a, const Scalar& b) {
  if (a.is_text()) return compare_texts(a.text(), b.text());
  return a.number < b.number ? -1 : static_cast<int>(a.number > b.number);
}

enum class From : std::uint8_t { kStart, kEnd };

template <typename Test>
Position scan(Context& context, const Grid& line, From from, const Test& test) {
  const std::size_t size = distinct_size(line);
  for (std::size_t i = 0; i < size; ++i) {
    context.tick();
    const std::size_t position = from == From::kStart ? i : size - 1 - i;
    if (test(line.at(position))) return from == From::kEnd && i == 0 ? line.size() - 1 : position;
  }
  return std::nullopt;
}

/// Runs `search` on the part of the line that is ready, so that a match needs no cell beyond it.
template <typename Search>
Position search_lazily(Context& context, const Grid& line, From from, const Search& search) {
  if (from == From::kEnd) return search(context.settled(line));
  const std::size_t ready = ready_size(context, line);
  const Position found = ready > 0 ? search(stretch(line, 0, ready)) : std::nullopt;
  // It asks for more cells each time, so that a long line stops the formula only a few times.
  if (!found && ready < line.size())
    context.settled(stretch(line, ready, std::min(line.size() - ready, ready / 16 + 1)));
  return found;
}

Position find_equal(Context& context, const Grid& line, const Scalar& wanted, From from) {
  return search_lazily(context, line, from, [&](const Grid& part) -> Position {
    const auto rows =
        wanted.is_blank() ? std::nullopt : indexed_rows(context, part, wanted, Keys::kAsTheyAre);
    if (!rows)
      return scan(context, part, from, [&](const Scalar& value) { return is_same_key(value, wanted); });
    if (rows->empty()) return std::nullopt;
    return (from == From::kStart ? rows->front() : rows->back()) - part.range().area.top;
  });
}

template <typename Pattern>
Position find_fitting(Context& context, const Grid& line, const Pattern& fits, From from) {
  return search_lazily(context, line, from, [&](const Grid& part) {
    return scan(context, part, from,
                [&](const Scalar& value) { return value.is_text() && fits(value.text()); });
  });
}

Position find_with_wildcards(Context& context, const Grid& line, const Scalar& wanted, From from) {
  if (!wanted.is_text() || !Wildcards::are_in(wanted.text())) return find_equal(context, line, wanted, from);
  const Wildcards pattern(wanted.text());
  return find_fitting(
      context, line, [&](std::string_view text) { return pattern.matches(text); }, from);
}

Position find_expression(Context& context, const Grid& line, const Scalar& wanted, From from) {
  const RegularExpression expression(context, context.text(wanted), false);
  const auto fits = [&](const Scalar& value) {
    return !value.is_blank() && !value.is_error() && expression.is_in(context.text(value));
  };
  const Position found = scan(context, context.settled(line), from, fits);
  if (found && !line.at(*found).is_text())
    throw Declined{"looks up a regular expression among values that are not text"};
  return found;
}

/// Excel's binary search, step for step, because its result on unsorted values depends on the steps. From the
/// middle, it moves on to the next value of the wanted type. From an equal value, it moves on to the last of
/// its run.
Position find_at_most(Context& context, const Grid& line, const Scalar& wanted) {
  const std::size_t distinct = distinct_size(line);
  const bool is_ready = ready_size(context, line) == line.size();
  const auto at = [&](std::size_t position) {
    context.tick();
    return is_ready ? line.at(position) : context.settled(stretch(line, position, 1)).at(0);
  };
  Position found;
  for (std::size_t low = 0, end = line.size(); low < end;) {
    const std::size_t middle = (low + end - 1) / 2;
    const std::size_t limit = std::min(end, std::max(distinct, middle + 1));
    std::size_t probe = middle;
    while (probe < limit && at(probe).type != wanted.type) ++probe;
    const int order = probe < limit ? order_of(at(probe), wanted) : 1;
    if (order > 0) {
      end = probe < limit && probe + 1 < end ? probe : middle;
    } else if (order < 0) {
      found = probe;
      low = probe + 1;
    } else {
      while (probe + 1 < end && is_same_key(at(probe + 1), wanted)) ++probe;
      return probe;
    }
  }
  return found;
}

/// In values that descend, Excel goes from the start until it meets one that is not greater.
Position find_at_least(Context& context, const Grid& line, const Scalar& wanted) {
  Position found;
  const std::size_t size = distinct_size(context.settled(line));
  for (std::size_t position = 0; position < size; ++position) {
    context.tick();
    const Scalar value = line.at(position);
    if (value.type != wanted.type) continue;
    const int order = order_of(value, wanted);
    if (order >= 0) found = position;
    if (order <= 0) break;
  }
  return found;
}

/// As MATCH searches, whose third argument is `kind`.
Position find(Context& context, const Grid& line, Scalar wanted, double kind) {
  constexpr std::size_t kMostCharacters = 255;
  if (wanted.is_blank()) wanted = 0.0;
  require(wanted.size <= kMostCharacters || count_characters(wanted.text()) <= kMostCharacters,
          ErrorCode::kValue);
  if (kind == 0) return find_with_wildcards(context, line, wanted, From::kStart);
  return kind > 0 ? find_at_most(context, line, wanted) : find_at_least(context, line, wanted);
}

Scalar counted_from_one(Position position) {
  return position ? Scalar(static_cast<double>(*position + 1)) : Scalar(ErrorCode::kNotAvailable);
}

/// One number or boolean serves as a table, but text does not.
Grid table_of(Context& context, const Operand& table) {
  require(!Context::unless_error(table.scalar).is_text() && table.ranges.size() <= 1, ErrorCode::kValue);
  return context.grid_of(table);
}

Scalar match(Context& context, Scalar wanted, const Operand& values, Optional<double, 1> kind) {
  const Grid line = table_of(context, values);
  return counted_from_one(is_line(line) ? find(context, line, wanted, kind) : std::nullopt);
}

template <bool kIsVertical>
Scalar look_up_in_table(Context& context, Scalar wanted, const Operand& values, Whole number,
                        Optional<bool, true> is_sorted) {
  const Grid table = table_of(context, values);
  const Position found =
      find(context, kIsVertical ? table.column(0) : table.row(0), wanted, is_sorted ? 1 : 0);
  if (!found) return ErrorCode::kNotAvailable;
  if (number < 1) return ErrorCode::kValue;
  const auto across = static_cast<std::size_t>(number - 1);
  if (across >= (kIsVertical ? table.columns() : table.rows())) return ErrorCode::kReference;
  return kIsVertical ? value_at(context, table, *found, across) : value_at(context, table, across, *found);
}

Scalar look_up(Context& context, Scalar wanted, const LazyMatrix& table,
               const std::optional<LazyMatrix>& results) {
  const bool is_wide = table.columns() > table.rows();
  const Grid line = results   ? Grid(*results)
                    : is_wide ? table.row(table.rows() - 1)
                              : table.column(table.columns() - 1);
  const Position found = find(context, is_wide ? table.row(0) : table.column(0), wanted, 1);
  if (!found || !is_line(line)) return ErrorCode::kNotAvailable;
  if (*found >= line.size()) {
    if (!line.is_reference()) return ErrorCode::kNotAvailable;
    throw Declined{"calls LOOKUP with fewer results than values"};
  }
  return value_at(context, stretch(line, *found, 1), 0, 0);
}

/// As SORT orders values: numbers, texts, booleans, errors and then blanks.
int order_across_types(const Scalar& a, const Scalar& b) {
  if (a.type == b.type) return order_of(a, b);
  return b.is_blank() || (!a.is_blank() && a.type < b.type) ? -1 : 1;
}

/// The value next to `wanted`: above it if `side` is 1, and below it if -1.
Position find_nearest(Context& context, const Grid& line, const Scalar& wanted, int side, From from) {
  std::optional<Scalar> best;
  scan(context, line, from, [&](const Scalar& value) {
    if (order_across_types(value, wanted) * side > 0 &&
        (!best || order_across_types(value, *best) * side < 0))
      best = value;
    return false;
  });
  return best ? find_equal(context, line, *best, from) : std::nullopt;
}

Position bisect(Context& context, const Grid& line, const Scalar& wanted, int side, bool descends) {
  // It counts from the least value. Blanks at the end of a descending line are not its greatest.
  std::size_t size = line.size();
  if (descends) {
    size = distinct_size(line);
    while (size > 1 && line.at(size - 1).is_blank()) --size;
  }
  const auto place = [&](std::size_t rank) { return descends ? size - 1 - rank : rank; };
  std::size_t low = 0;
  for (std::size_t end = size; low < end;) {
    context.tick();
    const std::size_t middle = (low + end - 1) / 2;
    if (order_across_types(line.at(place(middle)), wanted) < 0) {
      low = middle + 1;
    } else {
      end = middle;
    }
  }
  if (low < size && (side > 0 || is_same_key(line.at(place(low)), wanted))) return place(low);
  return side < 0 && low > 0 ? Position(place(low - 1)) : std::nullopt;
}

/// As XMATCH searches.
Position find_by_modes(Context& context, const Grid& line, const Scalar& wanted, Whole match_mode,
                       Whole search_mode) {
  constexpr Whole kWildcards = 2;
  constexpr Whole kRegularExpression = 3;
  const bool is_binary = std::abs(search_mode) == 2;
  require(is_line(line) && (is_binary || std::abs(search_mode) == 1), ErrorCode::kValue);
  require(match_mode >= -1 && match_mode <= (is_binary ? 1 : kRegularExpression), ErrorCode::kValue);
  const From from = search_mode > 0 ? From::kStart : From::kEnd;
  if (match_mode == kWildcards) return find_with_wildcards(context, line, wanted, from);
  if (match_mode == kRegularExpression) return find_expression(context, line, wanted, from);
  const auto side = static_cast<int>(match_mode);
  Position found = is_binary ? bisect(context, context.settled(line), wanted, side, search_mode < 0)
                             : find_equal(context, line, wanted, from);
  if (side == 0) return found;
  if (!found && !is_binary) found = find_nearest(context, line, wanted, side, from);
  if (found && line.at(*found).type != wanted.type &&
      (wanted.is_blank() || line.at(*found).is_blank() || line.at(*found).is_error()))
    throw Declined{"looks up the nearest value, where it meets a blank or an error"};
  return found;
}

Scalar extended_match(Context& context, Scalar wanted, const LazyMatrix& line,
                      std::optional<Whole> match_mode, std::optional<Whole> search_mode) {
  return counted_from_one(
      find_by_modes(context, line, wanted, match_mode.value_or(0), search_mode.value_or(1)));
}

Operand extended_look_up(Context& context, Scalar wanted, const LazyMatrix& line, const LazyMatrix& results,
                         const std::optional<Operand>& otherwise, std::optional<Whole> match_mode,
                         std::optional<Whole> search_mode) {
  const bool is_vertical = line.columns() == 1 && results.rows() == line.rows();
  require(is_vertical || (line.rows() == 1 && results.columns() == line.columns()), ErrorCode::kValue);
  const Position found =
      find_by_modes(context, line, wanted, match_mode.value_or(0), search_mode.value_or(1));
  if (!found) return otherwise.value_or(ErrorCode::kNotAvailable);
  return context.to_operand(is_vertical ? results.row(*found) : results.column(*found));
}

constexpr std::array kFunctions{
    function<match>("MATCH"),
    function<look_up_in_table<true>>("VLOOKUP"),
    function<look_up_in_table<false>>("HLOOKUP"),
    function<look_up>("LOOKUP"),
    function<extended_match>("XMATCH"),
    function<extended_look_up>("XLOOKUP"),
};

}  // namespace
}  // namespace lookups

std::span<const Function> lookup_functions() { return lookups::kFunctions; }

}  // namespace xlsx::calc
