#include "core/calc/context.h"

#include <utility>

#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {

Context::Context(Book& book, const Options& options)
    : book_(book),
      options_(options),
      date_system_(book.workbook() != nullptr ? book.workbook()->date_system() : DateSystem::k1900),
      spelling_(options, date_system_),
      scratch_(book.resources(), "the arrays and texts of a formula") {}

void Context::begin(const Range& own_cells) {
  tick();
  scratch_.clear();
  own_cells_ = own_cells;
  if (!std::exchange(is_stopped_, false)) return;
  obstacles_.formulas.clear();
  obstacles_.ranges.clear();
  obstacles_.cause.reset();
  obstacles_.cycle = 0;
}

Scalar Context::keep(std::string_view text) {
  constexpr std::size_t kMostCharacters = 32'767;
  if (text.size() > kMostCharacters && count_characters(text) > kMostCharacters) return ErrorCode::kValue;
  return scratch_.keep(Scalar::of_text(text));
}

Operand Context::reference_to(const Range& range) {
  const std::span<Range> ranges = scratch_.new_ranges(1);
  ranges[0] = range;
  return std::span<const Range>(ranges);
}

Operand Context::to_operand(const Grid& grid) {
  if (grid.is_reference()) return reference_to(grid.range());
  if (grid.size() == 1) return grid.at(0);
  const Array& array = scratch_.new_array(grid.rows(), grid.columns(), grid.distinct_rows());
  for (std::size_t row = 0; row < array.stored_rows; ++row) {
    for (std::size_t column = 0; column < array.columns; ++column)
      array.at(row, column) = grid.at(row, column);
  }
  return array;
}

Grid Context::grid_of(const Operand& operand) {
  if (operand.is_reference()) return grid_of(operand.ranges[0]);
  if (operand.array != nullptr) return Grid(*operand.array);
  const Array& array = new_array(1, 1);
  array.at(0, 0) = operand.scalar;
  return Grid(array);
}

Scalar Context::coerce_to_number(const Scalar& value) {
  if (value.is_error()) return value;
  if (!value.is_text()) return value.number;
  const std::optional<double> number = spelling_.read_number(value.text());
  return number ? Scalar(*number) : Scalar(ErrorCode::kValue);
}

Scalar Context::as_text(const Scalar& value) {
  switch (value.type) {
    case Type::kBlank: return Scalar::of_text("");
    case Type::kNumber: return keep(spelling_.write_number(value.number));
    case Type::kBoolean: return Scalar::of_text(value.number != 0 ? "TRUE" : "FALSE");
    default: return value;
  }
}

Scalar Context::as_boolean(const Scalar& value) {
  if (value.is_error()) return value;
  if (!value.is_text()) return value.number != 0;
  if (equals_ignoring_case(value.text(), "TRUE")) return true;
  return equals_ignoring_case(value.text(), "FALSE") ? Scalar(false) : Scalar(ErrorCode::kValue);
}

bool Context::settle(const Range& range) {
  const auto is_open = [&](FormulaId id) { return !book_.formula(id).has_result(); };
  for (CellColumn& column : book_.sheet(range.sheet).columns_of(range.area)) {
    const Slot* open = column.find_open(range.area.top, range.area.bottom, is_open);
    if (open == nullptr) continue;
    if (book_.formula(open->formula).state == State::kPending && !range.area.is_one_cell()) {
      is_stopped_ = true;
      obstacles_.ranges.push_back(range);
    } else {
      stop_for(open->formula);
    }
    return false;
  }
  return true;
}

void Context::stop_for(FormulaId id) {
  is_stopped_ = true;
  const FormulaCell& cell = book_.formula(id);
  if (cell.state == State::kPending) obstacles_.formulas.push_back(id);
  if (cell.state == State::kWaiting) obstacles_.cycle = id;
  if (cell.state == State::kDeclined) decline(cell.cause);
}

void Context::decline(Cause cause) {
  is_stopped_ = true;
  if (!obstacles_.cause) obstacles_.cause = cause;
}

}  // namespace xlsx::calc
