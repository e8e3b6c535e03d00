#include <algorithm>
#include <array>
#include <vector>

#include "core/calc/functions/adapter.h"
#include "core/calc/functions/criterion.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/key_index.h"

namespace xlsx::calc {
namespace criteria {
namespace {

using Pairs = Repeated<Grid, Any>;

/// Excel takes only references. With no workbook, arrays stand in for them.
void require_cells(const Context& context, const Grid& grid) {
  require(grid.is_reference() || context.book().workbook() == nullptr, ErrorCode::kValue);
}

/// The places, in ranges of one size, at which each range meets its criterion.
class Selection {
 public:
  Selection(Context& context, const Grid& cells, const Scalar& criterion) : context_(context) {
    add(cells, criterion);
  }
  Selection(Context& context, const Pairs& pairs) : context_(context) {
    conditions_.reserve(pairs.size());
    for (const auto& [cells, criterion] : pairs) add(cells, criterion);
  }

  [[nodiscard]] bool has_size_of(const Grid& grid) const {
    return grid.rows() == first().rows() && grid.columns() == first().columns();
  }

  std::size_t count() {
    const auto rows = narrow();
    if (rows && conditions_.size() == 1) return rows->size();
    std::size_t count = 0;
    const auto add_one = [&](std::size_t /*row*/, std::size_t /*column*/) { ++count; };
    if (rows) {
      visit_rows(*rows, add_one);
      return count;
    }
    const std::size_t blanks = first().size() - visit_filled(first(), add_one);
    const auto takes_blanks = [&](const Condition& condition) {
      return condition.criterion.matches(context_, {});
    };
    return count + (std::ranges::all_of(conditions_, takes_blanks) ? blanks : 0);
  }

  /// Calls `visit` for each number that `values` has at these places. It needs none of its other cells.
  template <typename Visit>
  void for_each_number(const Grid& values, Visit visit) {
    require_cells(context_, values);
    const auto visit_place = [&](std::size_t row, std::size_t column) {
      if (row >= values.rows() || column >= values.columns()) return;
      const Scalar value =
          values.is_reference()
              ? context_.read(values.range().sheet, values.part(row, column, 1, 1).range().corner())
              : values.at(row, column);
      if (!context_.is_stopped() && Context::unless_error(value).is_number()) visit(value.number);
    };
    if (const auto rows = narrow()) {
      visit_rows(*rows, visit_place);
    } else {
      visit_filled(values, visit_place);
    }
  }

 private:
  struct Condition {
    Grid cells;
    Criterion criterion;
  };

  [[nodiscard]] const Grid& first() const { return conditions_[0].cells; }

  void add(const Grid& cells, const Scalar& criterion) {
    require_cells(context_, cells);
    conditions_.push_back({cells, Criterion(context_, criterion)});
    require(has_size_of(cells), ErrorCode::kValue);
  }

  /// The fewest rows that an index gives for any condition, which then comes first.
  std::optional<std::span<const std::uint32_t>> narrow() {
    std::optional<std::span<const std::uint32_t>> fewest;
    for (Condition& condition : conditions_) {
      const Scalar* key = condition.criterion.key();
      // Another range of the same column could move the rows that are held.
      const auto shares_column = [&](const Grid& other) {
        return other.range().sheet == condition.cells.range().sheet &&
               other.range().area.left == condition.cells.range().area.left;
      };
      if (key == nullptr || (fewest && shares_column(first()))) continue;
      const auto rows = indexed_rows(context_, condition.cells, *key, Keys::kTextAsNumbers);
      if (!rows || (fewest && fewest->size() <= rows->size())) continue;
      fewest = rows;
      std::swap(condition, conditions_[0]);
    }
    return fewest;
  }

  bool holds(std::span<const Condition> conditions, std::size_t row, std::size_t column) {
    context_.tick();
    return std::ranges::all_of(conditions, [&](const Condition& any) {
      return any.criterion.matches(context_, any.cells.at(row, column));
    });
  }

