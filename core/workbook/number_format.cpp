#include "core/workbook/number_format.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/text.h"

namespace xlsx {
namespace {

/// The first section of a format code, which is the one for positive numbers.
struct FormatSection {
  /// The characters that mean something, in lower case.
  std::string symbols;
  /// The text that is shown as it is: before the first `0`, between any two, and after the last.
  std::vector<std::string> literals{1};
  bool is_elapsed = false;
  bool has_condition = false;
};

/// Takes the text up to `end` and the mark itself, and returns the text.
std::string_view take_until(std::string_view& code, char end) {
  const std::string_view taken = code.substr(0, code.find(end));
  code.remove_prefix(std::min(taken.size() + 1, code.size()));
  return taken;
}

void read_bracket(std::string_view inside, FormatSection& section) {
  const std::string text = lower_ascii(inside);
  if (text.empty()) return;
  section.has_condition |= text[0] == '<' || text[0] == '>' || text[0] == '=';
  section.is_elapsed |= (text[0] == 'h' || text[0] == 'm' || text[0] == 's') &&
                        text.find_first_not_of(text[0]) == std::string::npos;
  if (text[0] == '$') section.literals.back() += inside.substr(1, inside.find('-') - 1);
}

FormatSection first_section(std::string_view code) {
  FormatSection section;
  while (!code.empty() && code[0] != ';') {
    const char c = code[0];
    code.remove_prefix(1);
    if (c == '"') {
      section.literals.back() += take_until(code, '"');
    } else if (c == '[') {
      read_bracket(take_until(code, ']'), section);
    } else if (c == '\\' || c == '_' || c == '*') {
      if (c == '\\') section.literals.back() += code.substr(0, 1);
      code.remove_prefix(code.empty() ? 0 : 1);
      while (c != '\\' && !code.empty() && (code[0] & 0xC0) == 0x80) code.remove_prefix(1);
    } else if (!is_ascii(c) || std::string_view(" -+()$/:").find(c) != std::string_view::npos) {
      section.literals.back() += c;
    } else {
      section.symbols += to_lower(c);
      if (c == '0') section.literals.emplace_back();
    }
  }
  return section;
}

}  // namespace

FormatClass classify_format(std::string_view code) {
  const FormatSection section = first_section(code);
  if (section.is_elapsed) return FormatClass::kElapsed;
  std::string symbols = section.symbols;
  const auto has_any = [&](const char* letters) {
    return symbols.find_first_of(letters) != std::string::npos;
  };
  if (symbols.find("general") != std::string::npos) return FormatClass::kNumber;
  if (symbols.size() >= 2 && symbols.find_first_not_of('0') == std::string::npos && !section.has_condition) {
    return FormatClass::kZeroPadded;
  }
  // Zeros after seconds are their fraction; any other digit makes the letters mere text.
  for (const char* fraction : {"s.0", "s,0"}) {
    if (const std::size_t at = symbols.find(fraction); at != std::string::npos) {
      symbols.erase(at + 1, symbols.find_first_not_of('0', at + 2) - at - 1);
    }
  }
  if (has_any("0#?")) return FormatClass::kNumber;
  const bool has_time = has_any("hs");
  const bool has_date = has_any("yde") || symbols.find("mmm") != std::string::npos ||
                        symbols.find("aaa") != std::string::npos || (!has_time && has_any("m"));
  if (has_date) return has_time ? FormatClass::kDateTime : FormatClass::kDate;
  return has_time ? FormatClass::kTime : FormatClass::kNumber;
}

NumberFormat builtin_format(std::uint32_t id) {
  // ECMA-376, part 1, 18.8.30. Where it differs by locale, the code is that of en-US or else ja-JP.
  static constexpr std::array<std::pair<std::uint32_t, std::string_view>, 38> kCodes{{
      {1, "0"},
      {2, "0.00"},
      {3, "#,##0"},
      {4, "#,##0.00"},
      {5, "$#,##0_);($#,##0)"},
      {6, "$#,##0_);[Red]($#,##0)"},
      {7, "$#,##0.00_);($#,##0.00)"},
      {8, "$#,##0.00_);[Red]($#,##0.00)"},
      {9, "0%"},
      {10, "0.00%"},
      {11, "0.00E+00"},
      {12, "# ?/?"},
      {13, R"(# ??/??)"},
      {14, "mm-dd-yy"},
      {15, "d-mmm-yy"},
      {16, "d-mmm"},
      {17, "mmm-yy"},
      {18, "h:mm AM/PM"},
      {19, "h:mm:ss AM/PM"},
      {20, "h:mm"},
      {21, "h:mm:ss"},
      {22, "m/d/yy h:mm"},
      {32, R"(h"時"mm"分")"},
      {33, R"(h"時"mm"分"ss"秒")"},
      {37, "#,##0 ;(#,##0)"},
      {38, "#,##0 ;[Red](#,##0)"},
      {39, "#,##0.00;(#,##0.00)"},
      {40, "#,##0.00;[Red](#,##0.00)"},
      {41, R"(_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_))"},
      {42, R"(_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_))"},
      {43, R"(_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_))"},
      {44, R"(_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_))"},
      {45, "mm:ss"},
      {46, "[h]:mm:ss"},
      {47, "mmss.0"},
      {48, "##0.0E+0"},
      {49, "@"},
      {79, "[h]:mm:ss"},
  }};
  for (const auto& [known, code] : kCodes) {
    if (known == id) return {std::string(code), classify_format(code)};
  }
  const auto is_in = [&](std::uint32_t first, std::uint32_t last) { return id >= first && id <= last; };
  if (is_in(34, 35) || is_in(52, 53) || is_in(55, 56)) return {"yyyy/m/d", FormatClass::kDateOrTime};
  if (is_in(27, 36) || is_in(50, 58) || is_in(71, 74) || id == 81) return {"yyyy/m/d", FormatClass::kDate};
  if (id == 77) return {"d/m/yyyy h:mm", FormatClass::kDateTime};
  if (is_in(75, 80)) return {"h:mm:ss", FormatClass::kTime};
  return {"General", FormatClass::kNumber};
}

std::string show_zero_padded(std::int64_t number, std::string_view code) {
  const std::vector<std::string> literals = first_section(code).literals;
  std::string digits = std::to_string(number).substr(number < 0 ? 1 : 0);
  const std::size_t places = literals.size() - 1;
  if (digits.size() < places) digits.insert(0, places - digits.size(), '0');
  // Digits beyond the places go before the first.
  const std::size_t extra = digits.size() - places;
  std::string text = (number < 0 ? "-" : "") + literals[0] + digits.substr(0, extra);
  for (std::size_t place = 0; place < places; ++place) text += digits[extra + place] + literals[place + 1];
  return text;
}

}  // namespace xlsx
