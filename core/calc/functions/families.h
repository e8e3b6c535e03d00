#pragma once

#include <span>

#include "core/calc/function.h"

// Each family has a file, which ends with its table of functions.

namespace xlsx::calc {

std::span<const Function> mathematical_functions();
std::span<const Function> matrix_functions();
std::span<const Function> rank_functions();
std::span<const Function> statistical_functions();
std::span<const Function> financial_functions();
std::span<const Function> lookup_functions();
std::span<const Function> reference_functions();
std::span<const Function> criteria_functions();
std::span<const Function> database_functions();
std::span<const Function> array_functions();
std::span<const Function> information_functions();
std::span<const Function> text_functions();
std::span<const Function> number_text_functions();
std::span<const Function> date_functions();
std::span<const Function> distribution_functions();
std::span<const Function> regression_functions();
std::span<const Function> subtotal_functions();
std::span<const Function> workday_functions();
std::span<const Function> splitting_functions();
std::span<const Function> unit_functions();
std::span<const Function> logical_functions();
std::span<const Function> aggregate_functions();

}  // namespace xlsx::calc