  template <typename Visit>
  void visit_rows(std::span<const std::uint32_t> rows, const Visit& visit) {
    const std::uint32_t top = first().range().area.top;
    for (const std::uint32_t row : rows) {
      if (holds(std::span(conditions_).subspan(1), row - top, 0)) visit(row - top, 0);
    }
  }

  /// Goes as far down and right as `values` or any range has cells, and returns how many places that are.
  template <typename Visit>
  std::size_t visit_filled(const Grid& values, const Visit& visit) {
    std::size_t rows = 0;
    std::size_t columns = 0;
    const auto take_in = [&](const Grid& grid) {
      rows = std::max(rows, grid.is_reference() ? grid.distinct_rows() : grid.rows());
      columns = std::max(
          columns, grid.is_reference() ? grid.cells().columns_of(grid.range().area).size() : grid.columns());
    };
    take_in(values);
    for (const Condition& condition : conditions_) take_in(condition.cells);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        if (holds(conditions_, row, column)) visit(row, column);
      }
    }
    return rows * columns;
  }

  Context& context_;
  std::vector<Condition> conditions_;
};

double sum(Selection& selection, const Grid& values) {
  double total = 0;
  selection.for_each_number(values, [&](double number) { total += number; });
  return total;
}

double average(Selection& selection, const Grid& values) {
  double total = 0;
  double count = 0;
  selection.for_each_number(values, [&](double number) {
    total += number;
    ++count;
  });
  require(count > 0, ErrorCode::kDivision);
  return total / count;
}

template <bool kIsGreatest>
double extreme(Selection& selection, const Grid& values) {
  std::optional<double> best;
  selection.for_each_number(values, [&](double number) {
    if (!best || (number > *best) == kIsGreatest) best = number;
  });
  return best.value_or(0);
}

/// Of `values`, only the first cell counts. The size is that of `cells`, as far as the sheet goes.
template <auto kAggregate>
double aggregate_if(Context& context, const Grid& cells, Any criterion, const std::optional<Cells>& values) {
  Selection selection(context, cells, criterion);
  if (!values) return kAggregate(selection, cells);
  if (!values->is_reference()) {
    require(selection.has_size_of(*values), ErrorCode::kValue);
    return kAggregate(selection, *values);
  }
  const Address corner = values->range().corner();
  return kAggregate(selection,
                    values->part(0, 0, std::min<std::size_t>(cells.rows(), kLastRow - corner.row + 1),
                                 std::min<std::size_t>(cells.columns(), kLastColumn - corner.column + 1)));
}

template <auto kAggregate>
double aggregate_ifs(Context& context, const Cells& values, const Pairs& pairs) {
  Selection selection(context, pairs);
  require(selection.has_size_of(values), ErrorCode::kValue);
  return kAggregate(selection, values);
}

std::size_t count_if(Context& context, const Grid& cells, Any criterion) {
  return Selection(context, cells, criterion).count();
}
std::size_t count_ifs(Context& context, const Pairs& pairs) { return Selection(context, pairs).count(); }
std::size_t count_blank(Context& context, const Grid& cells) {
  return Selection(context, cells, Scalar::of_text("")).count();
}

constexpr std::array kFunctions{
    function<count_if>("COUNTIF", kTakesEachReference),
    function<count_ifs>("COUNTIFS", kTakesEachReference),
    function<count_blank>("COUNTBLANK"),
    function<aggregate_if<sum>>("SUMIF", kResizesThird | kTakesEachReference),
    function<aggregate_if<average>>("AVERAGEIF", kResizesThird | kTakesEachReference),
    function<aggregate_ifs<sum>>("SUMIFS", kTakesEachReference),
    function<aggregate_ifs<average>>("AVERAGEIFS"),
    function<aggregate_ifs<extreme<true>>>("MAXIFS"),
    function<aggregate_ifs<extreme<false>>>("MINIFS"),
};

}  // namespace
}  // namespace criteria

std::span<const Function> criteria_functions() { return criteria::kFunctions; }

}  // namespace xlsx::calc
