#include "core/calc/functions/tally.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/calc/comparison.h"
#include "core/calc/functions/gathering.h"

namespace xlsx::calc {
namespace {

/// The tallies of a column from a few top rows down, at every so many cells.
class RunningTallies final : public ColumnMemo {
 public:
  static constexpr Use kUse = kRunningTotals;
  static constexpr std::size_t kStride = 32;

  explicit RunningTallies(Resources& resources) : memory_(resources, "the running totals of formulas") {}

  Tally of(std::span<const Slot> slots) {
    constexpr std::size_t kMostTops = 16;
    if (runs_.size() == kMostTops && !runs_.contains(slots[0].row)) {
      runs_.clear();
      memory_.clear();
    }
    Run& run = runs_[slots[0].row];
    const std::size_t milestone = std::min(slots.size() / kStride, run.milestones.size() - 1);
    if (run.size > slots.size() || run.size < milestone * kStride) {
      run.size = milestone * kStride;
      run.tally = run.milestones[milestone];
    }
    for (; run.size < slots.size(); ++run.size) {
      if (run.size == run.milestones.size() * kStride) {
        memory_.add(sizeof(Tally));
        run.milestones.push_back(run.tally);
      }
      run.tally.add(slots[run.size].value);
    }
    return run.tally;
  }

 private:
  struct Run {
    std::vector<Tally> milestones{Tally()};
    /// That of the last call.
    Tally tally;
    std::size_t size = 0;
  };

  std::map<std::uint32_t, Run> runs_;
  Reservation memory_;
};

}  // namespace

void Tally::add(const Scalar& value) {
  if (value.is_blank()) return;
  ++filled;
  if (value.is_error() && !error) error = value.error;
  if (!value.is_number()) return;
  ++numbers;
  earlier_sum += last;
  last = value.number;
  least = std::min(least, last);
  greatest = std::max(greatest, last);
}

double Tally::sum() const { return add_and_snap(earlier_sum, last); }

Tally tally_of(Context& context, std::span<const Operand> operands) {
  Tally tally;
  if (const auto ranges = operands[0].ranges; ranges.size() == 1 && ranges[0].columns() == 1) {
    const Area& area = ranges[0].area;
    CellColumn* column = context.book().sheet(ranges[0].sheet).column(area.left);
    const std::span<const Slot> slots =
        column != nullptr ? column->between(area.top, area.bottom) : std::span<Slot>();
    if (slots.size() > 2 * RunningTallies::kStride) {
      tally = column->memo<RunningTallies>(context.resources()).of(slots);
    } else {
      for (const Slot& slot : slots) tally.add(slot.value);
    }
    operands = operands.subspan(1);
  }
  for_each_value(context, operands, [&](const Scalar& value, bool is_direct) {
    tally.add(is_direct ? context.as_number(value) : value);
  });
  return tally;
}

}  // namespace xlsx::calc
