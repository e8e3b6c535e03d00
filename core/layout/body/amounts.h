#pragma once

#include <cstdint>
#include <vector>

#include "core/layout/header/header.h"
#include "core/layout/rows/table_shape.h"
#include "core/model/styles.h"

namespace xlsx {

/// What a number adds to a sum.
inline double addend_of(const Value& value) {
  if (value.kind == Kind::kReal) return value.real;
  return value.kind == Kind::kInteger ? static_cast<double>(value.integer) : 0;
}

/// A column whose numbers a subtotal may add up.
struct AmountColumn {
  std::uint32_t column = 0;
  /// It holds keys, rates or percentages, so a subtotal need not be its sum.
  bool is_exempt = false;
  /// How to read amounts that are typed as text.
  bool has_decimal_comma = false;
  /// The last digit that its numbers may have been rounded to.
  double unit = 1;

  /// 0 for what is no amount.
  [[nodiscard]] double amount_of(const Value& value) const {
    if (value.kind == Kind::kReal) return value.real;
    return value.kind == Kind::kInteger ? static_cast<double>(value.integer) : other_amount_of(value);
  }

 private:
  [[nodiscard]] double other_amount_of(const Value& value) const;
  [[nodiscard]] double unusual_amount_of(const Value& value) const;
};

/// Judged by the first `rows` of a table. Every row pays for each column, so a wide table gives only some.
std::vector<AmountColumn> find_amount_columns(const TableShape& shape, const RowQueue& rows,
                                              const Header& header, const Styles& styles);

}  // namespace xlsx
