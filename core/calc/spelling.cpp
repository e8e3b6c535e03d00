#include "core/calc/spelling.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/calc/values.h"
#include "core/numfmt/digits.h"
#include "core/numfmt/renderer.h"
#include "core/numfmt/typed_number.h"

namespace xlsx::calc {

struct Spelling::Formats {
  /// A code in a formula is written with the marks of the United States, whatever the locale.
  FormatLocale locale;
  DateSystem system;
  /// Nothing for a code that Excel refuses.
  std::map<std::string, std::optional<FormatRenderer>, std::less<>> renderers{};

  const std::optional<FormatRenderer>& renderer(std::string_view code) {
    constexpr std::size_t kMostKept = 64;
    if (const auto known = renderers.find(code); known != renderers.end()) return known->second;
    if (renderers.size() == kMostKept) renderers.clear();
    std::optional<FormatRenderer>& made = renderers[std::string(code)];
    if (FormatCode::fault_of(code).empty()) made.emplace(code, locale, system);
    return made;
  }
};

Spelling::Spelling(const Options& options, DateSystem system)
    : marks_(options.locale.empty() ? Marks{.currency = "$"} : locale_marks(options.locale)),
      moments_(options.locale, system, options.now),
      formats_(std::make_shared<Formats>(Formats{FormatLocale(options.locale, Marks()), system})) {}

std::optional<double> Spelling::read_number(std::string_view text) const {
  constexpr std::size_t kLongestNumber = 255;
  if (text.size() > kLongestNumber || std::ranges::none_of(text, is_digit)) return std::nullopt;
  if (const std::optional<double> number = read_typed_number(text, marks_)) return number;
  const std::optional<TypedMoment> moment = read_moment(text);
  // A space may stand before a number or a time, but not before a date.
  if (!moment || (moment->day && text.starts_with(' '))) return std::nullopt;
  return static_cast<double>(moment->day.value_or(0)) + moment->time;
}

std::string Spelling::write_number(double number) const {
  constexpr int kLongestPlain = 20;
  if (std::abs(number) < 1e15 && number == std::trunc(number))
    return std::to_string(static_cast<std::int64_t>(number));
  Decimal shown = Decimal::from_double_as_shown(std::abs(number));
  const int length =
      shown.magnitude() > 0 ? shown.magnitude() : 2 - shown.magnitude() + shown.significant_digits();
  std::string text;
  if (length <= kLongestPlain) {
    text = shown.to_text();
  } else {
    // A third digit of the exponent takes the place of the last of the number.
    if (std::abs(shown.magnitude() - 1) > 98)
      shown.round(kDoubleDigits - 1 - shown.magnitude(), Rounding::kHalfUp);
    text = shown.digits();
    if (text.size() > 1) text.insert(1, ".");
    text += shown.magnitude() > 0 ? "E+" : "E-";
    append_padded(text, static_cast<std::uint64_t>(std::abs(shown.magnitude() - 1)), 2);
  }
  if (const std::size_t point = text.find('.'); point != std::string::npos)
    text.replace(point, 1, marks_.decimal);
  return number < 0 ? "-" + text : text;
}

std::optional<std::string> Spelling::write_in_format(const Value& value, std::string_view code) {
  if (code.empty()) return std::string(value.kind == Kind::kText ? value.text() : value.real < 0 ? "-" : "");
  const std::optional<FormatRenderer>& renderer = formats_->renderer(code);
  if (!renderer) return std::nullopt;
  if (renderer->lacks_calendar()) throw Declined{"calls TEXT with a calendar that is not supported"};
  std::string buffer;
  const Value shown = renderer->show(value, buffer);
  if (shown.kind == Kind::kBlank) return std::nullopt;
  return std::string(shown.text());
}

}  // namespace xlsx::calc
