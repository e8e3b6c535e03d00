#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/calc/values.h"
#include "core/formula/copies.h"
#include "core/formula/tree.h"

namespace xlsx::calc {

struct Function;
struct Program;

/// A row or a column: its number if it is fixed, and else its distance from the formula's own.
struct Edge {
  std::int32_t value = 0;
  bool is_fixed = true;

  /// A defined name's reference that leaves the sheet comes back on its other side.
  [[nodiscard]] std::uint32_t from(std::uint32_t own, std::uint32_t limit) const {
    const auto place = static_cast<std::uint32_t>(value);
    return is_fixed ? place : ((own + place - 1) & (limit - 1)) + 1;
  }
};

/// Cells as a formula sees them, wherever it is copied to.
struct RelativeRange {
  std::uint32_t first_sheet = 0;
  std::uint32_t last_sheet = 0;
  Edge top{};
  Edge left{};
  Edge bottom{};
  Edge right{};

  [[nodiscard]] Area from(Address own) const {
    Area area{top.from(own.row, kLastRow), left.from(own.column, kLastColumn), bottom.from(own.row, kLastRow),
              right.from(own.column, kLastColumn)};
    if (area.top > area.bottom) std::swap(area.top, area.bottom);
    if (area.left > area.right) std::swap(area.left, area.right);
    return area;
  }
};

/// A term whose names are resolved.
struct Expression {
  enum class Is : std::uint8_t {
    kConstant,
    /// `cells`
    kCells,
    /// `cells`, where they meet the formula's own row.
    kOwnRow,
    /// `name`
    kName,
    /// The value of LET's name number `index`.
    kLocal,
    /// For the book's reason number `index`. Its parts are never calculated, but say what it reads.
    kDeclined,
    kOperation,
    kNegation,
    kPercent,
    /// `@`
    kSingle,
    /// `#`
    kSpill,
    /// `function`
    kCall,
    // These calculate only the parts that they need. The parts of LET are its values and then its result.
    kIf,
    kIfError,
    kIfNotAvailable,
    kChoose,
    kLet,
    /// These two have a `function` too, for arrays.
    kIfs,
    kSwitch,
  };

  Is is = Is::kConstant;
  /// In a part of an operation, the operator before it.
  syntax::Operator joined_by = syntax::Operator::kNone;
  /// For an operation: its last addition is the formula's last step.
  bool snaps_to_zero = false;
  /// For a call: other cells may make it with the same arguments.
  bool may_repeat = false;
  std::uint32_t index = 0;
  const Function* function = nullptr;
  Program* name = nullptr;
  Operand constant{};
  RelativeRange cells{};
  std::vector<Expression> parts{};
};

using Is = Expression::Is;

/// What is known of a formula before it is calculated.
struct Compiled {
  Expression root{};
  /// All cells that it may read, also through names.
  std::vector<RelativeRange> reads{};
  /// It works out references as it goes, as OFFSET does, or its text is unknown.
  bool may_read_anything = false;
  /// SUBTOTAL and AGGREGATE pass over such a cell.
  bool is_subtotal = false;
};

/// A formula and all its copies on one sheet, or a defined name as one sheet sees it.
struct Program {
  std::uint32_t sheet = 0;
  /// The cell that the text is written for.
  Address origin{1, 1};
  /// Empty if it could not be decoded, and for a data table.
  CopiedFormula source{};
  bool is_name = false;
  bool is_being_compiled = false;
  /// Null until it is needed.
  std::unique_ptr<Compiled> compiled{};
};

}  // namespace xlsx::calc
