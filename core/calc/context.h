#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/calendar.h"
#include "core/calc/book.h"
#include "core/calc/grid.h"
#include "core/calc/options.h"
#include "core/calc/spelling.h"

namespace xlsx::calc {

/// Thrown by Context::settled() to leave a function that must wait for cells, or that needs one with no
/// result.
struct Stopped {};

/// What a function may use while one formula is calculated.
///
/// A formula that reads a cell with no result yet is stopped. It runs again from its start once that cell has
/// one, so no chain of cells needs a deep stack.
class Context {
 public:
  Context(Book& book, const Options& options);

  [[nodiscard]] Book& book() const { return book_; }
  [[nodiscard]] Resources& resources() const { return book_.resources(); }
  [[nodiscard]] DateSystem date_system() const { return date_system_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] Spelling& spelling() { return spelling_; }
  /// The cells that the formula fills. For a dynamic array, only the first.
  [[nodiscard]] const Range& own_cells() const { return own_cells_; }
  /// Whether the caller takes all values of an array, and not only the first.
  [[nodiscard]] bool wants_array() const { return wants_array_; }
  /// A loop that may be long calls this in each turn, so that it can be interrupted.
  void tick(std::size_t turns = 1) {
    constexpr std::size_t kTurnsPerCheck = 4096;
    ticks_ += turns;
    if (ticks_ < kTurnsPerCheck) return;
    ticks_ = 0;
    resources().check_interrupt();
  }

  // What these make lasts until the formula is calculated.
  /// #VALUE! if it is longer than a cell can hold.
  Scalar keep(std::string_view text);
  Array& new_array(std::size_t rows, std::size_t columns) { return scratch_.new_array(rows, columns, rows); }
  Operand reference_to(const Range& range);
  /// A reference, or a copy of a part of an array.
  Operand to_operand(const Grid& grid);
  [[nodiscard]] Scratch& scratch() { return scratch_; }

  // These give the value, or the error that Excel gives in its place.
  Scalar as_number(const Scalar& value) { return value.is_number() ? value : coerce_to_number(value); }
  Scalar as_text(const Scalar& value);
  static Scalar as_boolean(const Scalar& value);
  // These throw that error as a Fault.
  double number(const Scalar& value) { return unless_error(as_number(value)).number; }
  std::string_view text(const Scalar& value) { return unless_error(as_text(value)).text(); }
  static bool boolean(const Scalar& value) { return unless_error(as_boolean(value)).number != 0; }
  static Scalar unless_error(const Scalar& value) {
    require(!value.is_error(), value.error);
    return value;
  }

  /// A scalar is a grid of one value. Of several ranges, this is the first. It is not settled.
  Grid grid_of(const Operand& operand);
  Grid grid_of(const Range& range) { return {book_.sheet(range.sheet), range}; }
  /// Whether all these cells have their results. If not, the formula is stopped.
  bool settle(const Range& range);
  bool settle(const Grid& grid) { return !grid.is_reference() || settle(grid.range()); }
  /// The same grid, to be read. It throws Stopped if it can't be read yet.
  const Grid& settled(const Grid& grid) {
    if (!settle(grid)) throw Stopped();
    return grid;
  }
  /// One cell's value. If it has none yet, the formula is stopped and the value means nothing.
  Scalar read(std::uint32_t sheet, Address cell) {
    const Slot* slot = book_.sheet(sheet).find(cell);
    if (slot == nullptr) return {};
    if (slot->formula != 0 && !book_.formula(slot->formula).has_result()) stop_for(slot->formula);
    return slot->value;
  }

  /// What a stopped formula has met.
  struct Obstacles {
    std::vector<FormulaId> formulas;
    std::vector<Range> ranges;
    std::optional<Cause> cause;
    /// A formula that it reads, and that waits for it.
    FormulaId cycle = 0;
  };

  void begin(const Range& own_cells);
  void want_array(bool wants) { wants_array_ = wants; }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }
  void decline(Cause cause);

 private:
  Scalar coerce_to_number(const Scalar& value);
  void stop_for(FormulaId id);

  Book& book_;
  Options options_;
  DateSystem date_system_;
  Spelling spelling_;
  Scratch scratch_;
  Range own_cells_;
  bool wants_array_ = false;
  bool is_stopped_ = false;
  Obstacles obstacles_;
  std::size_t ticks_ = 0;
};

}  // namespace xlsx::calc
