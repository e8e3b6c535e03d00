#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace xlsx {

bool is_valid_utf8(std::string_view bytes);
std::size_t count_characters(std::string_view text);
/// The columns that it takes in a terminal.
std::size_t terminal_width(std::string_view text);
void append_utf8(std::string& text, char32_t code_point);
/// Text in an encoding that ICU knows by that name, as UTF-8. An unknown one is an Error.
std::string to_utf8(std::string_view bytes, const std::string& encoding);
/// Gives the name back if ICU knows such an encoding, and otherwise throws an Error.
std::string check_encoding(std::string_view name);

/// Whether a character is a letter, or a decimal digit, of any script.
bool is_unicode_letter(char32_t code_point);
bool is_unicode_digit(char32_t code_point);

/// The bytes of the character that starts `text`, if it is a currency sign; else nothing.
std::string_view leading_currency_sign(std::string_view text);

/// Text that is equal for any two spellings that differ only in letter case.
std::string fold_case(std::string_view text);

/// As fold_case, and without differences of composition, width, white space and punctuation.
/// `%`, `#` and symbols such as currency signs stay, because they tell headers apart.
std::string loose_key(std::string_view text);

/// `Order No.` and `OrderNo` give `order_no`. Empty if the text has no letter or digit.
std::string snake_case(std::string_view text);

/// A pattern in which `*` is any run of characters and `?` any one. Letter case is ignored.
class Wildcard {
 public:
  explicit Wildcard(std::string_view pattern) : pattern_(fold_case(pattern)) {}
  [[nodiscard]] bool matches(std::string_view text) const;

 private:
  std::string pattern_;
};

}  // namespace xlsx
