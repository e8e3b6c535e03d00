#include "core/format/ods/stored_rows.h"

#include <algorithm>
#include <string>

#include "core/base/calendar.h"
#include "core/base/decimal.h"
#include "core/base/iso.h"
#include "core/base/text.h"
#include "core/format/ods/error_names.h"
#include "core/model/cell_values.h"

namespace xlsx::ods {

namespace {

bool is_error(const CellFacts& facts) {
  if (facts.type == "error" || facts.extended_type == "error") return true;
  if (!facts.extended_type.empty()) return false;
  // Other writers store a formula's error as 0 or as text, and show its code.
  if (facts.type == "string" || facts.number.empty())
    return !facts.formula.empty() && english_error(facts.text);
  if (!english_error(facts.text) && (facts.formula.empty() || !is_shaped_like_error(facts.text)))
    return false;
  return parse_double(facts.number) == 0.0;
}

/// XML Schema also lets a date have a zone, and calls the end of a day 24:00.
std::optional<Value> parse_schema_date(std::string_view text) {
  constexpr std::size_t kDateSize = 10;
  const auto day = parse_iso(text.substr(0, kDateSize));
  if (!day || day->kind != Kind::kDate || text.size() <= kDateSize) return std::nullopt;
  std::string_view rest = text.substr(kDateSize);
  if (parse_utc_offset(rest)) return day;
  if (!consume(rest, "T24:")) return std::nullopt;
  auto end = parse_iso(std::string(text.substr(0, kDateSize)).append("T00:").append(rest));
  if (!end || end->integer != day->integer || !is_in_calendar(day->integer + kDay)) return std::nullopt;
  end->integer += kDay;
  return end;
}

std::optional<Value> date_value(std::string_view text) {
  auto value = parse_iso(text);
  if (!value) value = parse_schema_date(text);
  if (!value || !kCalendarKinds.has(value->kind)) return std::nullopt;
  if (value->kind != Kind::kTimestampTz) return value;
  // A cell has no zone. Writers add Z to plain clock times; any other offset would be lost.
  return value->offset() == 0 ? std::optional(Value::of(Kind::kTimestamp, value->integer)) : std::nullopt;
}

std::optional<Value> time_value(std::string_view text) {
  const auto value = parse_iso(text);
  return value && kClockKinds.has(value->kind) ? std::optional(Value::of(Kind::kDuration, value->integer))
                                               : std::nullopt;
}

std::optional<Value> boolean_value(std::string_view text) {
  if (text == "1" || equals_ignoring_case(text, "true")) return Value::of_boolean(true);
  if (text == "0" || equals_ignoring_case(text, "false")) return Value::of_boolean(false);
  return parse_number_cell(text);
}

/// A value that can't be read as its type is kept as text.
std::optional<Value> read_as(std::string_view stored, std::optional<Value> (*parse)(std::string_view)) {
  if (trim(stored).empty()) return std::nullopt;
  return parse(trim(stored)).value_or(text_cell(stored));
}

std::optional<Value> typed_value(const CellFacts& facts) {
  const std::string_view type = facts.type;
  if (type == "string" || type == "void" || type.empty()) return std::nullopt;
  std::optional<Value> value;
  if (type == "date") value = read_as(facts.date, date_value);
  if (type == "time") value = read_as(facts.time, time_value);
  if (type == "boolean") {
    value = read_as(facts.boolean.empty() ? facts.number : facts.boolean, boolean_value);
    // PHP spells false as empty text.
    if (!value && (facts.boolean.data() != nullptr || facts.number.data() != nullptr))
      return Value::of_boolean(false);
  }
  // LibreOffice saves a boolean that came from xlsx as a number with one of these formulas.
  if (type == "float" && (facts.formula.ends_with(":=TRUE()") || facts.formula.ends_with(":=FALSE()")))
    value = read_as(facts.number, boolean_value);
  return value ? value : read_as(facts.number, parse_number_cell);
}

}  // namespace

void StoredRows::clear() {
  rows.clear();
  cells.clear();
  marks.clear();
  formulas.clear();
  text.clear();
}

void StoredRows::end_row(RowRun row) {
  row.end_of_cells = cells.size();
  row.end_of_marks = marks.size();
  rows.push_back(row);
}

Value stored_value(const CellFacts& facts) {
  if (is_error(facts)) {
    const std::string_view shown = facts.string.starts_with('#') ? facts.string
                                   : facts.text.empty()          ? "#N/A"
                                                                 : facts.text;
    return Value::of(Kind::kError, english_error(shown).value_or(shown));
  }
  if (const auto value = typed_value(facts)) return *value;
  if (!facts.string.empty() && facts.string != facts.text) return text_cell(facts.string);
  const bool is_stored = facts.text.data() != nullptr || facts.string.data() != nullptr;
  if (facts.text.empty() && !(is_stored && (facts.type == "string" || !facts.formula.empty()))) return {};
  Value value = text_cell(facts.text);
  value.extra = facts.raised_size;
  return value;
}

std::optional<std::uint32_t> parse_count(std::string_view text) {
  text = trim(text);
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  return std::clamp(parse_integer<std::uint32_t>(text).value_or(UINT32_MAX), 1U, 2 * kLastRow);
}

}  // namespace xlsx::ods
