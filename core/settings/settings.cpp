#include "core/settings/settings.h"

#include <array>
#include <limits>

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/intl/date_pattern.h"
#include "core/intl/locale.h"
#include "core/intl/number_pattern.h"
#include "core/intl/time_zone.h"
#include "core/intl/unicode.h"
#include "core/settings/choices.h"
#include "core/settings/profile.h"

namespace xlsx {
namespace {

[[noreturn]] void fail_value(std::string_view value, std::string_view wanted) {
  fail("{} is not {}", quote_text(shorten(value, 80)), wanted);
}

std::string check_text(std::string_view value) { return std::string(value); }

std::string check_boolean(std::string_view value) { return check_switch(value) == "on" ? "true" : "false"; }

template <std::int64_t kLeast, std::int64_t kMost = std::numeric_limits<std::int64_t>::max()>
std::string check_count(std::string_view value) {
  const auto count = Decimal::parse(trim(value)).value_or(*Decimal::parse("0.5")).to_integer();
  if (!count) fail_value(value, "a whole number");
  if (*count < kLeast) fail_value(value, fmt::format("{} or more", kLeast));
  if (*count > kMost) fail_value(value, fmt::format("{} or less", kMost));
  return std::to_string(*count);
}

std::string check_number(std::string_view value) {
  const auto number = Decimal::parse(trim(value));
  if (!number || !number->to_double()) fail_value(value, "a number such as 1234.5");
  return std::string(trim(value));
}

template <Kind... kKinds>
std::string check_iso(std::string_view value) {
  const auto moment = parse_iso(trim(value));
  if (!moment || !KindSet{kKinds...}.has(moment->kind)) {
    constexpr Kind kFirst = std::array{kKinds...}[0];
    fail_value(value, fmt::format("a {} such as {}", kind_name(kFirst), plain_text(Value::of(kFirst, 0))));
  }
  return plain_text(*moment);
}

std::string check_texts(std::string_view value) {
  if (value.starts_with("[\"") && parse_text_list(value) == std::vector{std::string(value)})
    fail_value(value, "a valid JSON array of texts");
  return std::string(value);
}

std::string check_character(std::string_view value) {
  if (count_characters(value) > 1) fail_value(value, "one character");
  return std::string(value);
}

std::string check_delimiter(std::string_view value) {
  if (value == "\t" || value == "\\t" || equals_ignoring_case(value, "tab")) return "tab";
  if (count_characters(value) != 1 || value == "\n" || value == "\r")
    fail_value(value, "one character, or tab");
  return std::string(value);
}

std::string check_quote(std::string_view value) {
  if (value.size() > 1 || (value.size() == 1 && value[0] <= ' '))
    fail_value(value, "one visible character of ASCII, or ''");
  return std::string(value);
}

std::string check_group_mark(std::string_view value) {
  if (value.find_first_of("0123456789+-") != std::string_view::npos) fail_value(value, "a mark");
  return check_character(value);
}

std::string check_decimal_mark(std::string_view value) {
  if (trim(value).empty()) fail_value(value, "one character");
  return check_group_mark(value);
}

template <void (*kCheck)(std::string_view)>
std::string check_patterns(std::string_view value) {
  for (const std::string& pattern : parse_text_list(check_texts(value))) kCheck(pattern);
  return std::string(value);
}

/// The connection keeps these apart from its Settings, so that no other level can undo them.
std::string refuse_below_connection(std::string_view /*value*/) {
  fail("this setting holds for the whole connection; set it with xlsx_config");
}

template <const auto& kWords>
constexpr auto kOneOf = texts_of(kWords);
constexpr bool kIsLimit = true;
constexpr auto kCheckDatePatterns = check_patterns<check_date_pattern>;
constexpr auto kCheckNumberPatterns = check_patterns<check_number_pattern>;
constexpr auto kCheckInteger = check_count<std::numeric_limits<std::int64_t>::min()>;

// clang-format off
constexpr auto kSettings = std::to_array<SettingInfo>({
    {Setting::kProfile, "profile", "standard", nullptr, kOneOf<kProfileWords>,
     "Whose conversion rules and defaults apply"},
    {Setting::kOnError, "on_error", "fail", nullptr, kOneOf<kRemedyWords>,
     "What happens to a value that does not fit its column"},
    {Setting::kOnOverflow, "on_overflow", nullptr, nullptr, kOneOf<kRemedyWords>,
     "What happens to a number out of range; as on_error unless it is set"},
    {Setting::kOnWarning, "on_warning", "log", nullptr, kOneOf<kOnWarningWords>,
     "Whether a guess or a doubt is logged, or fails the statement"},
    {Setting::kMissingColumns, "missing_columns", "fail", nullptr, kOneOf<kMissingColumnsWords>,
     "What happens when a sheet's header lacks a column"},
    {Setting::kDefaultString, "default_string", nullptr, check_text, {}, "The default of text columns"},
    {Setting::kDefaultBoolean, "default_boolean", nullptr, check_boolean, {}, "The default of BOOLEAN columns"},
    {Setting::kDefaultInteger, "default_integer", nullptr, kCheckInteger, {}, "The default of integer columns",
     ShownAs::kInteger},
    {Setting::kDefaultDouble, "default_double", nullptr, check_number, {}, "The default of float columns",
     ShownAs::kReal},
    {Setting::kDefaultDecimal, "default_decimal", nullptr, check_number, {}, "The default of DECIMAL columns"},
    {Setting::kDefaultDate, "default_date", nullptr, check_iso<Kind::kDate>, {}, "The default of DATE columns"},
    {Setting::kDefaultTime, "default_time", nullptr, check_iso<Kind::kTime>, {}, "The default of TIME columns"},
    {Setting::kDefaultTimestamp, "default_timestamp", nullptr,
     check_iso<Kind::kTimestamp, Kind::kDate, Kind::kTimestampTz>, {},
     "The default of TIMESTAMP and TIMESTAMPTZ columns"},
    {Setting::kFailNullString, "fail_null_string", "off", check_switch, {},
     "Whether a blank in a text column is a failure"},
    {Setting::kFailNullBoolean, "fail_null_boolean", "off", check_switch, {},
     "Whether a blank in a BOOLEAN column is a failure"},
    {Setting::kFailNullNumeric, "fail_null_numeric", "off", check_switch, {},
     "Whether a blank in a number column is a failure"},
    {Setting::kFailNullDate, "fail_null_date", "off", check_switch, {},
     "Whether a blank in a date or time column is a failure"},
    {Setting::kNullValues, "null_values", nullptr, check_texts, {},
     "A text, or a JSON array of texts, that means blank"},
    {Setting::kErrorCells, "error_cells", "convert", nullptr, kOneOf<kErrorCellsWords>,
     "What happens to a cell such as #N/A"},
    {Setting::kTrim, "trim", "on", check_switch, {}, "Whether white space around text is stripped"},
    {Setting::kEncoding, "encoding", nullptr, check_encoding, {}, "The encoding of text whose file names none"},
    {Setting::kDelimiter, "delimiter", nullptr, check_delimiter, {},
     "The character between the fields of delimited text; found for each file unless it is set"},
    {Setting::kQuote, "quote", "\"", check_quote, {}, "The character around a field of delimited text, or '' for none"},
    {Setting::kBadFiles, "bad_files", "fail", nullptr, kOneOf<kBadFilesWords>,
     "What happens to a file of a pattern that can't be opened, or lacks the sheet or the columns"},
    {Setting::kCalculate, "calculate", "missing", nullptr, kOneOf<kCalculateWords>, "Which formulas are calculated"},
    {Setting::kNow, "now", nullptr, check_iso<Kind::kTimestamp, Kind::kDate, Kind::kTimestampTz>, {},
     "The time that NOW and TODAY give; the statement's start unless it is set"},
    {Setting::kLocale, "locale", nullptr, check_locale, {},
     "A language tag that gives the marks, the month names and the date and time patterns"},
    {Setting::kDateFormat, "date_format", nullptr, kCheckDatePatterns, {}, "Patterns for dates as text"},
    {Setting::kTimeFormat, "time_format", nullptr, kCheckDatePatterns, {}, "Patterns for times as text"},
    {Setting::kTimestampFormat, "timestamp_format", nullptr, kCheckDatePatterns, {},
     "Patterns for timestamps as text"},
    {Setting::kIntegerFormat, "integer_format", nullptr, kCheckNumberPatterns, {},
     "Patterns for whole numbers as text"},
    {Setting::kDecimalFormat, "decimal_format", nullptr, kCheckNumberPatterns, {},
     "Patterns for other numbers as text"},
    {Setting::kDecimalMark, "decimal_mark", ".", check_decimal_mark, {},
     "The character before a fraction; the locale's unless it is set"},
    {Setting::kGroupMark, "group_mark", ",", check_group_mark, {},
     "The character between thousands, or '' for none; the locale's unless it is set"},
    {Setting::kTimeZone, "time_zone", "UTC", check_time_zone, {},
     "The IANA zone or offset of values that have none"},
    {Setting::kDateSystem, "date_system", "auto", nullptr, kOneOf<kDateSystemWords>,
     "The year that serial numbers count from"},
    {Setting::kCenturyStart, "century_start", "1950", check_count<1000, 9900>, {},
     "The first year that a two-digit year can mean",
     ShownAs::kInteger},
    {Setting::kPrecision, "precision", "normal", nullptr, kOneOf<kPrecisionWords>,
     "Whether DECIMAL is a checked number, exact text, or a plain double"},
    {Setting::kRounding, "rounding", "half_up", nullptr, kOneOf<kRoundingWords>,
     "What happens to digits past the scale of a DECIMAL or a pattern"},
    {Setting::kIntegerRounding, "integer_rounding", "fail", nullptr, kOneOf<kRoundingWords>,
     "What happens to a fraction in an integer column"},
    {Setting::kPadding, "padding", nullptr, check_character, {},
     "A character that is stripped from the end of text, and fills CHAR(n)"},
    {Setting::kTerminators, "terminators", "yes", nullptr, kOneOf<kTerminatorsWords>,
     "Whether text may hold line breaks, or ends at the first"},
    {Setting::kIncomplete, "incomplete", "retain", nullptr,
     kOneOf<kIncompleteWords>,
     "What happens to a short CHAR(n), or to a row that ends before the column"},
    {Setting::kMaxProblems, "max_problems", "10000", check_count<0>, {}, "Problems kept for each table",
     ShownAs::kInteger, kIsLimit},
    {Setting::kMaxMemory, "max_memory", "4294967296", check_count<1>, {},
     "Bytes that one statement may hold for a workbook", ShownAs::kInteger, kIsLimit},
    {Setting::kMaxPartSize, "max_part_size", "17179869184", check_count<1>, {},
     "Bytes that one part of a workbook may inflate to", ShownAs::kInteger, kIsLimit},
    {Setting::kThreads, "threads", nullptr, check_count<1>, {},
     "How many threads a read may use; as many as the machine has cores, up to 8, unless it is set",
     ShownAs::kInteger, kIsLimit},
    {Setting::kCacheSize, "cache_size", "134217728", check_count<0>, {},
     "Bytes of decoded sheets that the connection keeps for later queries", ShownAs::kInteger, kIsLimit},
    {Setting::kProgress, "progress", "off", check_switch, {}, "Whether a long read draws a line on standard error"},
    {Setting::kFolders, "folders", nullptr, refuse_below_connection, {},
     "A JSON array of the folders, files and patterns that may be read; it can only be narrowed"},
    {Setting::kWritableFolders, "writable_folders", nullptr, refuse_below_connection, {},
     "The same for what may be written"},
});
// clang-format on

static_assert(is_keyed_by(kSettings, &SettingInfo::setting));

}  // namespace

std::span<const SettingInfo> all_settings() { return kSettings; }
const SettingInfo& info_of(Setting setting) { return row_for(kSettings, setting); }

std::optional<Setting> find_setting(std::string_view key) {
  for (const SettingInfo& info : kSettings) {
    if (equals_ignoring_case(key, info.key)) return info.setting;
  }
  return std::nullopt;
}

Setting setting_named(std::string_view key, std::span<const std::string_view> other_keys) {
  if (const auto setting = find_setting(key)) return *setting;
  std::vector<std::string_view> keys(other_keys.begin(), other_keys.end());
  for (const SettingInfo& info : kSettings) keys.push_back(info.key);
  fail_unknown("key", key, keys);
}

std::optional<bool> parse_switch(std::string_view word) {
  const std::string lower = lower_ascii(word);
  if (lower == "on" || lower == "true" || lower == "yes" || lower == "1") return true;
  if (lower == "off" || lower == "false" || lower == "no" || lower == "0") return false;
  return std::nullopt;
}

std::string check_switch(std::string_view value) {
  static constexpr std::array<std::string_view, 6> kWords{"on", "off", "true", "false", "yes", "no"};
  const auto is_on = parse_switch(value);
  if (!is_on) fail_unknown("value", value, kWords);
  return *is_on ? "on" : "off";
}

void Settings::set(Setting setting, std::string_view value) {
  const SettingInfo& info = info_of(setting);
  values_[setting] = about(info.key, [&] {
    if (!is_valid_utf8(value) || value.find('\0') != std::string_view::npos) fail("the value is not text");
    if (info.check != nullptr) return info.check(value);
    return std::string(info.choices[choose("value", value, info.choices)]);
  });
}

const std::string* Settings::find(Setting setting) const {
  const auto found = values_.find(setting);
  return found != values_.end() ? &found->second : nullptr;
}

Settings Settings::over(const Settings& inherited) const {
  Settings merged = *this;
  for (const auto& [setting, value] : inherited.values_) {
    // A mark gives way when the higher level uses its character for the other mark.
    const std::string* rival = setting == Setting::kDecimalMark ? find(Setting::kGroupMark)
                               : setting == Setting::kGroupMark ? find(Setting::kDecimalMark)
                                                                : nullptr;
    if (rival == nullptr || *rival != value) merged.values_.emplace(setting, value);
  }
  return merged;
}

}  // namespace xlsx
