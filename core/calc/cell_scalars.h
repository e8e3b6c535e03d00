#pragma once

#include <optional>

#include "core/base/calendar.h"
#include "core/base/value.h"
#include "core/calc/values.h"
#include "core/model/workbook.h"

namespace xlsx::calc {

/// A cell's value as a formula sees it. It borrows the text. Nothing for what no formula of ours can use,
/// such as a picture.
std::optional<Scalar> to_scalar(const Value& cell, DateSystem system);

/// A result as a cell of this style holds it. It borrows the text.
Value to_cell_value(const Scalar& result, Workbook& workbook, std::uint32_t style);

/// A result as a file would store it, before its number format makes it a date. It borrows the text.
Value to_cell_value(const Scalar& result);

}  // namespace xlsx::calc
