#include "ext/import/import_column.h"

#include <cmath>

#include "core/base/text.h"

namespace xlsx {
namespace {

bool is_exact_real(const Decimal& number) {
  const auto integer = number.to_integer();
  if (integer && fits_a_double(*integer)) return true;
  return number.significant_digits() <= kDoubleDigits && number.to_double();
}

/// Whether SQLite would store something that reads back as another value. `7` for '7' is the same.
bool is_changed_by(Affinity affinity, const Value& value) {
  if (affinity == Affinity::kNone) return false;
  IsoBuffer buffer;
  const Value stored = to_storage_class(value, buffer);
  if (stored.kind == Kind::kInteger)
    return affinity == Affinity::kReal && !is_exact_real(Decimal::from_integer(stored.integer));
  if (stored.kind == Kind::kReal) {
    return affinity == Affinity::kText &&
           !(std::isfinite(stored.real) && parse_double(fmt::format("{:.15g}", stored.real)) == stored.real);
  }
  const auto number =
      stored.kind == Kind::kText && affinity != Affinity::kText ? to_sql_number(stored.text()) : std::nullopt;
  if (!number) return false;
  // Only plain digits become an integer without passing through a double.
  const bool stays_integer = affinity == Affinity::kNumeric && parse_integer<std::int64_t>(stored.text());
  return !(stays_integer || is_exact_real(*number)) ||
         (value.kind != Kind::kDecimal && number->to_text() != stored.text());
}

KindSet kinds_safe_under(Affinity affinity) {
  KindSet kinds{Kind::kBlank,     Kind::kBoolean,     Kind::kDate, Kind::kTime,
                Kind::kTimestamp, Kind::kTimestampTz, Kind::kBlob};
  const auto offer = [&](Kind kind, bool is_safe) {
    if (is_safe) kinds.add(kind);
  };
  const bool keeps_text = affinity == Affinity::kNone || affinity == Affinity::kText;
  offer(Kind::kInteger, affinity != Affinity::kReal);
  for (const Kind kind : {Kind::kReal, Kind::kDuration}) offer(kind, affinity != Affinity::kText);
  for (const Kind kind : {Kind::kText, Kind::kDecimal, Kind::kJson}) offer(kind, keeps_text);
  return kinds;
}

void check_pair(const Column& source, const Type& target, const Rules& rules) {
  const Type from = source.type.value_or(Type());
  if (is_allowed(rules.profile(), from, target) && can_append_to(rules.profile(), target)) return;
  const std::string why =
      fmt::format("the profile {} does not append {} to {}", rules.text(Setting::kProfile).value_or(""),
                  to_text(from), to_text(target));
  fail("{}data type conflict in column {}: {}", from.is_temporal() || target.is_temporal() ? "datetime " : "",
       source.name, why);
}

/// The kinds of cell that are not what a column of this type gives.
KindSet kinds_foreign_to(const Type& type) {
  KindSet kinds;
  for (const Kind kind : {Kind::kBoolean, Kind::kError, Kind::kInteger, Kind::kReal, Kind::kText, Kind::kDate,
                          Kind::kTime, Kind::kTimestamp, Kind::kDuration}) {
    const bool is_own =
        type.id == TypeId::kAny ||
        (type.is_number() ? kNumberKinds.has(kind) : source_class_of(kind) == source_class_of(type));
    if (!is_own) kinds.add(kind);
  }
  return kinds;
}

/// Those of `kinds` that stand for themselves in an ordinary table's column of this type.
KindSet literal_kinds_in(const Type& type, KindSet kinds) {
  // In a number column, text stands for a number.
  if (type.is_number()) kinds.remove(Kind::kText);
  return type.is_number() || type.family() == Family::kText || type.id == TypeId::kAny ? kinds : KindSet();
}

/// An untyped source says nothing about the values that go into a typed target.
Provenance provenance_of(const Type& source, const Type& target, Transfer transfer) {
  const bool is_type_known = source.id != TypeId::kAny || target.id == TypeId::kAny;
  return {.type = is_type_known ? std::optional(source) : std::nullopt,
          .was_workbook = transfer == Transfer::kConvertTyped};
}

}  // namespace

ImportColumn::ImportColumn(const Column& source, const TargetColumn& target, Transfer transfer,
                           const Rules& rules)
    : source_type_(source.type.value_or(Type())),
      target_type_(transfer == Transfer::kCopy
                       ? source_type_
                       : parse_foreign_type(target.declared_type, rules.profile() == Profile::kStandard)),
      transfer_(transfer),
      affinity_(affinity_of(target.declared_type)),
      policy_({target_type_, target.is_rowid}, rules, provenance_of(source_type_, target_type_, transfer)),
      passing_(kinds_safe_under(affinity_)) {
  if (transfer == Transfer::kCopy) return;
  check_pair(source, target_type_, rules);
  if (transfer == Transfer::kConverted) {
    if (target.is_rowid) passing_.remove(Kind::kBlank);
    return;
  }
  passing_ = passing_.within(policy_.shortcuts().unchanged);
  if (transfer == Transfer::kConvertStored) {
    passing_ = literal_kinds_in(source_type_, passing_);
  } else if (equals_ignoring_case(source.sqlite_type(), target.declared_type)) {
    kept_ = kinds_foreign_to(source_type_);
  }
}

Value ImportColumn::carry(const Value& value, Findings& findings) {
  Value result = value;
  switch (transfer_) {
    case Transfer::kCopy: break;
    case Transfer::kConverted:
      if (value.is_blank()) result = policy_.apply(value, findings);
      break;
    case Transfer::kConvertTyped:
      if (!kept_.has(value.kind)) result = policy_.apply(value, findings);
      break;
    case Transfer::kConvertStored: {
      const auto typed = typed_as(value, source_type_);
      // SQLite has several ways to count time, and none of them is Excel's.
      if (!typed && source_type_.is_temporal() && kNumberKinds.has(value.kind)) {
        return policy_.refuse(value, {Code::kInvalid, "a date or time must be ISO text"}, findings);
      }
      result = policy_.apply(typed.value_or(value), findings);
      break;
    }
  }
  if (!is_changed_by(affinity_, result)) return result;
  return policy_.refuse(result,
                        {Code::kInvalid, "the affinity of the target column would change it",
                         "declare that column `TEXT`", "can't be stored as it is"},
                        findings);
}

}  // namespace xlsx
