#include "core/read/cells/what_if.h"

#include "core/base/error.h"
#include "core/calc/cell_scalars.h"
#include "core/calc/inputs.h"

namespace xlsx {

const WhatIf::Asked& WhatIf::asked(std::string_view reference) {
  if (const auto known = asked_.find(reference); known != asked_.end()) return known->second;
  Asked asked{find_one_cell(workbook_, reference)};
  const Address address = asked.cell.address;
  const auto rows = workbook_.open_stored_rows(*asked.cell.sheet, {});
  const Row* row = rows->next();
  while (row != nullptr && row->number < address.row) row = rows->next();
  if (const Cell* cell = row != nullptr && row->number == address.row ? row->find(address.column) : nullptr) {
    asked.style = cell->style;
    asked.stored = as_stored(cell->value);
  }
  return asked_.emplace(reference, std::move(asked)).first->second;
}

const SheetCell& WhatIf::input_cell(const std::string& key) {
  if (const auto known = input_cells_.find(key); known != input_cells_.end()) return known->second;
  return input_cells_.emplace(key, find_one_cell(workbook_, key, ", so it can't be an input")).first->second;
}

OwnedValue WhatIf::value(std::string_view reference, std::string_view inputs) {
  const Asked& wanted = asked(reference);
  const Json given = calc::parse_inputs(inputs, "xlsx_value: the third argument");
  const DateSystem system = workbook_.date_system();
  inputs_.clear();
  for (const Json& input : given.items) {
    const SheetCell& cell = input_cell(input.key);
    const Value value = calc::input_value(input, input.key, system);
    inputs_.push_back({cell.sheet->position - 1, cell.address, calc::to_scalar(value, system).value()});
  }
  const calc::Outcome outcome = calculation_.with_calculator([&](calc::Calculator& calculator) {
    calculator.assume(inputs_);
    return calculator.outcome(wanted.cell.sheet->position - 1, wanted.cell.address);
  });
  if (!outcome.declined.empty()) {
    fail("{}: {}!{} has no result for these inputs, because {}", workbook_.label(), wanted.cell.sheet->name,
         to_text(wanted.cell.address), outcome.declined);
  }
  return outcome.is_as_saved ? wanted.stored : calc::to_cell_value(outcome.value, workbook_, wanted.style);
}

}  // namespace xlsx
