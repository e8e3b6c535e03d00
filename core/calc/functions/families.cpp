#include "core/calc/functions/families.h"

#include <algorithm>
#include <vector>

namespace xlsx::calc {

std::span<const Function* const> all_functions() {
  static const std::vector<const Function*> functions = [] {
    std::vector<const Function*> all;
    for (const std::span<const Function> family : {
             mathematical_functions(), matrix_functions(),      rank_functions(),
             statistical_functions(),  financial_functions(),   lookup_functions(),
             reference_functions(),    criteria_functions(),    database_functions(),
             array_functions(),        information_functions(), text_functions(),
             number_text_functions(),  date_functions(),        distribution_functions(),
             regression_functions(),   subtotal_functions(),    workday_functions(),
             splitting_functions(),    unit_functions(),        logical_functions(),
             aggregate_functions(),
         }) {
      for (const Function& function : family) all.push_back(&function);
    }
    std::ranges::sort(all, {}, &Function::name);
    return all;
  }();
  return functions;
}

const Function* find_function(std::string_view name) {
  const auto functions = all_functions();
  const auto found = std::ranges::lower_bound(functions, name, {}, &Function::name);
  return found != functions.end() && (*found)->name == name ? *found : nullptr;
}

}  // namespace xlsx::calc
