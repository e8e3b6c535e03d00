#include "core/formula/open_document.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/formula/lexer.h"
#include "core/formula/sheets.h"

namespace xlsx::syntax {
namespace {

/// Functions that Excel has under another name. Excel's own CEILING and FLOOR are stored with a prefix; those
/// without one round a negative number in another way, so they must not be taken for Excel's.
constexpr auto kOpenFunctions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"COM.MICROSOFT.CEILING", "CEILING"},
    {"COM.MICROSOFT.FLOOR", "FLOOR"},
    {"COM.MICROSOFT.NETWORKDAYS.INTL", "NETWORKDAYS.INTL"},
    {"COM.MICROSOFT.WORKDAY.INTL", "WORKDAY.INTL"},
    {"CEILING", "_xlfn.CEILING.MATH"},
    {"FLOOR", "_xlfn.FLOOR.MATH"},
    {"FDIST", "_xlfn.F.DIST"},
    {"FINV", "_xlfn.F.INV"},
    {"FORMULA", "_xlfn.FORMULATEXT"},
});

std::string from_open_function(std::string_view name) {
  for (const auto& [open, excel] : kOpenFunctions) {
    if (name == open) return std::string(excel);
  }
  if (consume(name, "COM.MICROSOFT.")) return "_xlfn." + std::string(name);
  consume(name, "LEGACY.");
  return std::string(name);
}

struct OpenCorner {
  std::string book;
  std::string sheet;
  std::string_view cell;
};

OpenCorner split_open_corner(std::string_view text) {
  OpenCorner corner;
  if (const std::size_t mark = text.starts_with('\'') ? find_unquoted(text, '#') : std::string_view::npos;
      mark != std::string_view::npos && !text.substr(mark).starts_with("#REF!")) {
    corner.book = '[' + unquoted(text.substr(0, mark)) + ']';
    text.remove_prefix(mark + 1);
  }
  const std::size_t dot = text.rfind('.');
  corner.cell = text.substr(dot + 1);
  std::string_view sheet = text.substr(0, dot == std::string_view::npos ? 0 : dot);
  consume(sheet, "$");
  corner.sheet = unquoted(sheet);
  return corner;
}

std::optional<std::string> translate_open_address(std::string_view address) {
  const std::size_t colon = find_unquoted(address, ':');
  const OpenCorner first = split_open_corner(address.substr(0, colon));
  const OpenCorner last =
      colon == std::string_view::npos ? OpenCorner() : split_open_corner(address.substr(colon + 1));
  std::string cells(first.cell);
  if (!last.cell.empty()) cells.append(":").append(last.cell);
  if (cells.find("#REF!") != std::string::npos || first.sheet == "#REF!" || last.sheet == "#REF!")
    return "#REF!";
  if (!parse_area(cells)) return std::nullopt;
  if (first.sheet.empty()) return cells;
  const bool is_span = !last.sheet.empty() && last.sheet != first.sheet;
  const bool is_plain =
      first.book.empty() && !sheet_needs_quotes(first.sheet) && !(is_span && sheet_needs_quotes(last.sheet));
  const std::string sheets = first.book + first.sheet + (is_span ? ':' + last.sheet : "");
  return (is_plain ? sheets : quote_text(sheets)) + '!' + cells;
}

/// Builds a formula from the tokens of OpenDocument's.
class OpenTranslator {
 public:
  void add(const Token& token) {
    text_ += token.space;
    switch (token.kind) {
      case TokenKind::kFunction: text_ += from_open_function(token.text); break;
      case TokenKind::kName: text_ += token.text.substr(token.text.starts_with("$$") ? 2 : 0); break;
      case TokenKind::kBrackets:
        text_ += translate_open_address(token.text.substr(1, token.text.size() - 2))
                     .value_or(std::string(token.text));
        break;
      case TokenKind::kSign: add_sign(token.text); break;
      default: text_ += token.text;
    }
    is_after_function_ = token.kind == TokenKind::kFunction;
  }

  std::string finish() { return std::move(text_); }

 private:
  /// What lies within one pair of brackets, from the last separator on.
  struct Argument {
    std::size_t start;
    bool is_of_call;
    bool is_union = false;
  };

  void add_sign(std::string_view sign) {
    if (sign == "~" && !open_.empty()) open_.back().is_union = true;
    if ((sign == ";" || sign == ")") && !open_.empty()) end_argument();
    if (sign == ")" && !open_.empty()) open_.pop_back();
    // The marks for a list, a union, a row of an array and an intersection.
    const std::size_t mark = std::string_view(";~|!").find(sign[0]);
    text_ += mark == std::string_view::npos ? sign : std::string_view(",,; ").substr(mark, 1);
    if (sign == "(") open_.push_back({text_.size(), is_after_function_});
  }

  /// A union as an argument needs brackets, because Excel writes both with a comma.
  void end_argument() {
    Argument& argument = open_.back();
    if (std::exchange(argument.is_union, false) && argument.is_of_call)
      text_.insert(argument.start, "(") += ')';
    argument.start = text_.size() + 1;
  }

  std::string text_;
  std::vector<Argument> open_;
  bool is_after_function_ = false;
};

}  // namespace

std::string from_open_address(std::string_view address) {
  return translate_open_address(address).value_or(std::string(address));
}

std::vector<Area> areas_of_open_addresses(std::string_view addresses) {
  std::vector<Area> areas;
  while (!addresses.empty()) {
    const std::string_view address = addresses.substr(0, find_unquoted(addresses, ' '));
    if (const auto reference = parse_reference(from_open_address(address))) areas.push_back(reference->area);
    addresses.remove_prefix(std::min(address.size() + 1, addresses.size()));
  }
  return areas;
}

std::string from_open_formula(std::string_view stored) {
  // Excel 2007 saved its own syntax, under this prefix.
  const bool is_excels = consume(stored, "msoxl:");
  const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(stored, is_letter) - stored.begin());
  if (stored.substr(letters).starts_with(":=") || stored.starts_with("of:"))
    stored.remove_prefix(letters + 1);
  consume(stored, "=");
  if (is_excels) return std::string(stored);
  OpenTranslator translator;
  Lexer lexer(stored, Dialect::kOpenDocument);
  for (Token token = lexer.next(); token.kind != TokenKind::kEnd; token = lexer.next()) translator.add(token);
  return translator.finish();
}

}  // namespace xlsx::syntax
