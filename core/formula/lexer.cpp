#include "core/formula/lexer.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace xlsx::syntax {
namespace {

constexpr auto kErrorLiterals = std::to_array<std::string_view>(
    {"#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#GETTING_DATA",
     "#FIELD!", "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!", "#EXTERNAL!", "#PYTHON!"});

template <typename Test>
std::size_t run_length(std::string_view text, Test test) {
  return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), test) - text.begin());
}

// Each of these gives the length of what `text` starts with, or 0 if it starts with no such thing.

std::size_t quoted_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size() && text[at] == text[0]) {
    at = text.find(text[0], at + 1);
    if (at++ == std::string_view::npos) return 0;
  }
  return at;
}

std::size_t name_length(std::string_view text) {
  return text.starts_with('\'') ? quoted_length(text) : run_length(text, is_name_character);
}

/// Brackets nest twice at most, and `'` escapes the next character.
std::size_t brackets_length(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && depth <= 2; ++at) {
    if (text[at] == '[') ++depth;
    if (text[at] == ']' && --depth == 0) return at + 1;
    if (text[at] == '\'') ++at;
  }
  return 0;
}

std::size_t number_length(std::string_view text) {
  const auto digits_from = [&](std::size_t at) { return at + run_length(text.substr(at), is_digit); };
  std::size_t size = digits_from(0);
  if (text.substr(size).starts_with('.')) size = digits_from(size + 1);
  if (size == 0 || text.substr(0, size) == ".") return 0;
  if (size + 1 >= text.size() || to_lower(text[size]) != 'e') return size;
  const std::size_t exponent = size + (text[size + 1] == '+' || text[size + 1] == '-' ? 2 : 1);
  return digits_from(exponent) > exponent ? digits_from(exponent) : size;
}

std::size_t error_length(std::string_view text) {
  if (!text.starts_with('#')) return 0;
  for (const std::string_view literal : kErrorLiterals) {
    if (equals_ignoring_case(text.substr(0, literal.size()), literal)) return literal.size();
  }
  return 0;
}

std::size_t qualifier_length(std::string_view text) {
  // Excel writes this in place of a sheet that was deleted.
  if (std::string_view rest = text; consume(rest, "#REF!"))
    return name_length(rest) + error_length(rest) > 0 ? text.size() - rest.size() : 0;
  // LibreOffice puts another workbook's address in quotes within the brackets.
  const std::size_t address = text.starts_with("['") ? quoted_length(text.substr(1)) : 0;
  std::size_t size =
      address > 0 && text.substr(address + 1).starts_with(']') ? address + 2 : brackets_length(text);
  const std::string_view first = text.substr(size, name_length(text.substr(size)));
  size += first.size();
  // `A1:Jan!A5` is a range from the cell A1, and no span of sheets.
  if (!first.empty() && text.substr(size).starts_with(':') && !parse_address(first))
    size += 1 + name_length(text.substr(size + 1));
  return text.substr(size).starts_with('!') ? size + 1 : 0;
}

}  // namespace

std::string_view Lexer::take(std::size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::size_t Lexer::measure(Token& token) const {
  const auto found = [&](TokenKind kind, std::size_t size) {
    token.kind = kind;
    return size;
  };
  if (rest_.empty()) return found(token.qualifier.empty() ? TokenKind::kEnd : TokenKind::kSign, 0);
  if (std::string_view after = rest_; const auto cells = take_cells(after)) {
    token.cells = *cells;
    return found(TokenKind::kCells, rest_.size() - after.size());
  }
  if (const std::size_t size = number_length(rest_); size > 0) return found(TokenKind::kNumber, size);
  if (const std::size_t size = error_length(rest_); size > 0) return found(TokenKind::kError, size);
  if (const std::size_t size = rest_[0] == '"' ? quoted_length(rest_) : 0; size > 0)
    return found(TokenKind::kString, size);
  if (dialect_ == Dialect::kOpenDocument && rest_[0] == '[') {
    const std::size_t end = find_unquoted(rest_, ']');
    if (end != std::string_view::npos) return found(TokenKind::kBrackets, end + 1);
  }
  const std::size_t name = name_length(rest_);
  if (const std::size_t size = brackets_length(rest_.substr(name)); size > 0)
    return found(TokenKind::kBrackets, name + size);
  if (name > 0)
    return found(rest_.substr(name).starts_with('(') ? TokenKind::kFunction : TokenKind::kName, name);
  // What is never closed takes the rest, so that no text is searched twice.
  if (rest_[0] == '"' || rest_[0] == '\'' || rest_[0] == '[') return found(TokenKind::kSign, rest_.size());
  const bool is_pair = rest_.starts_with("<=") || rest_.starts_with(">=") || rest_.starts_with("<>");
  return found(TokenKind::kSign, is_pair ? 2 : 1);
}

Token Lexer::next() {
  Token token;
  token.space = take(run_length(rest_, is_ascii_space));
  token.qualifier = take(dialect_ == Dialect::kExcel ? qualifier_length(rest_) : 0);
  token.text = take(measure(token));
  return token;
}

std::vector<Token> tokens_of(std::string_view formula) {
  std::vector<Token> tokens;
  Lexer lexer(formula);
  for (Token token = lexer.next(); token.kind != TokenKind::kEnd; token = lexer.next())
    tokens.push_back(token);
  return tokens;
}

std::string unquoted(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return std::string(text);
  std::string plain;
  for (std::size_t at = 1; at + 1 < text.size(); at += text[at] == text[0] ? 2U : 1U) plain += text[at];
  return plain;
}

std::size_t find_unquoted(std::string_view text, char wanted) {
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\'') is_quoted = !is_quoted;
    if (text[at] == wanted && !is_quoted) return at;
  }
  return std::string_view::npos;
}

bool is_error_name(std::string_view text) {
  return std::ranges::find(kErrorLiterals, text) != kErrorLiterals.end();
}

std::string plain_function_name(std::string_view written) {
  const std::string upper = upper_ascii(written);
  std::string_view name = upper;
  consume(name, "_XLFN.");
  consume(name, "_XLWS.");
  return std::string(name);
}

}  // namespace xlsx::syntax
