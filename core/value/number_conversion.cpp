// The part of Converter that gives integers, floats and DECIMAL.

#include <cmath>
#include <limits>

#include "core/value/common_spellings.h"
#include "core/value/converter.h"

namespace xlsx {
namespace {

constexpr Mismatch kOutOfRange{Code::kOverflow, "it is out of range"};
constexpr Mismatch kTooManyDigits{Code::kOverflow, "a number cannot carry its digits",
                                  "`precision=high` keeps them", "has too many digits"};

bool fits_bits(std::int64_t integer, int bits) {
  const std::int64_t rest = integer >> (bits - 1);
  return rest == 0 || rest == -1;
}

}  // namespace

Converter::Result Converter::read_number(std::string_view text) {
  if (!forms_.read_number(text, family_ == Family::kInteger, typed_)) {
    text_ = suggest_number_spelling(text);
    return Mismatch{Code::kInvalid, "", text_.c_str(),
                    text_.empty() ? "" : "is not written in the expected form"};
  }
  if (!provenance_.is_strict) return std::nullopt;
  if (typed_.is_code || (typed_.has_plus && !takes_plus_))
    return Mismatch{Code::kInvalid, "it is a code", "a `TEXT` column would keep it",
                    "is a code, and not a number"};
  if (!has_marks_ && has_second_reading(text, typed_)) {
    return Mismatch{Code::kInvalid, "it can be read in two ways", "set `decimal_mark` or `locale`",
                    "could be two different numbers"};
  }
  return std::nullopt;
}

Converter::Result Converter::to_number(const Value& in, Value& out) {
  Value number = in;
  if (in.kind == Kind::kBoolean) number.kind = Kind::kInteger;
  if (kCalendarKinds.has(in.kind) || kClockKinds.has(in.kind)) {
    const std::int64_t serial = kClockKinds.has(in.kind) ? in.integer : to_serial(in.integer, system_);
    number = serial % kDay == 0 ? Value::of_integer(serial / kDay)
                                : Value::of_real(static_cast<double>(serial) / kDay);
  }
  const bool is_float =
      family_ == Family::kFloat || (family_ == Family::kDecimal && precision_ == Precision::kLow);

  if (number.kind == Kind::kInteger && family_ == Family::kInteger) {
    out = Value::of_integer(number.integer);
    return fits_bits(number.integer, integer_bits_) ? std::nullopt : Result(kOutOfRange);
  }
  if (number.kind == Kind::kReal && (is_float || is_within_scale(number.real)))
    return to_float(number.real, out);
  if (provenance_.is_strict && is_float && !number.has(Value::kFromDouble) &&
      (number.kind == Kind::kDecimal || (number.kind == Kind::kInteger && !fits_a_double(number.integer)))) {
    return Mismatch{Code::kInvalid, "it has more digits than a double holds",
                    "a `TEXT` column would keep them", "has too many digits"};
  }

  if (number.kind == Kind::kText) {
    if (const Result mismatch = read_number(number.text())) return mismatch;
  } else if (const auto exact = to_decimal(number)) {
    typed_.value = *exact;
  } else {
    return kOutOfRange;
  }
  if (family_ == Family::kInteger) return to_integer(typed_.value, out);
  if (!is_float) return to_fixed_point(typed_.value, out);
  const auto real = typed_.value.to_double();
  return real ? to_float(*real, out) : kOutOfRange;
}

/// Whether a double is already what this DECIMAL would give for it, which spares spelling it out.
bool Converter::is_within_scale(double number) const {
  if (family_ != Family::kDecimal || precision_ != Precision::kNormal || target_.scale == 0 ||
      target_.scale > kDoubleDigits) {
    return false;
  }
  const double units = std::nearbyint(number * kExactPowersOfTen[target_.scale]);
  return std::abs(units) < kExactPowersOfTen[std::min<std::size_t>(target_.length, kDoubleDigits)] &&
         units / kExactPowersOfTen[target_.scale] == number;
}

bool Converter::fits_plainly(std::uint32_t places, double number) const {
  return places <= target_.scale && target_.length >= target_.scale &&
         std::abs(number) <
             kExactPowersOfTen[std::min<std::size_t>(target_.length - target_.scale, kDoubleDigits)];
}

Converter::Result Converter::to_integer(Decimal& number, Value& out) const {
  if (!number.round(0, rounding_)) {
    return Mismatch{Code::kInvalid, "it has a fraction",
                    provenance_.forbids_integer_rounding ? "" : "set `integer_rounding`"};
  }
  const auto integer = number.to_integer();
  if (!integer || !fits_bits(*integer, integer_bits_)) return kOutOfRange;
  out = Value::of_integer(*integer);
  return std::nullopt;
}

Converter::Result Converter::to_float(double number, Value& out) const {
  const double largest = target_.id == TypeId::kFloat ? 3.4028235e38 : std::numeric_limits<double>::max();
  // SQL's infinity passes between doubles, as it does in SQLite.
  if (std::abs(number) > largest && (target_.id == TypeId::kFloat || family_ == Family::kDecimal))
    return kOutOfRange;
  out = Value::of_real(number);
  return std::nullopt;
}

Converter::Result Converter::to_fixed_point(Decimal& number, Value& out) {
  const auto scale = static_cast<int>(target_.scale);
  if (target_.length == 0) {
    const bool is_in_range =
        number.magnitude() <= kMostDecimalDigits && number.significant_digits() <= kMostDecimalDigits;
    if (!is_in_range || !number.to_double()) return kOutOfRange;
  } else if (!number.round(scale, rounding_)) {
    return Mismatch{Code::kInvalid, "it has more decimal places", "set `rounding`",
                    "has too many decimal places"};
  } else if (!number.is_zero() && number.magnitude() > static_cast<int>(target_.length) - scale) {
    return kOutOfRange;
  }

  if (precision_ == Precision::kHigh) {
    text_ = number.to_text(scale);
    out = Value::of(Kind::kDecimal, text_);
  } else if (target_.length > 0 && scale == 0) {
    const auto integer = number.to_integer();
    if (!integer) return kTooManyDigits;
    out = Value::of_integer(*integer);
  } else {
    if (number.significant_digits() > kDoubleDigits &&
        !fits_a_double(number.to_integer().value_or(INT64_MAX))) {
      return kTooManyDigits;
    }
    out = Value::of_real(number.to_double().value_or(0));
  }
  return std::nullopt;
}

}  // namespace xlsx
