#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/cells.h"

namespace xlsx::syntax {

enum class TokenKind : std::uint8_t {
  kEnd,
  kNumber,
  kString,    ///< with its quotes
  kError,     ///< `#N/A`
  kCells,     ///< `A1`, `$A$1:B2`, `A:B`, `1:3`
  kName,      ///< a defined name, a name of LET, TRUE or FALSE
  kFunction,  ///< a name right before a `(`
  kBrackets,  ///< `Sales[Net]` or `[@Net]`; in OpenDocument, `[.A1]`
  kSign,      ///< an operator, a bracket, a separator, or a character that has no meaning
};

/// Its texts lie in the formula, side by side. The tokens of any text add up to that text.
struct Token {
  TokenKind kind = TokenKind::kEnd;
  /// The white space before it.
  std::string_view space{};
  /// `Jan!`, `'Q1:Q4'!`, `[1]Jan!` or the like, or empty. `sheets_of` takes it apart.
  std::string_view qualifier{};
  std::string_view text{};
  /// For kCells.
  Cells cells{};

  [[nodiscard]] bool is(std::string_view sign) const { return kind == TokenKind::kSign && text == sign; }
  [[nodiscard]] std::string_view whole() const {
    return {space.data(), space.size() + qualifier.size() + text.size()};
  }
};

enum class Dialect : std::uint8_t { kExcel, kOpenDocument };

/// Splits a stored formula, without its `=`, into tokens. It takes any text and never fails.
class Lexer {
 public:
  explicit Lexer(std::string_view formula, Dialect dialect = Dialect::kExcel)
      : rest_(formula), dialect_(dialect) {}

  /// The last token is kEnd, with the white space at the end. It then repeats, without that.
  Token next();

 private:
  std::string_view take(std::size_t size);
  [[nodiscard]] std::size_t measure(Token& token) const;

  std::string_view rest_;
  Dialect dialect_;
};

/// All tokens but kEnd.
std::vector<Token> tokens_of(std::string_view formula);

/// What a string literal or a name in single quotes stands for. Other text is given as it is.
std::string unquoted(std::string_view text);

/// The first `wanted` outside single quotes, or npos.
std::size_t find_unquoted(std::string_view text, char wanted);

/// Whether all of `text` is an error as Excel writes it, such as `#N/A`.
bool is_error_name(std::string_view text);

/// A function's name in capitals, without `_xlfn.` and its like.
std::string plain_function_name(std::string_view written);

}  // namespace xlsx::syntax
