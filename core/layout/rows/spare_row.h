#pragma once

#include "core/layout/rows/row_window.h"
#include "core/words/vocabulary.h"

namespace xlsx {

/// Whether a row holds a formula, and shows nothing but zeros, errors and empty text, as the rows of a form
/// do that nobody has filled in. It may start with an integer, which may be a running number.
inline bool looks_spare(const Row& row) {
  bool has_formula = false;
  for (const Cell& cell : row.cells) {
    const Value& value = cell.value;
    const bool is_formula = cell.formula != 0;
    if (value.kind == Kind::kInteger && value.integer > 0 && &cell == row.cells.data()) continue;
    const bool is_nothing =
        value.kind == Kind::kText    ? !is_filled(cell) || (is_formula && is_dash(trim(value.text())))
        : value.kind == Kind::kError ? is_formula
        : value.kind == Kind::kReal
            ? value.real == 0
            : value.integer == 0 && (value.kind == Kind::kInteger || (is_formula && !value.is_blank()));
    if (!is_nothing) return false;
    has_formula |= is_formula;
  }
  return has_formula;
}

}  // namespace xlsx
