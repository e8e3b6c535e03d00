#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/calc/calculator.h"
#include "core/write/follow/edits.h"

namespace xlsx {

/// The cells of an edited workbook, with the results that its formulas now give.
class CurrentCells {
 public:
  struct Difference {
    Address cell;
    calc::Outcome outcome;
  };

  /// Its text lasts only for the call.
  using Visit = std::function<void(Address cell, const calc::Scalar& value, std::uint32_t style)>;

  /// `emptied` are the cells of the pivot tables that wait to be refreshed.
  CurrentCells(Workbook& workbook, const Edits& edits, Edits::Areas emptied,
               const Surroundings& surroundings);

  /// The cells whose results are not the saved ones, row by row.
  const std::vector<Difference>& differences(std::uint32_t sheet);
  /// What the array formulas of a sheet fill.
  std::vector<Area> array_areas(std::uint32_t sheet) { return calculator_.array_areas(sheet); }
  [[nodiscard]] const Edits::Areas& emptied() const { return emptied_; }

  /// Whether the export changed one of these cells, or something that it depends on.
  bool was_changed(const calc::Range& cells);
  /// Also true if one of them got the result that it lacked.
  bool differs(const calc::Range& cells);
  /// Reads the sheet once, and visits the cells in `areas` that are not blank, in no order.
  void for_each_cell(std::uint32_t sheet, const std::vector<Area>& areas, const Visit& visit);

 private:
  bool has_difference(const calc::Range& cells, bool needs_cause);

  Workbook& workbook_;
  const Edits& edits_;
  Edits::Areas emptied_;
  calc::Calculator calculator_;
  std::map<std::uint32_t, std::vector<Difference>> differences_;
  Reservation memory_;
};

/// The cells that the source of a chart or a pivot table stands for.
struct SourceCells {
  std::vector<calc::Range> ranges;
  /// If not, it is a formula, and `ranges` are all of the sheets that it may read.
  bool is_exact = true;
};

/// `formula` is ranges, a defined name or an Excel table. `home` may be null.
SourceCells cells_of_source(Workbook& workbook, std::string_view formula, const Sheet* home);

}  // namespace xlsx
