#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/value/converter.h"

namespace xlsx {

/// Tells what the values of an SQL column stand for, going by its declared type.
class StoredValues {
 public:
  StoredValues(const Type& declared, const Rules& rules);

  /// The kinds that always stand for themselves.
  [[nodiscard]] KindSet literal_kinds() const { return literal_kinds_; }
  [[nodiscard]] const Type& type() const { return type_; }

  struct Reading {
    enum class Is : std::uint8_t { kExact, kRounded, kAgainstType };
    /// Its bytes last until the next call.
    Value value;
    Is is = Is::kExact;
  };
  /// The value as the declared type, if that loses no more than microseconds, and else as it is.
  Reading interpret(const Value& stored);

 private:
  std::optional<Value> as_boolean(const Value& stored);
  std::optional<Value> as_decimal(std::string_view text);
  std::optional<Reading> as_moment(const Value& stored);

  Type type_;
  Family family_;
  KindSet literal_kinds_{Kind::kBlank, Kind::kInteger, Kind::kReal, Kind::kText, Kind::kBlob};
  /// For booleans, and for dates whose spelling the user has given.
  std::optional<Converter> converter_;
  TimeZone zone_;
  std::string digits_;
};

/// The moment that a text spells exactly as `date()` or `datetime()` would. Its seconds may have three or six
/// decimals.
std::optional<Value> exact_moment(std::string_view text);

/// Whether a text is an ISO time or timestamp with digits that milliseconds would lose.
bool has_microseconds(std::string_view text);

/// A quick test that every text which exact_moment() takes passes.
inline bool may_be_exact_moment(std::string_view text) {
  return text.size() >= 10 && text[4] == '-' && text[7] == '-';
}

}  // namespace xlsx
