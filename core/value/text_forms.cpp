#include "core/value/text_forms.h"

#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/base/json.h"
#include "core/value/common_spellings.h"

namespace xlsx {
namespace {

constexpr std::array kMomentKinds{Kind::kDate, Kind::kTime, Kind::kTimestamp};
constexpr std::array kMomentSettings{Setting::kDateFormat, Setting::kTimeFormat, Setting::kTimestampFormat};

std::size_t moment_slot(Kind kind) { return kind == Kind::kDate ? 0 : kClockKinds.has(kind) ? 1 : 2; }

Settings text_format_settings(std::string_view format) {
  Settings settings;
  const auto offer = [&](Setting setting, const std::string& pattern) {
    if (settings.find(setting) == nullptr) settings.set(setting, pattern);
  };
  for (const std::string& pattern : parse_text_list(format)) {
    if (pattern.empty() || has_digit_place(pattern)) {
      offer(Setting::kIntegerFormat, pattern);
      offer(Setting::kDecimalFormat, pattern);
    } else {
      offer(DateFields(pattern).has_calendar() ? Setting::kDateFormat : Setting::kTimeFormat, pattern);
      offer(Setting::kTimestampFormat, pattern);
    }
  }
  return settings;
}

std::optional<std::string> first_of(const std::vector<std::string>& patterns) {
  return patterns.empty() ? std::nullopt : std::optional(patterns[0]);
}

}  // namespace

Settings format_settings(const Type& type, std::string_view format) {
  Settings settings;
  switch (type.family()) {
    case Family::kText: return about("format", [&] { return text_format_settings(format); });
    case Family::kInteger: settings.set(Setting::kIntegerFormat, format); break;
    case Family::kFloat:
    case Family::kDecimal: settings.set(Setting::kDecimalFormat, format); break;
    case Family::kDate: settings.set(Setting::kDateFormat, format); break;
    case Family::kTime:
    case Family::kDuration: settings.set(Setting::kTimeFormat, format); break;
    case Family::kTimestamp:
    case Family::kTimestampTz: settings.set(Setting::kTimestampFormat, format); break;
    case Family::kBoolean:
    case Family::kBinary:
    case Family::kJson:
    case Family::kAny: fail("format does not apply to the type {}", to_text(type));
  }
  return settings;
}

bool has_patterns_for_days(const Rules& rules) {
  return !rules.text(Setting::kLocale).value_or("").empty() || !rules.list(Setting::kDateFormat).empty() ||
         !rules.list(Setting::kTimestampFormat).empty();
}

TextForms::TextForms(Rules rules)
    : rules_(std::move(rules)),
      marks_(rules_.marks()),
      locale_(rules_.text(Setting::kLocale).value_or("")),
      integer_writer_(first_of(rules_.list(Setting::kIntegerFormat))),
      decimal_writer_(first_of(rules_.list(Setting::kDecimalFormat))) {}

NumberPattern TextForms::compile(std::string_view pattern) const {
  return {pattern, locale_, marks_, rules_.choice(Setting::kRounding, kRoundingWords)};
}

std::vector<NumberPattern>& TextForms::number_patterns(bool is_integer) {
  auto& patterns = number_patterns_[is_integer ? 1 : 0];
  if (patterns) return *patterns;
  std::vector<NumberPattern> compiled;
  for (const std::string& pattern :
       rules_.list(is_integer ? Setting::kIntegerFormat : Setting::kDecimalFormat)) {
    if (!pattern.empty()) compiled.push_back(compile(pattern));
  }
  return patterns.emplace(std::move(compiled));
}

std::vector<DatePattern>& TextForms::date_patterns(Kind kind) {
  const std::size_t slot = moment_slot(kind);
  if (date_patterns_[slot]) return *date_patterns_[slot];
  std::vector<std::string> patterns = rules_.list(kMomentSettings[slot]);
  if (patterns.empty() && !locale_.empty()) patterns = locale_patterns(locale_, kMomentKinds[slot]);
  writes_iso_[slot] = patterns.empty() || patterns[0].empty();
  std::vector<DatePattern> compiled;
  for (const std::string& pattern : patterns) {
    if (!pattern.empty())
      compiled.emplace_back(pattern, locale_, static_cast<int>(rules_.count(Setting::kCenturyStart)));
  }
  return date_patterns_[slot].emplace(std::move(compiled));
}

bool TextForms::read_number(std::string_view text, bool is_integer, TypedNumber& number) {
  const bool is_plain = parse_number_text(text, marks_, number);
  // A pattern may quote `%`, and then it means something else.
  if (is_plain && number.sign_of_unit != "%") return true;
  for (const NumberPattern& pattern : number_patterns(is_integer)) {
    if (const auto value = pattern.read(text)) {
      number = {*value, "", true, !value->is_whole()};
      return true;
    }
  }
  return is_plain;
}

std::optional<Value> TextForms::read_by_first_pattern(std::string_view text, Kind kind) {
  auto& known = date_patterns_[moment_slot(kind)];
  std::vector<DatePattern>& patterns = known ? *known : date_patterns(kind);
  return patterns.empty() ? std::nullopt : patterns[0].read(text);
}

std::optional<Value> TextForms::read_moment(std::string_view text, Kind kind) {
  const auto read_as = [&](Kind form) -> std::optional<Value> {
    for (DatePattern& pattern : date_patterns(form)) {
      if (const auto moment = pattern.read(text)) return moment;
    }
    return std::nullopt;
  };
  if (const auto moment = read_as(kind)) return moment;
  if (const auto moment = parse_iso(text)) return moment;
  for (const Kind other : kMomentKinds) {
    if (moment_slot(other) == moment_slot(kind)) continue;
    if (const auto moment = read_as(other)) return moment;
  }
  const auto expanded = expand_compact_timestamp(text);
  return expanded ? parse_iso(*expanded) : std::nullopt;
}

std::optional<std::string> TextForms::packed_digits(std::int64_t number, Kind kind) {
  constexpr std::size_t kDigitsOfASerial = 5;
  if (number < 0) return std::nullopt;
  for (const Kind form : kMomentKinds) {
    if (kClockKinds.has(form) != kClockKinds.has(kind)) continue;
    for (const DatePattern& pattern : date_patterns(form)) {
      const std::size_t width = pattern.fields().packed_width();
      if (width == 0) continue;
      const std::string digits = std::to_string(number);
      // A number cell has lost its leading zeros. They are put back unless it may be a date's serial.
      const bool has_lost_zeros =
          digits.size() < width &&
          (form == Kind::kTime || (digits.size() + 1 == width && digits.size() > kDigitsOfASerial));
      if (digits.size() == width || has_lost_zeros) return std::string(width - digits.size(), '0') + digits;
    }
  }
  return std::nullopt;
}

std::optional<std::string> TextForms::write_number(const Value& number, NumberStyle style) {
  const bool uses_integer_format = style == NumberStyle::kInteger && integer_writer_;
  const std::optional<std::string>& pattern = uses_integer_format ? integer_writer_ : decimal_writer_;
  const auto exact = pattern ? to_decimal(number) : std::nullopt;
  if (!exact) return plain_text(number);
  if (!pattern->empty()) return number_patterns(uses_integer_format)[0].write(*exact);
  if (style != NumberStyle::kDecimal)
    return write_without_pattern(*exact, style == NumberStyle::kInteger, marks_);
  if (!blank_decimal_pattern_) blank_decimal_pattern_ = compile("#,###.000");
  return blank_decimal_pattern_->write(*exact);
}

DatePattern* TextForms::moment_writer(Kind kind) {
  if (kind == Kind::kDuration) return nullptr;
  std::vector<DatePattern>& patterns = date_patterns(kind);
  return writes_iso_[moment_slot(kind)] ? nullptr : patterns.data();
}

}  // namespace xlsx
