#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace xlsx {

enum class Setting : std::uint8_t {
  kProfile,
  kOnError,
  kOnOverflow,
  kOnWarning,
  kMissingColumns,
  kDefaultString,
  kDefaultBoolean,
  kDefaultInteger,
  kDefaultDouble,
  kDefaultDecimal,
  kDefaultDate,
  kDefaultTime,
  kDefaultTimestamp,
  kFailNullString,
  kFailNullBoolean,
  kFailNullNumeric,
  kFailNullDate,
  kNullValues,
  kErrorCells,
  kTrim,
  kEncoding,
  kDelimiter,
  kQuote,
  kBadFiles,
  kCalculate,
  kNow,
  kLocale,
  kDateFormat,
  kTimeFormat,
  kTimestampFormat,
  kIntegerFormat,
  kDecimalFormat,
  kDecimalMark,
  kGroupMark,
  kTimeZone,
  kDateSystem,
  kCenturyStart,
  kPrecision,
  kRounding,
  kIntegerRounding,
  kPadding,
  kTerminators,
  kIncomplete,
  kMaxProblems,
  kMaxMemory,
  kMaxPartSize,
  kThreads,
  kCacheSize,
  kProgress,
  kFolders,
  kWritableFolders,
};

/// The storage class in which SQL gives a setting's value.
enum class ShownAs : std::uint8_t { kText, kInteger, kReal };

/// One row of the table of settings.
struct SettingInfo {
  Setting setting;
  std::string_view key;
  /// Null if the setting has no default.
  const char* default_value;
  /// Gives the one spelling in which a value is kept, or throws an Error. Null for a setting with `choices`.
  std::string (*check)(std::string_view value);
  /// The words that the setting takes, if it takes only a few.
  std::span<const std::string_view> choices;
  std::string_view description;
  ShownAs shown_as = ShownAs::kText;
  /// Whether the setting bounds what a statement may spend. A connection whose access to files is
  /// restricted can only lower it.
  bool is_limit = false;

  [[nodiscard]] bool is_numeric() const { return shown_as != ShownAs::kText; }
};

std::span<const SettingInfo> all_settings();
const SettingInfo& info_of(Setting setting);

/// The setting with this key, in any letter case.
std::optional<Setting> find_setting(std::string_view key);
/// As find_setting, but an unknown key is an Error that suggests the nearest setting or of `other_keys`.
Setting setting_named(std::string_view key, std::span<const std::string_view> other_keys = {});

/// on/off, true/false, yes/no or 1/0, in any case.
std::optional<bool> parse_switch(std::string_view word);
/// `on` or `off` for any of those; anything else is an Error.
std::string check_switch(std::string_view value);

/// The settings of one level: a column, a table, a call or a connection.
class Settings {
 public:
  /// A bad value is an Error that names the setting.
  void set(Setting setting, std::string_view value);
  void reset(Setting setting) { values_.erase(setting); }

  /// The value of a setting; null if this level does not set it.
  [[nodiscard]] const std::string* find(Setting setting) const;
  [[nodiscard]] const std::map<Setting, std::string>& values() const { return values_; }

  /// These settings, and those of `inherited` that they leave open.
  [[nodiscard]] Settings over(const Settings& inherited) const;

 private:
  std::map<Setting, std::string> values_;
};

}  // namespace xlsx
