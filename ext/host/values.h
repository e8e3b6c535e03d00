#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/calendar.h"
#include "core/base/decimal.h"
#include "core/base/iso.h"
#include "core/definition/options.h"
#include "core/os/files.h"
#include "ext/host/sqlite.h"

namespace xlsx {

/// An SQL value by its storage class. It borrows the bytes.
Value to_value(sqlite3_value* value);

/// A value in the form that SQLite holds: blank, integer, real, text or blob. A date's text lives in
/// `buffer`.
inline Value to_storage_class(const Value& value, IsoBuffer& buffer) {
  switch (value.kind) {
    case Kind::kBlank:
    case Kind::kInteger:
    case Kind::kReal:
    case Kind::kBlob: return value;
    case Kind::kBoolean: return Value::of_integer(value.integer);
    case Kind::kDuration: return Value::of_real(static_cast<double>(value.integer) / kSecond);
    case Kind::kDate:
    case Kind::kTime:
    case Kind::kTimestamp:
    case Kind::kTimestampTz: return Value::of_text(write_iso(value, buffer));
    case Kind::kError:
    case Kind::kDecimal:
    case Kind::kText:
    case Kind::kJson:
    case Kind::kSharedString: break;
  }
  return Value::of_text(value.text());
}

/// An integer or a real as a double; nothing for any other storage class.
inline std::optional<double> stored_number(const Value& value) {
  if (value.kind == Kind::kInteger) return static_cast<double>(value.integer);
  return value.kind == Kind::kReal ? std::optional(value.real) : std::nullopt;
}

/// Gives a date or time as text. It is kept out of set_result so that other values need no buffer on the
/// stack.
void set_iso_result(sqlite3_context* context, const Value& moment);

void set_rare_result(sqlite3_context* context, const Value& value);

/// The processor foresees these few tests better than it does the jump of a switch.
[[gnu::always_inline]] inline void set_result(sqlite3_context* context, const Value& value) {
  constexpr KindSet kIntegers{Kind::kInteger, Kind::kBoolean};
  constexpr KindSet kMoments{Kind::kDate, Kind::kTime, Kind::kTimestamp, Kind::kTimestampTz};
  const Kind kind = value.kind;
  if (kind == Kind::kReal) return sqlite3_result_double(context, value.real);
  if (kind == Kind::kText)
    return sqlite3_result_text(context, value.chars, static_cast<int>(value.size), SQLITE_TRANSIENT);
  if (kIntegers.has(kind)) return sqlite3_result_int64(context, value.integer);
  if (kMoments.has(kind)) return set_iso_result(context, value);
  // A result is NULL until it is set.
  if (kind != Kind::kBlank) set_rare_result(context, value);
}

/// An argument that must be text or a number. `what` names it in the Error.
std::string to_argument_text(const Value& value, std::string_view what);
/// A path, or a copy of a BLOB.
Source to_source(const Value& value);
/// Text is a name, and a number a position. Nothing for NULL.
std::optional<SheetChoice> to_sheet_choice(const Value& value);

/// How SQLite treats the values of a column, going by its declared type.
enum class Affinity : std::uint8_t { kNone, kText, kNumeric, kReal };
Affinity affinity_of(std::string_view declared_type);

/// The number that numeric affinity makes of a text, if it makes one.
std::optional<Decimal> to_sql_number(std::string_view text);

}  // namespace xlsx
