#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "core/calc/comparison.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/key_index.h"

namespace xlsx::calc {
namespace arrays {
namespace {

using Positions = std::vector<std::size_t>;

/// A grid as a list of its rows, or of its columns.
struct Lines {
  Grid grid;
  bool are_columns = false;

  [[nodiscard]] std::size_t count() const { return are_columns ? grid.columns() : grid.rows(); }
  [[nodiscard]] std::size_t length() const { return are_columns ? grid.rows() : grid.columns(); }
  /// Every line after so many repeats the last of them.
  [[nodiscard]] std::size_t distinct() const { return are_columns ? grid.columns() : grid.distinct_rows(); }
  [[nodiscard]] Scalar at(std::size_t line, std::size_t place) const {
    return are_columns ? grid.at(place, line) : grid.at(line, place);
  }
};

/// An array of `value(row, column)`, whose rows from `stored_rows` on repeat the one before.
template <typename Value>
Operand tabulate(Context& context, std::size_t rows, std::size_t columns, std::size_t stored_rows,
                 Value value) {
  const Array& array = context.scratch().new_array(rows, columns, stored_rows);
  for (std::size_t row = 0; row < stored_rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      context.tick();
      array.at(row, column) = value(row, column);
    }
  }
  return array;
}

/// The lines at these positions, and then the last of them `repeats` more times.
Operand pick(Context& context, const Lines& lines, const Positions& positions, std::size_t repeats = 0) {
  if (lines.are_columns) {
    return tabulate(
        context, lines.length(), positions.size(), lines.grid.distinct_rows(),
        [&](std::size_t row, std::size_t column) { return lines.grid.at(row, positions[column]); });
  }
  return tabulate(context, positions.size() + repeats, lines.length(), positions.size(),
                  [&](std::size_t row, std::size_t column) { return lines.grid.at(positions[row], column); });
}

Operand transpose(Context& context, const Grid& grid) {
  return tabulate(context, grid.columns(), grid.rows(), grid.columns(),
                  [&](std::size_t across, std::size_t down) { return grid.at(down, across); });
}

Operand filter(Context& context, const LazyMatrix& values, const Matrix& include,
               const std::optional<Operand>& if_empty) {
  const bool picks_rows = include.columns() == 1 && include.rows() == values.rows();
  require(picks_rows || (include.rows() == 1 && include.columns() == values.columns()), ErrorCode::kValue);
  const Lines lines{context.settled(values), !picks_rows};
  const std::size_t distinct = std::max(lines.distinct(), Lines{include, !picks_rows}.distinct());
  Positions kept;
  for (std::size_t line = 0; line < distinct; ++line) {
    if (Context::boolean(include.at(line))) kept.push_back(line);
  }
  if (kept.empty()) return if_empty.value_or(ErrorCode::kCalc);
  return pick(context, lines, kept, kept.back() + 1 == distinct ? lines.count() - distinct : 0);
}

Operand unique(Context& context, const Matrix& values, Optional<bool, false> by_columns,
               Optional<bool, false> only_once) {
  constexpr std::size_t kBytesOfLine = 64;
  const Lines lines{values, by_columns};
  const auto hash = [&](std::size_t line) {
    std::size_t sum = 0;
    for (std::size_t place = 0; place < lines.length(); ++place)
      sum = (sum ^ sum >> 29U) * 1'000'003 + hash_of_key(lines.at(line, place));
    return sum;
  };
  const auto are_equal = [&](std::size_t a, std::size_t b) {
    for (std::size_t place = 0; place < lines.length(); ++place) {
      if (!is_same_key(lines.at(a, place), lines.at(b, place))) return false;
    }
    return true;
  };
  // One of the lines that repeat is enough to show that they do.
  const std::size_t count = std::min(lines.count(), lines.distinct() + 1);
  Reservation memory(context.resources(), "the values of UNIQUE");
  memory.add(count * kBytesOfLine);
  std::unordered_map<std::size_t, std::size_t, decltype(hash), decltype(are_equal)> counts(count, hash,
                                                                                           are_equal);
  Positions firsts;
  for (std::size_t line = 0; line < count; ++line) {
    context.tick();
    if (++counts[line] == 1) firsts.push_back(line);
  }
  if (only_once) std::erase_if(firsts, [&](std::size_t line) { return counts[line] > 1; });
  return pick(context, lines, firsts);
}

struct SortKey {
  /// One row or one column.
  Grid values;
  bool descends;
};

SortKey sort_key(const Grid& values, double order) {
  require(std::abs(std::trunc(order)) == 1, ErrorCode::kValue);
  return {values, order < 0};
}

/// Blanks come last in either direction.
int order_by(const SortKey& key, std::size_t first, std::size_t second) {
  const Scalar a = key.values.at(first);
  const Scalar b = key.values.at(second);
  if (a.is_blank() || b.is_blank()) return static_cast<int>(a.is_blank()) - static_cast<int>(b.is_blank());
  const int order = a.is_error() && b.is_error() ? static_cast<int>(a.error) - static_cast<int>(b.error)
                    : a.is_number() && b.is_number()
                        ? static_cast<int>(a.number > b.number) - static_cast<int>(a.number < b.number)
                        : compare(a, b);
  return key.descends ? -order : order;
}

Operand sorted(Context& context, const Lines& lines, const std::vector<SortKey>& keys) {
  std::size_t count = lines.distinct();
  for (const SortKey& key : keys) count = std::max(count, Lines{key.values, lines.are_columns}.distinct());
  // The lines that repeat can be left out only if they stay at the end.
  if (!std::ranges::all_of(keys, [&](const SortKey& key) { return key.values.at(count - 1).is_blank(); }))
    count = lines.count();
  Positions positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::stable_sort(positions, [&](std::size_t a, std::size_t b) {
    context.tick();
    for (const SortKey& key : keys) {
      if (const int order = order_by(key, a, b); order != 0) return order < 0;
    }
    return false;
  });
  return pick(context, lines, positions, lines.count() - count);
}

Operand sort(Context& context, const Matrix& values, const std::optional<Matrix>& places,
             const std::optional<Matrix>& orders, Optional<bool, false> by_columns) {
  const Lines lines{values, by_columns};
  const std::size_t count = places ? places->size() : 1;
  require(!orders || orders->size() == 1 || orders->size() == count, ErrorCode::kValue);
  std::vector<SortKey> keys;
  for (std::size_t i = 0; i < count; ++i) {
    const double place = places ? context.number(places->at(i)) : 1;
    require(place >= 1 && place < static_cast<double>(lines.length() + 1), ErrorCode::kValue);
    const std::size_t position = static_cast<std::size_t>(place) - 1;
    keys.push_back(sort_key(by_columns ? values.row(position) : values.column(position),
                            orders ? context.number(orders->at(i % orders->size())) : 1));
  }
  return sorted(context, lines, keys);
}

Grid grid_of_argument(Context& context, const Operand& argument) {
  require(argument.ranges.size() <= 1, ErrorCode::kValue);
  return context.grid_of(argument);
}

Operand sort_by(Context& context, const Matrix& values, Matrices rest) {
  std::vector<SortKey> keys;
  bool by_columns = false;
  for (std::size_t i = 0; i < rest.size(); i += 2) {
    Context::unless_error(rest[i].scalar);
    const Grid key = grid_of_argument(context, rest[i]);
    if (i == 0) by_columns = key.columns() > 1;
    require(key.rows() == (by_columns ? 1 : values.rows()) &&
                key.columns() == (by_columns ? values.columns() : 1),
            ErrorCode::kValue);
    const Grid order = grid_of_argument(
        context, i + 1 < rest.size() && !rest[i + 1].is_omitted ? rest[i + 1] : Operand(Scalar(1.0)));
    if (order.size() > 1) throw Declined{"calls SORTBY with an array of orders"};
    keys.push_back(sort_key(key, context.number(order.at(0))));
  }
  return sorted(context, {values, by_columns}, keys);
}

Operand sequence(Context& context, std::optional<Whole> height, std::optional<Whole> width,
                 std::optional<double> start, std::optional<double> step) {
  const Whole rows = height.value_or(1);
  const Whole columns = width.value_or(1);
  require(rows >= 0 && columns >= 0 && rows <= kLastRow && columns <= kLastRow, ErrorCode::kValue);
  // Excel adds the step again and again, with the rounding that this brings.
  double next = start.value_or(1);
  return tabulate(context, static_cast<std::size_t>(rows), static_cast<std::size_t>(columns),
                  static_cast<std::size_t>(rows), [&](std::size_t /*row*/, std::size_t /*column*/) {
                    return std::exchange(next, next + step.value_or(1));
                  });
}

template <bool kSideBySide>
Operand stack(Context& context, Matrices parts) {
  std::vector<Lines> all;
  std::size_t count = 0;
  std::size_t length = 0;
  for (const Operand& part : parts) {
    require(!part.is_omitted, ErrorCode::kValue);
    all.push_back({grid_of_argument(context, part), kSideBySide});
    count += all.back().count();
    length = std::max(length, all.back().length());
  }
  std::size_t stored_rows = kSideBySide ? 1 : count;
  for (const Lines& lines : all) {
    if (kSideBySide)
      stored_rows =
          std::max(stored_rows, lines.length() == length ? lines.grid.distinct_rows() : lines.length() + 1);
  }
  const Array& array =
      context.scratch().new_array(kSideBySide ? length : count, kSideBySide ? count : length, stored_rows);
  std::size_t target = 0;
  for (const Lines& lines : all) {
    for (std::size_t line = 0; line < lines.count(); ++line, ++target) {
      for (std::size_t place = 0; place < (kSideBySide ? stored_rows : length); ++place) {
        context.tick();
        (kSideBySide ? array.at(place, target) : array.at(target, place)) =
            place < lines.length() ? lines.at(line, place) : ErrorCode::kNotAvailable;
      }
    }
  }
  return array;
}

template <bool kToColumn>
Operand flatten(Context& context, const Matrix& values, Optional<Whole, 0> ignored,
                Optional<bool, false> by_columns) {
  require(ignored >= 0 && ignored <= 3, ErrorCode::kValue);
  const auto is_kept = [&](const Scalar& value) {
    return !(value.is_blank() && ignored % 2 == 1) && !(value.is_error() && ignored >= 2);
  };
  const bool skips_rest = values.is_reference() && ignored % 2 == 1;
  const Lines lines{skips_rest ? values.part(0, 0, values.distinct_rows(), values.columns()) : Grid(values),
                    by_columns};
  const Array& all = context.new_array(lines.grid.size(), 1);
  std::size_t count = 0;
  for (std::size_t i = 0; i < all.rows; ++i) {
    context.tick();
    if (const Scalar value = lines.at(i / lines.length(), i % lines.length()); is_kept(value))
      all.values[count++] = value;
  }
  return tabulate(context, kToColumn ? count : 1, kToColumn ? 1 : count, kToColumn ? count : 1,
                  [&](std::size_t row, std::size_t column) { return all.values[row + column]; });
}

/// The start and the size of what is left of `size` lines. A negative `count` is of those at the end.
template <bool kTakes>
std::pair<std::size_t, std::size_t> remaining(std::size_t size, std::optional<Whole> count) {
  if (!count) return {0, size};
  const std::size_t named = std::min(static_cast<std::size_t>(std::abs(*count)), size);
  const std::size_t left = kTakes ? named : size - named;
  require(left > 0, ErrorCode::kCalc);
  return {(*count < 0) == kTakes ? size - left : 0, left};
}

template <bool kTakes>
Grid cut(const LazyMatrix& values, std::optional<Whole> rows, std::optional<Whole> columns) {
  const auto [top, height] = remaining<kTakes>(values.rows(), rows);
  const auto [left, width] = remaining<kTakes>(values.columns(), columns);
  return values.part(top, left, height, width);
}

template <bool kColumns>
Operand choose(Context& context, const Matrix& values, Matrices numbers) {
  const Lines lines{values, kColumns};
  const auto count = static_cast<double>(lines.count());
  Positions positions;
  for (const Operand& argument : numbers) {
    const Grid list = grid_of_argument(context, argument);
    require(list.rows() == 1 || list.columns() == 1, ErrorCode::kValue);
    for (std::size_t i = 0; i < list.size(); ++i) {
      const double number = std::trunc(context.number(list.at(i)));
      require(number != 0 && std::abs(number) <= count, ErrorCode::kValue);
      positions.push_back(static_cast<std::size_t>(number > 0 ? number - 1 : count + number));
    }
  }
  return pick(context, lines, positions);
}

constexpr std::array kFunctions{
    function<transpose>("TRANSPOSE"),     function<filter>("FILTER"),
    function<unique>("UNIQUE"),           function<sort>("SORT"),
    function<sort_by>("SORTBY"),          function<sequence>("SEQUENCE"),
    function<stack<true>>("HSTACK"),      function<stack<false>>("VSTACK"),
    function<flatten<true>>("TOCOL"),     function<flatten<false>>("TOROW"),
    function<cut<true>>("TAKE"),          function<cut<false>>("DROP"),
    function<choose<true>>("CHOOSECOLS"), function<choose<false>>("CHOOSEROWS"),
};

}  // namespace
}  // namespace arrays

std::span<const Function> array_functions() { return arrays::kFunctions; }

}  // namespace xlsx::calc
