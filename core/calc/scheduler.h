#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/calc/changes.h"
#include "core/calc/evaluator.h"

namespace xlsx::calc {

/// Calculates a formula after those that it turns out to need, and stores the results. What waits lies on a
/// stack of its own, so a chain may be of any length.
class Scheduler {
 public:
  Scheduler(Book& book, const Options& options, Changes& changes)
      : book_(book), changes_(changes), context_(book, options), evaluator_(context_) {}

  /// Afterwards it has a result or is declined. The formula may be 0.
  /// The dynamic arrays come first, because any of them may spill into cells that others read.
  void finish(FormulaId id);
  /// Must be called when formulas were made pending again.
  void restart();

 private:
  /// On the stack, it stands for the last of `ranges_`.
  static constexpr FormulaId kRangeMark = 0;

  void run(FormulaId id);
  bool run_dynamic_arrays();
  void advance_range();
  void step(FormulaId id);
  void wait();
  void mark_cycle(FormulaId first);
  void keep_saved_or_decline(FormulaId id);
  void conclude(FormulaId id, State state);
  void store(FormulaId id, const Operand& result);
  void store_array(FormulaId id, const Grid& values);
  [[nodiscard]] bool can_spill(FormulaId id, const Area& area);

  Book& book_;
  Changes& changes_;
  Context context_;
  Evaluator evaluator_;
  std::deque<FormulaId> stack_;
  std::vector<Range> ranges_;
  /// The formulas that this call of finish() has concluded. They are done again if what they assumed turns
  /// out wrong.
  std::deque<FormulaId> concluded_;
  bool must_repeat_ = false;
  /// Whether a formula of a cycle has kept its saved result, in the hope that the rest of the cycle would.
  bool has_kept_cycle_ = false;
  /// The dynamic arrays up to this one were calculated.
  FormulaId spilled_through_ = 0;
  std::vector<Range> new_spills_;
};

}  // namespace xlsx::calc
