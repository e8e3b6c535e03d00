// The part of Converter that gives dates, times, timestamps and durations, and writes them as text.

#include <cmath>

#include "core/base/iso.h"
#include "core/value/common_spellings.h"
#include "core/value/converter.h"

namespace xlsx {
namespace {

constexpr double kLeastPlainSerial = 10'000;
constexpr Mismatch kInZoneGap{Code::kInvalid, "clocks skip that time in this `time_zone`", "",
                              "is a time that the clocks skip"};

/// What a family of dates or times gives, and the hint for text that is not spelled as one.
struct MomentTarget {
  Kind kind;
  const char* spelling_hint;
};

MomentTarget moment_target(Family family) {
  constexpr const char* kTimestampHint = "it fits neither `timestamp_format` nor `locale`";
  switch (family) {
    case Family::kDate: return {Kind::kDate, "it fits neither `date_format` nor `locale`"};
    case Family::kTime: return {Kind::kTime, "it fits neither `time_format` nor `locale`"};
    case Family::kTimestamp: return {Kind::kTimestamp, kTimestampHint};
    case Family::kTimestampTz: return {Kind::kTimestampTz, kTimestampHint};
    case Family::kDuration: return {Kind::kDuration, "a duration is spelled 26:30 or 26:30:00"};
    case Family::kBoolean:
    case Family::kInteger:
    case Family::kFloat:
    case Family::kDecimal:
    case Family::kText:
    case Family::kBinary:
    case Family::kJson:
    case Family::kAny: break;
  }
  return {Kind::kBlank, ""};
}

std::optional<std::int64_t> whole_number(const Value& value) {
  if (value.kind == Kind::kInteger) return value.integer;
  const bool is_whole =
      value.kind == Kind::kReal && std::abs(value.real) < 1e15 && std::trunc(value.real) == value.real;
  return is_whole ? std::optional(static_cast<std::int64_t>(value.real)) : std::nullopt;
}

}  // namespace

Converter::Result Converter::to_moment(const Value& in, Value& out) {
  if (const auto whole = family_ != Family::kDuration ? whole_number(in) : std::nullopt) {
    if (const auto digits = forms_.packed_digits(*whole, moment_target(family_).kind)) {
      const auto packed = forms_.read_moment(*digits, moment_target(family_).kind);
      return packed ? from_moment(*packed, out) : Mismatch{Code::kInvalid, "it does not fit the pattern"};
    }
  }
  if (kNumberKinds.has(in.kind)) return from_number(in, out);
  if (in.kind != Kind::kText) return from_moment(in, out);
  auto moment = forms_.read_moment(in.text(), moment_target(family_).kind);
  if (!moment && takes_unmistakable_moments_) moment = read_unmistakable_moment(in.text());
  const bool wants_clock = kClockKinds.has(moment_target(family_).kind);
  const bool is_usable = moment && (kClockKinds.has(moment->kind) == wants_clock ||
                                    (family_ == Family::kTime && moment->kind != Kind::kDate));
  if (is_usable) return from_moment(*moment, out);
  text_ = moment ? "" : suggest_moment_spelling(in.text());
  if (text_.empty()) return Mismatch{Code::kInvalid, moment_target(family_).spelling_hint};
  return Mismatch{Code::kInvalid, "", text_.c_str(), "is not written in the expected form"};
}

bool Converter::convert_by_pattern(std::string_view text, Value& out) {
  const auto moment = forms_.read_by_first_pattern(text, plain_kind_);
  if (!moment || moment->kind != plain_kind_ || (plain_kind_ == Kind::kDate && moment->integer % kDay != 0))
    return false;
  out = Value::of(plain_kind_, moment->integer);
  return true;
}

Converter::Result Converter::from_number(const Value& in, Value& out) const {
  const Value number = as_stored(in);
  const double count = number.kind == Kind::kReal ? number.real : static_cast<double>(number.integer);
  const auto length = number.kind == Kind::kDecimal
                          ? std::nullopt
                          : to_milliseconds(count, family_ == Family::kDuration ? kSecond : kDay);
  if (family_ == Family::kDuration) {
    out = Value::of(Kind::kDuration, length.value_or(0));
    return length ? std::nullopt : Result({Code::kOverflow, "it is out of range"});
  }
  if (length && *length >= 0 && family_ == Family::kTime && is_in_calendar(*length - 25'569 * kDay)) {
    out = Value::of(Kind::kTime, time_of_day(*length));
    return std::nullopt;
  }
  const auto moment = length ? from_serial(*length, system_) : std::nullopt;
  if (!moment) return Mismatch{Code::kInvalid, "no day has that serial number"};
  if (refuses_small_serials_ && count < kLeastPlainSerial) {
    return Mismatch{Code::kInvalid, "it has no date format, and is too small to be taken for a date",
                    "`format='yyyy'` reads a year"};
  }
  return from_moment(Value::of(Kind::kTimestamp, *moment), out);
}

Converter::Result Converter::from_moment(const Value& in, Value& out) const {
  const Kind kind = moment_target(family_).kind;
  std::int64_t moment = in.integer;
  if (provenance_.is_strict) {
    const bool is_narrowed = (in.kind == Kind::kTimestampTz && kind != in.kind) ||
                             (kind == Kind::kDate && time_of_day(moment) != 0) ||
                             (kind == Kind::kTime && kCalendarKinds.has(in.kind));
    if (is_narrowed)
      return Mismatch{Code::kInvalid, "a part of it would be lost", "declare the column's type",
                      "has more detail than the column can hold"};
  }
  if (kind == Kind::kTimestampTz) {
    const auto zoned = in.kind == kind ? in : zone_.with_offset(moment);
    out = zoned.value_or(Value());
    return zoned ? std::nullopt : Result(kInZoneGap);
  }
  if (in.kind == Kind::kTimestampTz) {
    moment = zone_.to_local(in);
    if (!is_in_calendar(moment)) return Mismatch{Code::kInvalid, "it leaves the years 1 to 9999"};
  }
  if (kind == Kind::kDate) moment -= time_of_day(moment);
  if (kind == Kind::kTime && in.kind == Kind::kDuration && moment != time_of_day(moment)) {
    return Mismatch{Code::kInvalid, "it is not a time of day", "a `DURATION` column holds it"};
  }
  out = Value::of(kind, kind == Kind::kTime ? time_of_day(moment) : moment);
  return std::nullopt;
}

Converter::Result Converter::write_moment(const Value& in) {
  DatePattern* pattern = forms_.moment_writer(in.kind);
  if (pattern == nullptr) {
    IsoBuffer buffer;
    text_ = write_iso(in, buffer);
  } else if (in.kind == Kind::kTime && pattern->fields().has_calendar()) {
    return Mismatch{Code::kInvalid, "its pattern asks for a date, which a time lacks"};
  } else {
    const auto moment =
        pattern->fields().has_zone() && in.kind != Kind::kTimestampTz ? zone_.with_offset(in.integer) : in;
    if (!moment) return kInZoneGap;
    text_ = pattern->write(*moment);
  }
  return std::nullopt;
}

}  // namespace xlsx
