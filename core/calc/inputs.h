#pragma once

#include <string_view>

#include "core/base/calendar.h"
#include "core/base/json.h"
#include "core/calc/values.h"

// The JSON objects in which users give values to cells and names.

namespace xlsx::calc {

/// An Error that names `what`, unless the text is a JSON object. Its values may be arrays of arrays.
Json parse_inputs(std::string_view text, std::string_view what);

/// A number, a text, a boolean or a blank, or a date for text that is exactly an ISO date or timestamp which
/// the date system has. It borrows the text. Anything else is an Error that names `key`.
Value input_value(const Json& input, std::string_view key, DateSystem system);

/// One value, a column for an array, or rows for an array of arrays. It borrows the texts.
Operand input_operand(const Json& input, Scratch& scratch);

}  // namespace xlsx::calc
