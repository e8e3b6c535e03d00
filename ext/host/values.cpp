#include "ext/host/values.h"

#include "core/base/text.h"

namespace xlsx {

Value to_value(sqlite3_value* value) {
  const int type = sqlite3_value_type(value);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return Value::of_integer(sqlite3_value_int64(value));
  if (type == SQLITE_FLOAT) return Value::of_real(sqlite3_value_double(value));
  const void* bytes = type == SQLITE_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
  const auto size = static_cast<std::size_t>(sqlite3_value_bytes(value));
  if (bytes == nullptr && (type == SQLITE_TEXT || size > 0)) throw std::bad_alloc();
  return Value::of(type == SQLITE_TEXT ? Kind::kText : Kind::kBlob, {static_cast<const char*>(bytes), size});
}

void set_iso_result(sqlite3_context* context, const Value& moment) {
  IsoBuffer buffer;
  const std::string_view text = write_iso(moment, buffer);
  sqlite3_result_text(context, text.data(), static_cast<int>(text.size()), SQLITE_TRANSIENT);
}

void set_rare_result(sqlite3_context* context, const Value& value) {
  const auto size = static_cast<int>(value.size);
  if (value.kind == Kind::kDuration)
    return sqlite3_result_double(context, static_cast<double>(value.integer) / kSecond);
  if (value.kind == Kind::kBlob) return sqlite3_result_blob(context, value.chars, size, SQLITE_TRANSIENT);
  sqlite3_result_text(context, value.chars, size, SQLITE_TRANSIENT);
}

std::string to_argument_text(const Value& value, std::string_view what) {
  if (value.is_blank() || value.kind == Kind::kBlob)
    fail("{} must be text, not {}", what, value.is_blank() ? "NULL" : "a BLOB");
  return plain_text(value);
}

Source to_source(const Value& value) {
  if (value.kind == Kind::kBlob) return {"", std::make_shared<const std::string>(value.text())};
  if (value.kind != Kind::kText)
    fail("the source must be a path or a BLOB, not {}", value.is_blank() ? "NULL" : describe(value));
  return {std::string(value.text()), nullptr};
}

std::optional<SheetChoice> to_sheet_choice(const Value& value) {
  if (value.is_blank()) return std::nullopt;
  std::string text = to_argument_text(value, "the sheet");
  const auto position = value.kind == Kind::kText ? std::nullopt : parse_integer<std::int64_t>(text);
  return SheetChoice{std::move(text), position};
}

Affinity affinity_of(std::string_view declared_type) {
  const std::string type = upper_ascii(declared_type);
  const auto has = [&](std::string_view part) { return type.find(part) != std::string::npos; };
  if (has("INT")) return Affinity::kNumeric;
  if (has("CHAR") || has("CLOB") || has("TEXT")) return Affinity::kText;
  if (has("BLOB") || type.empty()) return Affinity::kNone;
  return has("REAL") || has("FLOA") || has("DOUB") ? Affinity::kReal : Affinity::kNumeric;
}

std::optional<Decimal> to_sql_number(std::string_view text) {
  while (!text.empty() && is_ascii_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_ascii_space(text.back())) text.remove_suffix(1);
  return text.empty() || text[0] > '9' ? std::nullopt : Decimal::parse(text);
}

}  // namespace xlsx
