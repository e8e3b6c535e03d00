#include "core/write/report/column_fit.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/intl/unicode.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {

namespace {

constexpr double kMargins = 1.7;
constexpr double kWidestText = kWidestColumn - kMargins;
constexpr double kBoldWidening = 1.1;

double character_width(char32_t code) {
  if (code < 0x80) {
    if (std::u32string_view(U"MWmw@%").find(code) != std::u32string_view::npos) return 1.7;
    return code >= 'A' && code <= 'Z' ? 1.25 : 1;
  }
  if (code >= 0x300 && code < 0x370) return 0;
  // Hangul, the scripts of China and Japan, their full-width forms, and emoji.
  const bool is_wide = (code >= 0x1100 && code < 0x1160) || (code >= 0x2600 && code < 0xD7A4) ||
                       (code >= 0xF900 && code < 0xFB00) || (code >= 0xFE30 && code < 0xFF61) ||
                       code >= 0xFFE0;
  return is_wide ? 2.1 : 1.15;
}

/// Of its longest line.
double shown_text_width(std::string_view text) {
  double widest = 0;
  for (double width = 0; !text.empty() && widest < kWidestText;) {
    const Utf8Character next = first_character(text);
    width = next.code == '\n' ? 0 : width + character_width(next.code);
    widest = std::max(widest, width);
    text.remove_prefix(next.size);
  }
  return widest;
}

double digits_before_point(double number) { return number < 10 ? 1 : std::floor(std::log10(number)) + 1; }

/// General rounds to eleven characters, or uses an exponent within them.
double general_width(double number) {
  return std::min(static_cast<double>(fmt::formatted_size("{:.11g}", std::abs(number))), 11.0);
}

/// The most that a token takes, but for the digits that a large number adds.
double token_width(const FormatToken& token, double number) {
  using Is = FormatToken::Is;
  constexpr double kLongestName = 11;
  const auto letters = static_cast<double>(token.text.size());
  switch (token.is) {
    case Is::kLiteral: return shown_text_width(token.text);
    case Is::kGap:
    case Is::kFill: return 1;
    case Is::kComma: return 0;
    case Is::kPercent: return character_width('%');
    case Is::kText:
    case Is::kGeneral: return general_width(number);
    case Is::kYear:
    case Is::kEraYear:
    case Is::kBuddhistYear:
    case Is::kEra:
    case Is::kHalfDay: return 4;
    case Is::kMonth:
    case Is::kDays:
    case Is::kWeekday: return letters <= 2 ? 2 : letters == 3 ? 5 : kLongestName;
    case Is::kHours:
    case Is::kMinutes:
    case Is::kSeconds: return 2;
    case Is::kElapsed: {
      const char unit = to_lower(token.text[0]);
      return std::max(letters, digits_before_point(std::abs(number) * (unit == 'h'   ? 24
                                                                       : unit == 'm' ? 1440
                                                                                     : 86400)));
    }
    default: return letters;
  }
}

double formatted_width(const FormatCode& format, double number) {
  using Is = FormatToken::Is;
  const FormatSection* section = format.section_for(number);
  const double sign = number < 0 ? 1 : 0;
  if (section == nullptr) return sign + general_width(number);
  double width = sign;
  double places = 0;
  bool is_before_point = true;
  for (const FormatToken& token : section->tokens) {
    width += token_width(token, number);
    is_before_point = is_before_point && token.is != Is::kPoint;
    if (is_before_point && token.is == Is::kDigit) places += static_cast<double>(token.text.size());
  }
  if (!section->has(Is::kDigit) || section->has(Is::kExponent)) return width;
  const double digits = digits_before_point(std::abs(number) * (section->has(Is::kPercent) ? 100 : 1) + 0.5);
  const double separators = section->has(Is::kComma) ? std::floor((digits - 1) / 3) : 0;
  return width + separators + (section->has(Is::kFractionBar) ? digits : std::max(digits - places, 0.0));
}

}  // namespace

unsigned wrapped_height(std::string_view text, double width) {
  constexpr unsigned kLineHeight = 15;
  constexpr unsigned kTallestRow = 409;
  // In hundredths of a digit. It goes by bytes, for speed: the first byte of a character tells its script.
  static constexpr auto kWidths = [] {
    std::array<std::uint8_t, 256> widths{};
    for (std::size_t byte = 0; byte < widths.size(); ++byte)
      widths[byte] = byte >= 0xE3                 ? 210
                     : byte >= 0xC0               ? 115
                     : byte >= 0x80               ? 0
                     : byte >= 'A' && byte <= 'Z' ? 130
                                                  : 100;
    return widths;
  }();
  const auto room = static_cast<std::size_t>(100 * std::max(width - kMargins, 1.0));
  std::size_t lines = 0;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    std::size_t length = 0;
    for (const char byte : line) length += kWidths[static_cast<unsigned char>(byte)];
    lines += std::max<std::size_t>((length + room - 1) / room, 1);
    start += line.size() + 1;
  }
  return lines > 1 ? static_cast<unsigned>(std::min<std::size_t>(lines * kLineHeight, kTallestRow)) : 0;
}

double ColumnFit::width_of(const Value& value) {
  if (value.kind == Kind::kText || value.kind == Kind::kError) return shown_text_width(value.text());
  // Excel shows a boolean in the reader's language, as in VERDADERO.
  if (value.kind == Kind::kBoolean) return 10;
  const ValueSort look = look_of(value);
  std::optional<FormatCode>& format = formats_[static_cast<std::size_t>(look)];
  if (!format) format = FormatCode::parse(usual_format(column_, look));
  return formatted_width(*format, cell_number(value, system_));
}

void ColumnFit::add(const Value& value) {
  if (value.is_blank()) return;
  kinds_.add(value.kind);
  ++count_;
  double& widest = value.kind == Kind::kText ? text_width_ : number_width_;
  widest = std::max(widest, width_of(value));
}

void ColumnFit::add_total(const Value& value) {
  double& widest = value.kind == Kind::kText ? text_width_ : number_width_;
  if (!value.is_blank()) widest = std::max(widest, kBoldWidening * width_of(value));
}

void ColumnFit::add_header() {
  constexpr double kFilterButton = 2.5;
  text_width_ = std::max(text_width_, kBoldWidening * shown_text_width(column_.name) + kFilterButton);
}

void ColumnFit::expect_more() {
  constexpr double kThousandfold = 3;
  constexpr double kUnseenNumber = 19;
  // A column that was empty so far may yet hold numbers.
  if (count_ == 0) number_width_ = std::max(number_width_, kUnseenNumber);
  if (kinds_.of(Kind::kInteger) + kinds_.of(Kind::kReal) + kinds_.of(Kind::kDecimal) > 0)
    number_width_ += kThousandfold;
}

double ColumnFit::width() const {
  constexpr double kNarrowest = 9;
  constexpr double kWidest = 255;
  if (column_.width > 0.0) return *column_.width;
  const double needed = std::max(std::min(text_width_, kWidestText), number_width_) + kMargins;
  return std::clamp(std::ceil(needed - 1e-9), kNarrowest, kWidest);
}

bool ColumnFit::cuts_header() const {
  return kBoldWidening * shown_text_width(column_.name) + kMargins > width();
}

std::string_view ColumnFit::alignment() const {
  if (2 * kinds_.of(Kind::kText) >= count_) return "left";
  return 2 * kinds_.of(Kind::kBoolean) > count_ ? "center" : "right";
}

}  // namespace xlsx
