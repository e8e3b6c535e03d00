#pragma once

#include <optional>
#include <string>

#include "core/base/calendar.h"
#include "core/base/problem_code.h"
#include "core/intl/time_zone.h"
#include "core/value/matrix.h"
#include "core/value/plain_spellings.h"
#include "core/value/text_forms.h"

namespace xlsx {

/// Why a value did not convert.
struct Mismatch {
  Code code;
  /// The cause. It may be empty.
  const char* hint = "";
  /// What would change the outcome. It may be empty, and lasts until the next call.
  const char* advice = "";
  /// What the sender is told of the value, as in "has too many digits", where "is not a number" would
  /// mislead.
  const char* complaint = "";
};

/// Where the values come from.
struct Provenance {
  /// Whether the values are cells of a workbook, and not SQL values.
  bool is_workbook = false;
  /// The type that SQL values are known to have.
  std::optional<Type> type{};
  /// Whether a value converts only if inference would have counted it towards the target's type.
  bool is_strict = false;
  /// A fraction never reaches an integer, whatever `integer_rounding` says.
  bool forbids_integer_rounding = false;
  /// Whether the SQL values are what an xlsx table has made of cells.
  bool was_workbook = false;
};

/// Converts values to one type, under one set of rules. It decides nothing about those that don't fit.
class Converter {
 public:
  using Result = std::optional<Mismatch>;

  Converter(Type target, const Rules& rules, Provenance provenance);

  /// `in` must not be blank. Bytes of `out` are those of `in`, or last until the next call.
  Result convert(const Value& in, Value& out);

  /// Does what convert() would for trimmed text in the usual spellings, only faster. If it returns false, it
  /// has done nothing. It does not set last_typed(), and takes a number with marks only if it
  /// `may_have_marks`.
  [[gnu::always_inline]] bool convert_plainly(std::string_view text, bool may_have_marks, Value& out) {
    switch (plain_target_) {
      case PlainTarget::kInteger: {
        PlainNumber number;
        if (!number.read(text, plain_marks_) || number.has_marks() || number.digits > largest_plain_)
          return false;
        out = Value::of_integer(number.signed_digits());
        return true;
      }
      case PlainTarget::kReal: {
        PlainNumber number;
        if (!number.read(text, plain_marks_) || (number.has_marks() && !may_have_marks) ||
            (provenance_.is_strict && !has_marks_ && number.may_have_second_reading()))
          return false;
        const double real = number.to_double();
        if (family_ == Family::kDecimal && !fits_plainly(number.places, real)) return false;
        out = Value::of_real(real);
        return true;
      }
      case PlainTarget::kBoolean: {
        const int truth = read_plain_truth(text);
        if (truth >= 0) out = Value::of_boolean(truth == 1);
        return truth >= 0;
      }
      case PlainTarget::kIsoMoment: {
        const Value moment = read_plain_moment(text);
        if (moment.kind != Kind::kDate && moment.kind != plain_kind_) return false;
        out = Value::of(plain_kind_, moment.integer);
        return true;
      }
      case PlainTarget::kSpelledMoment: return convert_by_pattern(text, out);
      case PlainTarget::kNone: break;
    }
    return false;
  }
  /// Whether convert_plainly() can ever succeed.
  [[nodiscard]] bool has_plain_spelling() const { return plain_target_ != PlainTarget::kNone; }

  /// Tells which date system the workbook's dates were decoded in.
  void set_workbook_system(DateSystem system);
  [[nodiscard]] bool overrides_date_system() const { return system_ != workbook_system_; }
  /// A cell as it would have been decoded in the date system in force.
  [[nodiscard]] Value in_date_system(const Value& cell) const;

  /// How the last text that became a number was written. It is valid as long as that text.
  [[nodiscard]] const TypedNumber& last_typed() const { return typed_; }

  [[nodiscard]] const Type& target() const { return target_; }
  /// The kinds that always convert to themselves.
  [[nodiscard]] KindSet unchanged_kinds() const;
  /// Whether every integer that a double holds converts to that double.
  [[nodiscard]] bool widens_integers() const {
    return family_ == Family::kFloat && allowed_.has(Kind::kInteger);
  }

 private:
  enum class PlainTarget : std::uint8_t { kNone, kInteger, kReal, kBoolean, kIsoMoment, kSpelledMoment };

  [[nodiscard]] PlainTarget plain_target(const Rules& rules) const;
  /// Whether a number needs no rounding to be a value of this DECIMAL.
  [[nodiscard]] bool fits_plainly(std::uint32_t places, double number) const;
  bool convert_by_pattern(std::string_view text, Value& out);
  [[nodiscard]] bool is_kind_allowed(Kind kind, Profile profile) const;
  Result to_boolean(const Value& in, Value& out);
  Result to_text(const Value& in, Value& out);
  Result to_json(const Value& in, Value& out) const;

  // In number_conversion.cpp
  Result to_number(const Value& in, Value& out);
  Result read_number(std::string_view text);
  Result to_integer(Decimal& number, Value& out) const;
  Result to_float(double number, Value& out) const;
  Result to_fixed_point(Decimal& number, Value& out);
  [[nodiscard]] bool is_within_scale(double number) const;

  // In moment_conversion.cpp
  Result to_moment(const Value& in, Value& out);
  Result from_number(const Value& in, Value& out) const;
  Result from_moment(const Value& in, Value& out) const;
  Result write_moment(const Value& in);

  Type target_;
  Family family_;
  Provenance provenance_;
  KindSet allowed_;
  KindSet allowed_by_standard_;
  TextForms forms_;
  TimeZone zone_;
  Precision precision_;
  Rounding rounding_;
  int integer_bits_;
  bool has_marks_;
  /// Whether a strict column takes a leading `+` for a sign, and not for the start of a code.
  bool takes_plus_;
  /// Whether dates that can be read in only one way need no pattern. This is off under another product's
  /// profile, and where the user has named a spelling.
  bool takes_unmistakable_moments_;
  /// Whether a plain number that would be a day before May 1927 is rather taken for a year or a count.
  bool refuses_small_serials_;
  std::optional<DateSystem> forced_system_;
  DateSystem workbook_system_ = DateSystem::k1900;
  DateSystem system_ = DateSystem::k1900;
  PlainTarget plain_target_ = PlainTarget::kNone;
  Kind plain_kind_ = Kind::kBlank;
  PlainMarks plain_marks_;
  std::int64_t largest_plain_ = 0;
  TypedNumber typed_;
  std::string text_;
};

/// An SQL value as the kind that it stands for in a column of `type`, such as a date for ISO text.
/// Nothing if that would change it.
std::optional<Value> typed_as(const Value& stored, const Type& type);

}  // namespace xlsx
