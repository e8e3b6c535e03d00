#pragma once

#include <string>
#include <string_view>

namespace xlsx::syntax {

/// A formula that a user typed, as an xlsx file must store it: without its `=`, and with the prefixes of
/// newer functions and of LET's names. One that does not parse, or is too long for Excel, is an Error.
std::string to_stored_formula(std::string_view typed);

/// Whether a stored formula may work on arrays, as one that is typed into Excel does. Stored as a plain
/// formula, it would take one cell of each range instead.
bool may_need_arrays(std::string_view stored);

/// Spells out the table and the row of references such as `[@Net]`, which a file can't hold. `table` is the
/// Excel table that the formula lies in. It is an Error if that is needed and empty.
std::string with_full_table_references(std::string_view stored, std::string_view table);

}  // namespace xlsx::syntax
