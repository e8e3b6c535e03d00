#pragma once

#include <string>
#include <string_view>

namespace xlsx::syntax {

/// A formula that a user typed, as an xlsx file must store it: without its `=`, and with the prefixes of
/// newer functions and of LET's names. One that does not parse, or is too long for Excel, is an Error.
std::string to_stored_formula(std::string_view typed);

}  // namespace xlsx::syntax
