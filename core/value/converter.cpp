#include "core/value/converter.h"

#include "core/base/iso.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/value/json_shape.h"

namespace xlsx {
namespace {

/// The kinds of cell that inference counts towards a type.
bool is_own_kind(Kind kind, const Type& type) {
  if (type.id == TypeId::kBoolean) return kind == Kind::kBoolean || kind == Kind::kText;
  if (type.is_number()) return kind == Kind::kText || kNumberKinds.has(kind);
  if (type.is_temporal()) return kind == Kind::kText || kCalendarKinds.has(kind) || kClockKinds.has(kind);
  return true;
}

std::optional<Value> typed_as_moment(const Value& stored, TypeId type) {
  if (type == TypeId::kDuration && stored.kind != Kind::kText) {
    const double seconds = stored.kind == Kind::kReal ? stored.real : static_cast<double>(stored.integer);
    const auto length = to_milliseconds(seconds, kSecond);
    return length ? std::optional(Value::of(Kind::kDuration, *length)) : std::nullopt;
  }
  auto moment = stored.kind == Kind::kText ? parse_iso(trim(stored.text())) : std::nullopt;
  if (!moment || kClockKinds.has(moment->kind) != (type == TypeId::kTime || type == TypeId::kDuration))
    return std::nullopt;
  if (type == TypeId::kDuration) moment->kind = Kind::kDuration;
  if (type != TypeId::kDate && moment->kind == Kind::kDate) moment->kind = Kind::kTimestamp;
  return moment;
}

}  // namespace

std::optional<Value> typed_as(const Value& stored, const Type& type) {
  if (stored.is_blank() || type.id == TypeId::kAny) return stored;
  if ((stored.kind == Kind::kBlob) != (type.id == TypeId::kBinary)) return std::nullopt;
  const bool is_text = stored.kind == Kind::kText;
  if (type.is_temporal()) return typed_as_moment(stored, type.id);
  if (type.is_number()) {
    if (!is_text) return stored;
    const auto number = Decimal::parse(stored.text());
    return number && number->to_double() ? std::optional(Value::of(Kind::kDecimal, stored.text()))
                                         : std::nullopt;
  }
  if (type.id == TypeId::kBoolean) {
    const auto truth = parse_switch(plain_text(stored));
    return truth ? std::optional(Value::of_boolean(*truth)) : std::nullopt;
  }
  if (type.family() == Family::kJson && is_text) {
    return has_json_shape(stored.text(), type) ? std::optional(Value::of(Kind::kJson, stored.text()))
                                               : std::nullopt;
  }
  return is_text || type.id == TypeId::kBinary ? std::optional(stored) : std::nullopt;
}

Converter::Converter(Type target, const Rules& rules, Provenance provenance)
    : target_(std::move(target)),
      family_(target_.family()),
      provenance_(std::move(provenance)),
      forms_(rules),
      zone_(rules.text(Setting::kTimeZone).value_or("")),
      precision_(target_.is_exact_text ? Precision::kHigh
                                       : rules.choice(Setting::kPrecision, kPrecisionWords)),
      rounding_(rules.choice(family_ == Family::kInteger ? Setting::kIntegerRounding : Setting::kRounding,
                             kRoundingWords)),
      integer_bits_(integer_bits(rules.profile(), target_.id)),
      has_marks_(rules.has_marks()),
      takes_plus_(family_ != Family::kInteger ||
                  rules.text(Setting::kIntegerFormat).value_or("").find('+') != std::string::npos),
      takes_unmistakable_moments_(rules.profile() == Profile::kStandard && !rules.has_date_patterns() &&
                                  !rules.is_set(Setting::kTimeFormat)),
      refuses_small_serials_((provenance_.is_workbook || provenance_.was_workbook) &&
                             rules.profile() == Profile::kStandard && family_ != Family::kTime) {
  if (provenance_.forbids_integer_rounding && family_ == Family::kInteger) rounding_ = Rounding::kFail;
  forced_system_ = rules.choice(Setting::kDateSystem, kDateSystemWords);
  set_workbook_system(DateSystem::k1900);
  for (const auto& [name, kind] : kKinds) {
    if (kind == Kind::kBlank || kind == Kind::kSharedString) continue;
    if (provenance_.is_strict && !is_own_kind(kind, target_)) continue;
    if (is_kind_allowed(kind, rules.profile())) allowed_.add(kind);
    if (is_kind_allowed(kind, Profile::kStandard)) allowed_by_standard_.add(kind);
  }
  plain_target_ = plain_target(rules);
  plain_kind_ = family_ == Family::kDate ? Kind::kDate : Kind::kTimestamp;
  plain_marks_ = PlainMarks::of(forms_.marks());
  if (family_ == Family::kInteger) largest_plain_ = INT64_MAX >> (64 - integer_bits_);
}

Converter::PlainTarget Converter::plain_target(const Rules& rules) const {
  if (!allowed_.has(Kind::kText)) return PlainTarget::kNone;
  if (family_ == Family::kInteger) return PlainTarget::kInteger;
  if (family_ == Family::kBoolean) return PlainTarget::kBoolean;
  if (family_ == Family::kDate || family_ == Family::kTimestamp)
    return has_patterns_for_days(rules) ? PlainTarget::kSpelledMoment : PlainTarget::kIsoMoment;
  const bool is_fixed_point =
      family_ == Family::kDecimal && precision_ != Precision::kHigh && target_.scale > 0;
  return family_ == Family::kFloat || is_fixed_point ? PlainTarget::kReal : PlainTarget::kNone;
}

bool Converter::is_kind_allowed(Kind kind, Profile profile) const {
  const std::optional<Type>& from = provenance_.type;
  if (from && from->id != TypeId::kAny) {
    const bool is_of_that_type =
        from->is_number() ? kNumberKinds.has(kind) : source_class_of(kind) == source_class_of(*from);
    if (is_of_that_type) return is_allowed(profile, *from, target_);
  }
  if (provenance_.is_workbook && kNumberKinds.has(kind)) {
    // A cell's number has no unit, so it cannot be taken for seconds. A whole number may also go wherever a
    // fraction may.
    if (family_ == Family::kDuration) return false;
    if (kind != Kind::kReal) {
      return is_allowed(profile, SourceClass::kInteger, target_.id) ||
             is_allowed(profile, SourceClass::kFraction, target_.id);
    }
  }
  return is_allowed(profile, source_class_of(kind), target_.id);
}

void Converter::set_workbook_system(DateSystem system) {
  workbook_system_ = system;
  system_ = forced_system_.value_or(system);
}

Value Converter::in_date_system(const Value& cell) const {
  if (!overrides_date_system() || !kCalendarKinds.has(cell.kind) || cell.has(Value::kFromIso)) return cell;
  const std::int64_t serial = to_serial(cell.integer, workbook_system_);
  if (const auto moment = from_serial(serial, system_)) return Value::of(cell.kind, *moment);
  return serial % kDay == 0 ? Value::of_integer(serial / kDay)
                            : Value::of_real(static_cast<double>(serial) / kDay);
}

KindSet Converter::unchanged_kinds() const {
  KindSet kinds;
  const auto offer = [&](Kind kind, bool condition) {
    if (condition && allowed_.has(kind)) kinds.add(kind);
  };
  const bool is_any = family_ == Family::kAny;
  const bool keeps_dates = !overrides_date_system();
  offer(Kind::kBoolean, is_any || family_ == Family::kBoolean);
  offer(Kind::kInteger, is_any || (family_ == Family::kInteger && integer_bits_ == 64));
  offer(Kind::kReal, is_any || (family_ == Family::kFloat && target_.id != TypeId::kFloat));
  offer(Kind::kText, is_any || (family_ == Family::kText && target_.length == 0));
  offer(Kind::kDate, keeps_dates && (is_any || family_ == Family::kDate));
  offer(Kind::kTime, is_any || family_ == Family::kTime);
  offer(Kind::kTimestamp, keeps_dates && (is_any || family_ == Family::kTimestamp));
  offer(Kind::kDuration, is_any || family_ == Family::kDuration);
  return kinds;
}

Converter::Result Converter::convert(const Value& in, Value& out) {
  if (!allowed_.has(in.kind)) {
    // Zero is the same in any unit, and a format such as [h]:mm;; leaves it a number.
    if (family_ == Family::kDuration && allowed_.has(Kind::kDuration) && provenance_.is_workbook &&
        in.kind == Kind::kInteger && in.integer == 0) {
      return to_moment(in, out);
    }
    if (in.kind == Kind::kError)
      return Mismatch{Code::kErrorCell, "", "`error_cells=null` reads such cells as NULL"};
    if (!allowed_by_standard_.has(in.kind)) return Mismatch{Code::kNotAllowed};
    return Mismatch{Code::kNotAllowed, "the profile does not allow it", "",
                    "is the wrong kind of value here"};
  }
  switch (family_) {
    case Family::kBoolean: return to_boolean(in, out);
    case Family::kInteger:
    case Family::kFloat:
    case Family::kDecimal: return to_number(in, out);
    case Family::kText: return to_text(in, out);
    case Family::kJson: return to_json(in, out);
    case Family::kBinary:
    case Family::kAny: out = provenance_.is_workbook ? as_stored(in) : in; return std::nullopt;
    case Family::kDate:
    case Family::kTime:
    case Family::kTimestamp:
    case Family::kTimestampTz:
    case Family::kDuration: break;
  }
  return to_moment(in, out);
}

Converter::Result Converter::to_boolean(const Value& in, Value& out) {
  if (in.kind == Kind::kText && is_truth_word(in.text())) {
    out = Value::of_boolean(to_lower(in.text()[0]) == 't');
    return std::nullopt;
  }
  if (in.kind == Kind::kText && provenance_.is_strict) return Mismatch{Code::kNotAllowed, ""};
  text_ =
      in.kind == Kind::kDecimal ? to_decimal(in).value_or(Decimal()).to_text() : lower_ascii(plain_text(in));
  const auto truth = text_ == "on" || text_ == "off" ? std::nullopt : parse_switch(text_);
  if (!truth) return Mismatch{Code::kInvalid, "BOOLEAN takes true/false, yes/no and 1/0"};
  out = Value::of_boolean(*truth);
  return std::nullopt;
}

Converter::Result Converter::to_text(const Value& in, Value& out) {
  if (kNumberKinds.has(in.kind)) {
    using Style = TextForms::NumberStyle;
    const Family family = provenance_.type && provenance_.type->is_number() ? provenance_.type->family()
                          : in.kind == Kind::kReal                          ? Family::kFloat
                                                                            : Family::kInteger;
    auto written = forms_.write_number(in, family == Family::kInteger ? Style::kInteger
                                           : family == Family::kFloat ? Style::kFloat
                                                                      : Style::kDecimal);
    if (!written)
      return Mismatch{Code::kInvalid, "its pattern would round it", "set `rounding`",
                      "has too many decimal places"};
    text_ = std::move(*written);
  } else if (in.kind == Kind::kBoolean) {
    text_ = plain_text(in);
  } else if (!kKindsWithBytes.has(in.kind)) {
    if (const Result mismatch = write_moment(in)) return mismatch;
  } else if (in.kind == Kind::kBlob && !is_valid_utf8(in.text())) {
    return Mismatch{Code::kInvalid, "it is not UTF-8"};
  }
  out = Value::of_text(kKindsWithBytes.has(in.kind) && in.kind != Kind::kDecimal ? in.text() : text_);
  if (target_.length > 0 && out.size > target_.length && count_characters(out.text()) > target_.length) {
    return Mismatch{Code::kOverflow, "it is too long"};
  }
  return std::nullopt;
}

Converter::Result Converter::to_json(const Value& in, Value& out) const {
  if (!has_json_shape(in.text(), target_)) return Mismatch{Code::kInvalid, "it is not JSON of that shape"};
  out = Value::of(Kind::kJson, in.text());
  return std::nullopt;
}

}  // namespace xlsx
