#include "core/formula/sheets.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/formula/lexer.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

/// `R`, `C2`, `R1C1` and the like.
bool reads_as_r1c1(std::string_view name) {
  for (const char axis : {'r', 'c'}) {
    if (name.empty() || to_lower(name[0]) != axis) continue;
    name.remove_prefix(std::min(name.find_first_not_of("0123456789", 1), name.size()));
  }
  return name.empty();
}

std::optional<std::string> typed_sheet(std::string_view text) {
  if (text.size() < 2 || text.front() != '\'' || text.back() != '\'') {
    // A second `!` belongs to a list of areas or to a formula.
    if (text.empty() || text.find('!') != std::string_view::npos) return std::nullopt;
    return std::string(text);
  }
  std::string name = syntax::unquoted(text);
  return quote_text(name) == text ? std::optional(std::move(name)) : std::nullopt;
}

}  // namespace

bool sheet_needs_quotes(std::string_view name) {
  if (reads_as_r1c1(name) || is_digit(name[0]) || name[0] == '.' || parse_address(name) ||
      equals_ignoring_case(name, "TRUE") || equals_ignoring_case(name, "FALSE"))
    return true;
  while (!name.empty()) {
    const auto [code, size] = first_character(name);
    if (code != '_' && code != '.' && !is_unicode_letter(code) && !is_unicode_digit(code)) return true;
    name.remove_prefix(size);
  }
  return false;
}

std::string quote_sheet(std::string_view name) {
  return sheet_needs_quotes(name) ? quote_text(name) : std::string(name);
}

std::optional<Reference> parse_reference(std::string_view text) {
  Reference reference;
  if (const std::size_t mark = text.rfind('!'); mark != std::string_view::npos) {
    reference.sheet = typed_sheet(text.substr(0, mark));
    if (!reference.sheet) return std::nullopt;
    text.remove_prefix(mark + 1);
  }
  const auto area = parse_area(trim(text));
  if (!area) return std::nullopt;
  reference.area = *area;
  return reference;
}

syntax::Sheets syntax::sheets_of(std::string_view qualifier) {
  if (qualifier.empty()) return {};
  if (qualifier == "#REF!") return {.is_deleted = true};
  qualifier.remove_suffix(1);
  // Excel puts a whole span in quotes, and other programs each of its ends.
  const std::size_t parted = find_unquoted(qualifier, ':');
  std::string whole = unquoted(qualifier.substr(0, parted));
  if (parted != std::string_view::npos) whole += ':' + unquoted(qualifier.substr(parted + 1));

  std::string_view names = whole;
  consume(names, "[0]");  // The workbook itself.
  if (names.find('[') != std::string_view::npos) return {.is_in_other_workbook = true};
  const std::size_t colon = names.find(':');
  if (colon == std::string_view::npos) return {std::string(names)};
  return {std::string(names.substr(0, colon)), std::string(names.substr(colon + 1))};
}

}  // namespace xlsx
