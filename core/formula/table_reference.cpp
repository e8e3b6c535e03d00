#include "core/formula/table_reference.h"

#include "core/base/text.h"

namespace xlsx::syntax {
namespace {

void skip_spaces(std::string_view& text) {
  while (!text.empty() && is_ascii_space(text[0])) text.remove_prefix(1);
}

/// Takes what lies before the next `]`, and that bracket.
std::string take_table_item(std::string_view& text) {
  std::string item;
  while (!text.empty() && !consume(text, "]")) {
    if (text[0] == '\'' && text.size() > 1) text.remove_prefix(1);
    item += text[0];
    text.remove_prefix(1);
  }
  return item;
}

bool add_table_rows(TableReference& reference, std::string_view word) {
  const auto is = [&](std::string_view known) { return equals_ignoring_case(word, known); };
  reference.has_header |= is("#All") || is("#Headers");
  reference.has_body |= is("#All") || is("#Data");
  reference.has_totals |= is("#All") || is("#Totals");
  reference.is_own_row |= is("#This Row");
  return is("#All") || is("#Headers") || is("#Data") || is("#Totals") || is("#This Row");
}

/// `text` starts after an item's opening bracket.
bool add_table_item(TableReference& reference, std::string_view& text, bool follows_colon) {
  if (text.starts_with('#')) return !follows_colon && add_table_rows(reference, take_table_item(text));
  if (follows_colon == reference.first_column.empty()) return false;
  reference.last_column = take_table_item(text);
  if (!follows_colon) reference.first_column = reference.last_column;
  return true;
}

}  // namespace

std::optional<TableReference> parse_table_reference(std::string_view text) {
  TableReference reference;
  reference.table = text.substr(0, text.find('['));
  text.remove_prefix(reference.table.size());
  if (!consume(text, "[")) return std::nullopt;
  reference.is_own_row = consume(text, "@");
  if (!trim(text).starts_with('[')) {
    if (!add_table_item(reference, text, false) || !text.empty()) return std::nullopt;
  }
  for (bool follows_colon = false; !text.empty();) {
    skip_spaces(text);
    if (!consume(text, "[") || !add_table_item(reference, text, follows_colon)) return std::nullopt;
    skip_spaces(text);
    follows_colon = consume(text, ":");
    if (!follows_colon && !consume(text, ",") && !(consume(text, "]") && text.empty())) return std::nullopt;
  }
  const bool has_edge = reference.has_header || reference.has_totals;
  if (reference.is_own_row && (has_edge || reference.has_body)) return std::nullopt;
  if (reference.has_header && reference.has_totals && !reference.has_body) return std::nullopt;
  reference.has_body |= !has_edge;
  return reference;
}

std::string bracketed_column(std::string_view name) {
  std::string text = "[";
  for (const char c : name) {
    if (c == '[' || c == ']' || c == '#' || c == '\'' || c == '@') text += '\'';
    text += c;
  }
  return text + ']';
}

}  // namespace xlsx::syntax
