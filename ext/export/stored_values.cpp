#include "ext/export/stored_values.h"

#include <cmath>
#include <cstdlib>

#include "core/base/iso.h"
#include "core/base/text.h"
#include "ext/host/values.h"

namespace xlsx {
namespace {

/// The digits after the point of an ISO text's seconds.
std::string_view fraction_of_seconds(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos) return {};
  return text.substr(point + 1, text.find_first_not_of("0123456789", point + 1) - point - 1);
}

bool is_finer_than_milliseconds(std::string_view fraction) {
  return fraction.find_first_not_of('0', 3) != std::string_view::npos;
}

/// Rounds, but never into the next second, so that the last moment of a day stays in that day.
std::optional<Value> parse_within_second(std::string_view text, std::string_view fraction) {
  if (!fraction.starts_with("999")) return parse_iso(text);
  return parse_iso(std::string(text).erase(text.find('.') + 4, fraction.size() - 3));
}

/// A moment as the kind that a family has, unless a part of it would be lost.
std::optional<Value> whole_moment(const Value& moment, Family family) {
  const bool is_local = moment.kind == Kind::kDate || moment.kind == Kind::kTimestamp;
  if (family == Family::kDate && is_local && time_of_day(moment.integer) == 0)
    return Value::of(Kind::kDate, moment.integer);
  if (family == Family::kTimestamp && is_local) return Value::of(Kind::kTimestamp, moment.integer);
  if (family == Family::kDuration && kClockKinds.has(moment.kind))
    return Value::of(Kind::kDuration, moment.integer);
  return family == Family::kTime && moment.kind == Kind::kTime ? std::optional(moment) : std::nullopt;
}

}  // namespace

bool has_microseconds(std::string_view text) {
  return is_finer_than_milliseconds(fraction_of_seconds(text)) && parse_iso(trim(text));
}

std::optional<Value> exact_moment(std::string_view text) {
  if (!may_be_exact_moment(text)) return std::nullopt;
  const bool has_clock =
      (text.size() == 19 || ((text.size() == 23 || text.size() == 26) && text[19] == '.')) &&
      text[10] == ' ' && text[13] == ':' && text[16] == ':';
  if (!has_clock && text.size() != 10) return std::nullopt;
  const auto moment = parse_within_second(text, fraction_of_seconds(text));
  return moment && moment->kind == (has_clock ? Kind::kTimestamp : Kind::kDate) ? moment : std::nullopt;
}

StoredValues::StoredValues(const Type& declared, const Rules& rules)
    : type_(declared), family_(declared.family()), zone_(rules.text(Setting::kTimeZone).value_or("")) {
  const bool is_moment = declared.is_temporal() && family_ != Family::kTimestampTz;
  const bool takes_no_numbers = family_ == Family::kBoolean || declared.is_temporal();
  if (takes_no_numbers) literal_kinds_.remove(Kind::kInteger);
  if (takes_no_numbers || family_ == Family::kInteger) literal_kinds_.remove(Kind::kReal);
  if (is_moment || declared.is_number() || family_ == Family::kBoolean || family_ == Family::kAny)
    literal_kinds_.remove(Kind::kText);
  if (family_ == Family::kBoolean ||
      (is_moment && (rules.has_date_patterns() || rules.is_set(Setting::kTimeFormat))))
    converter_.emplace(declared, rules, Provenance{.is_strict = is_moment});
}

StoredValues::Reading StoredValues::interpret(const Value& stored) {
  if (literal_kinds_.has(stored.kind)) return {stored};
  if (family_ == Family::kAny) {
    const auto moment = exact_moment(stored.text());
    const bool is_rounded = moment && is_finer_than_milliseconds(fraction_of_seconds(stored.text()));
    return {moment.value_or(stored), is_rounded ? Reading::Is::kRounded : Reading::Is::kExact};
  }
  const Reading misfit{stored, Reading::Is::kAgainstType};
  if (type_.is_temporal()) return as_moment(stored).value_or(misfit);
  if (family_ == Family::kInteger && stored.kind == Kind::kReal && stored.real == std::trunc(stored.real))
    return {stored};
  const std::optional<Value> meant = family_ == Family::kBoolean   ? as_boolean(stored)
                                     : family_ == Family::kDecimal ? as_decimal(stored.text())
                                                                   : std::nullopt;
  return meant ? Reading{*meant} : misfit;
}

std::optional<Value> StoredValues::as_boolean(const Value& stored) {
  if (const auto number = stored_number(stored))
    return *number == 0 || *number == 1 ? std::optional(Value::of_boolean(*number == 1)) : std::nullopt;
  Value truth;
  return converter_ && !converter_->convert(stored, truth) ? std::optional(truth) : std::nullopt;
}

std::optional<Value> StoredValues::as_decimal(std::string_view text) {
  constexpr int kLargestMagnitude = 300;
  const bool is_code = text.starts_with('+') || (text.size() > 1 && text[0] == '0' && is_digit(text[1]));
  auto number = is_code ? std::nullopt : Decimal::parse(text);
  if (!number || std::abs(number->magnitude()) > kLargestMagnitude) return std::nullopt;
  const auto scale = static_cast<int>(type_.scale);
  if (type_.length > 0 &&
      (!number->round(scale, Rounding::kFail) ||
       (!number->is_zero() && number->magnitude() > static_cast<int>(type_.length) - scale))) {
    return std::nullopt;
  }
  // A long number is to be text, and as that it keeps its own spelling.
  digits_ = number->significant_digits() > kDoubleDigits ? std::string(text) : number->to_text();
  return Value::of(Kind::kDecimal, digits_);
}

std::optional<StoredValues::Reading> StoredValues::as_moment(const Value& stored) {
  const auto reading = [](const Value& moment, bool is_rounded) {
    return Reading{moment, is_rounded ? Reading::Is::kRounded : Reading::Is::kExact};
  };
  if (const auto seconds = stored_number(stored)) {
    // Arithmetic on doubles leaves errors far below a microsecond.
    constexpr double kNoise = 5e-7;
    const auto length = family_ == Family::kDuration ? to_milliseconds(*seconds, kSecond) : std::nullopt;
    if (!length) return std::nullopt;
    return reading(Value::of(Kind::kDuration, *length),
                   std::abs(static_cast<double>(*length) / kSecond - *seconds) > kNoise);
  }
  const std::string_view fraction = fraction_of_seconds(stored.text());
  if (auto moment = parse_within_second(stored.text(), fraction)) {
    if (moment->kind == Kind::kTimestampTz && family_ == Family::kTimestamp)
      moment = Value::of(Kind::kTimestamp, zone_.to_local(*moment));
    moment = whole_moment(*moment, family_);
    if (!moment || (kCalendarKinds.has(moment->kind) && !is_in_calendar(moment->integer)))
      return std::nullopt;
    return reading(*moment, is_finer_than_milliseconds(fraction));
  }
  Value moment;
  return converter_ && !converter_->convert(stored, moment) ? std::optional(Reading{moment}) : std::nullopt;
}

}  // namespace xlsx
