#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace xlsx::syntax {

/// A structured reference, such as `Sales[[#Totals],[Net]:[Gross]]` or `[@Net]`.
struct TableReference {
  /// Empty for the table that the formula lies in.
  std::string table{};
  /// Both are empty for all columns. For one column they are the same.
  std::string first_column{};
  std::string last_column{};
  bool has_header = false;
  bool has_body = false;
  bool has_totals = false;
  /// Only the formula's own row of the body.
  bool is_own_row = false;
};

/// Takes the text of a kBrackets token. Nothing if it is malformed.
std::optional<TableReference> parse_table_reference(std::string_view text);

/// A column's name in its brackets, with the characters escaped that have a meaning there.
std::string bracketed_column(std::string_view name);

}  // namespace xlsx::syntax
