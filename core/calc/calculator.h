#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/calc/options.h"
#include "core/calc/values.h"
#include "core/model/workbook.h"

namespace xlsx::calc {

/// What a cell holds once it is calculated. Its text lasts until the next call of assume().
struct Outcome {
  /// Blank if it is declined.
  Scalar value{};
  /// Why there is no result, as in "the formula in Plan!B2 calls RAND, whose result is random". Else empty.
  std::string declined{};
  /// It is what the file has.
  bool is_as_saved = true;
  /// An input or an edit reaches its formula.
  bool is_affected = false;
};

struct Input {
  std::uint32_t sheet;
  Address cell;
  Scalar value;
};

/// Gives the results that Excel would save, or declines. It reads a sheet when a formula first needs it, and
/// calculates only what it is asked for. The first sheet is 0. It belongs to one thread, and is of no use
/// after an exception.
class Calculator {
 public:
  /// `workbook` must outlive it.
  Calculator(Workbook& workbook, const Options& options);
  Calculator(const Calculator&) = delete;
  Calculator& operator=(const Calculator&) = delete;
  ~Calculator();

  Outcome outcome(std::uint32_t sheet, Address cell);

  /// From now on, these cells have these values, in place of earlier inputs. An input within an array formula
  /// is an Error.
  void assume(std::span<const Input> inputs);
  /// The workbook was edited in these cells, so the saved results that depend on them are out of date. A
  /// formula in them is calculated too. It can't be used together with assume().
  void note_edited(std::span<const Range> edited);

  /// Spares the reading of a sheet that no formula reads. It must come before the first edit is noted.
  void note_lacks_formulas(std::uint32_t sheet);
  /// These cells will have values that only Excel can give. `reason` completes "needs B2, which ...". It must
  /// come after the edits are noted, and before any outcome is asked for.
  void note_unknown(std::span<const Range> cells, const std::string& reason);
  /// The cells that the formula in this cell fills now.
  Area filled_area(std::uint32_t sheet, Address cell);
  /// The cells that each array formula of a sheet fills, in the order of their first cells.
  std::vector<Area> array_areas(std::uint32_t sheet);
  /// Calls `visit` for each cell of a sheet whose outcome is not what the file has, column by column. That
  /// includes the cells that a spill has reached or left.
  void for_each_difference(std::uint32_t sheet, const std::function<void(Address, const Outcome&)>& visit);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// A formula that stands alone, compiled once for the names of its inputs.
class LoneFormula {
 public:
  /// It may start with `=`. Bad syntax, a reference to a cell and a name that is not in `names` are Errors.
  LoneFormula(std::string_view formula, std::span<const std::string> names, Resources& resources,
              const Options& options);
  LoneFormula(const LoneFormula&) = delete;
  LoneFormula& operator=(const LoneFormula&) = delete;
  ~LoneFormula();

  /// Takes a value or an array for each name, and gives one of those, which lasts until the next call. A
  /// result that is declined is an Error.
  Operand result(std::span<const Operand> inputs);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace xlsx::calc
