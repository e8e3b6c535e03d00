#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/address.h"
#include "core/base/arena.h"
#include "core/base/resources.h"

namespace xlsx::calc {

/// In the order in which Excel compares values of different types.
enum class Type : std::uint8_t { kBlank, kNumber, kText, kBoolean, kError };

/// The numbers are those of ERROR.TYPE.
enum class ErrorCode : std::uint8_t {
  kNull = 1,
  kDivision,
  kValue,
  kReference,
  kName,
  kNumber,
  kNotAvailable,
  kGettingData,
  kSpill,
  kConnect,
  kBlocked,
  kUnknown,
  kField,
  kCalc,
};

std::string_view to_text(ErrorCode code);
std::optional<ErrorCode> parse_error_code(std::string_view text);

/// What one cell holds. It borrows its text. Dates are numbers.
struct Scalar {
  union {
    /// For a boolean, 0 or 1. For a blank, 0.
    double number = 0;
    const char* chars;
  };
  std::uint32_t size = 0;
  Type type = Type::kBlank;
  ErrorCode error{};

  // NOLINTBEGIN(google-explicit-constructor)
  Scalar() = default;
  /// What is not finite is #NUM!, and what is too small for Excel is 0.
  Scalar(double value) : number(value), type(Type::kNumber) {
    const double magnitude = value < 0 ? -value : value;
    if (magnitude < 2.2250738585072014e-308) number = 0;
    if (!(magnitude <= 1.7976931348623157e308)) *this = ErrorCode::kNumber;
  }
  template <std::same_as<bool> Truth>
  Scalar(Truth truth) : number(truth ? 1 : 0), type(Type::kBoolean) {}
  Scalar(ErrorCode code) : type(Type::kError), error(code) {}
  // NOLINTEND(google-explicit-constructor)

  /// The text must outlive the formula's calculation. Context::keep() sees to that.
  static Scalar of_text(std::string_view text) {
    Scalar value;
    value.chars = text.empty() ? "" : text.data();
    value.size = static_cast<std::uint32_t>(text.size());
    value.type = Type::kText;
    return value;
  }

  [[nodiscard]] bool is_blank() const { return type == Type::kBlank; }
  [[nodiscard]] bool is_number() const { return type == Type::kNumber; }
  [[nodiscard]] bool is_text() const { return type == Type::kText; }
  [[nodiscard]] bool is_boolean() const { return type == Type::kBoolean; }
  [[nodiscard]] bool is_error() const { return type == Type::kError; }
  [[nodiscard]] std::string_view text() const { return {chars, size}; }

  /// The same type and the very same value. Excel's `=` is compare().
  bool operator==(const Scalar& other) const {
    return type == other.type &&
           (is_text() ? text() == other.text() : number == other.number && error == other.error);
  }
};

/// Values by rows, with at least one. Only the first `stored_rows` are held, and the last of these repeats to
/// the end, so an array that was made from whole columns costs no more than their cells.
struct Array {
  std::uint32_t rows;
  std::uint32_t columns;
  std::uint32_t stored_rows;
  Scalar* values;

  /// Rows and columns count from 0.
  [[nodiscard]] Scalar& at(std::size_t row, std::size_t column) const {
    return values[std::min<std::size_t>(row, stored_rows - 1) * columns + column];
  }
};

inline constexpr std::uint64_t kLargestArray = 1 << 24;

/// Cells of one sheet. The first sheet is 0.
struct Range {
  std::uint32_t sheet = 0;
  Area area;

  static Range of_cell(std::uint32_t sheet, Address cell) {
    return {sheet, {cell.row, cell.column, cell.row, cell.column}};
  }
  [[nodiscard]] Address corner() const { return {area.top, area.left}; }
  [[nodiscard]] std::uint32_t rows() const { return area.bottom - area.top + 1; }
  [[nodiscard]] std::uint32_t columns() const { return area.right - area.left + 1; }
  bool operator==(const Range&) const = default;
};

/// What an expression gives: a reference if it has ranges, else an array if it has one, else a scalar.
struct Operand {
  Scalar scalar{};
  const Array* array = nullptr;
  /// A union or a span of sheets has several.
  std::span<const Range> ranges{};
  /// An argument that is left empty between commas. Its scalar is blank.
  bool is_omitted = false;

  // NOLINTBEGIN(google-explicit-constructor)
  Operand() = default;
  Operand(Scalar value) : scalar(value) {}
  Operand(ErrorCode code) : scalar(code) {}
  Operand(const Array& values) : array(&values) {}
  Operand(std::span<const Range> cells) : ranges(cells) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] bool is_reference() const { return !ranges.empty(); }
  [[nodiscard]] bool is_scalar() const { return array == nullptr && ranges.empty(); }
};

/// Thrown within a function, this makes the error its result.
struct Fault {
  ErrorCode code;
};

inline void require(bool condition, ErrorCode otherwise = ErrorCode::kNumber) {
  if (!condition) throw Fault{otherwise};
}

/// Thrown where Excel's result is not known for certain. The formula then has none.
struct Declined {
  /// It completes "the formula ...", as in "calls RAND, whose result is random".
  std::string reason;
};

/// Holds texts, arrays and ranges until clear(), within `max_memory`.
class Scratch {
 public:
  Scratch(Resources& resources, const char* purpose) : memory_(resources, purpose) {}

  /// The same value with its text, if it has one, held here.
  Scalar keep(Scalar value);
  /// Its values are blank. One that is too large is Declined.
  Array& new_array(std::uint64_t rows, std::uint64_t columns, std::uint64_t stored_rows);
  std::span<Range> new_ranges(std::size_t count);

  void clear() {
    arena_.clear();
    memory_.clear();
  }

 private:
  template <typename Item>
  Item* allocate(std::size_t count);

  Arena arena_;
  Reservation memory_;
};

}  // namespace xlsx::calc
