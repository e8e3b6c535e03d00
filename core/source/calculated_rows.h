#pragma once

#include <memory>

#include "core/calc/calculator.h"

namespace xlsx {

/// A workbook's calculator, which is made when it is first needed, and anew after it has failed.
class Calculation {
 public:
  Calculation(Workbook& workbook, bool trusts_saved_results)
      : workbook_(workbook), trusts_saved_results_(trusts_saved_results) {}

  [[nodiscard]] Workbook& workbook() const { return workbook_; }
  [[nodiscard]] bool trusts_saved_results() const { return trusts_saved_results_; }

  /// Returns `use(calculator)`.
  template <typename Use>
  auto with_calculator(Use use) {
    if (!calculator_)
      calculator_.emplace(workbook_,
                          calc::Options{workbook_.file().options.surroundings, trusts_saved_results_});
    try {
      return use(*calculator_);
    } catch (...) {
      calculator_.reset();
      throw;
    }
  }
  calc::Outcome outcome(const Sheet& sheet, Address cell) {
    return with_calculator(
        [&](calc::Calculator& calculator) { return calculator.outcome(sheet.position - 1, cell); });
  }
  /// What a stored cell holds once it is calculated. It is blank if that is declined.
  Value value_of(const Sheet& sheet, std::uint32_t row, const Cell& cell);

 private:
  Workbook& workbook_;
  bool trusts_saved_results_;
  std::optional<calc::Calculator> calculator_;
};

/// The same rows, with the results of the formulas that `calculation` does not trust, and the cells that they
/// spill into.
std::unique_ptr<RowSource> with_results(std::unique_ptr<RowSource> rows, const Sheet& sheet,
                                        Calculation& calculation);

}  // namespace xlsx
