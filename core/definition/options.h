#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/sql_tokens.h"

namespace xlsx {

/// A sheet by its name or a pattern of names, or else by its position from 1.
struct SheetChoice {
  std::string name;
  std::optional<std::int64_t> position{};

  bool operator==(const SheetChoice&) const = default;
};

/// One of a sheet's tables, by a pattern for its title or else by its position from 1.
struct RegionChoice {
  std::string title;
  std::optional<std::int64_t> position{};

  bool operator==(const RegionChoice&) const = default;
};

/// The columns whose cells each become a row.
struct UnpivotChoice {
  /// Those that no column of the table reads. Otherwise they are `left` to `right`.
  bool takes_others = false;
  std::uint32_t left = 0;
  std::uint32_t right = 0;

  bool operator==(const UnpivotChoice&) const = default;
};

struct HeaderChoice {
  enum class Is : std::uint8_t { kAuto, kFind, kFirstFilled, kNone, kRows };
  Is is = Is::kAuto;
  std::uint32_t first_row = 0;
  std::uint32_t last_row = 0;

  [[nodiscard]] bool is_searched() const { return is == Is::kAuto || is == Is::kFind; }
  bool operator==(const HeaderChoice&) const = default;
};

enum class Names : std::uint8_t { kOriginal, kSnake, kMarked };

enum class BlankRows : std::uint8_t { kSkip, kKeep, kStop };
enum class OtherColumns : std::uint8_t { kInfer, kIgnore, kWarn, kFail };
enum class Subtotals : std::uint8_t { kAuto, kSkip, kKeep, kWarn, kAll };

/// The options of a table that are not settings.
struct Options {
  /// Sets the option of that key, in any case. False if there is none; a bad value is an Error.
  bool set(std::string_view key, const Literal& value);
  /// Whether the option of that key was set, and not left to its default.
  [[nodiscard]] bool has(std::string_view key) const;
  /// As set(), for an option that stands twice among the arguments. That is an Error, unless the second is
  /// such as
  /// advice adds: the same value, more rows to skip, or a number in place of `auto` or `find`.
  void set_again(std::string_view key, const Literal& value);
  /// `key=value` for each that was set.
  [[nodiscard]] std::vector<std::string> to_texts() const;

  static std::vector<std::string_view> keys();
  bool operator==(const Options&) const = default;

  std::optional<SheetChoice> sheet;
  std::optional<std::string> range;
  HeaderChoice header;
  /// The number of footer rows; nothing for `auto` and `find`.
  std::optional<std::uint32_t> footer;
  bool finds_footer = false;
  /// As it was given, or else as `footer` implies.
  Subtotals subtotals = Subtotals::kAuto;
  std::optional<std::uint32_t> start_row;
  std::optional<RegionChoice> region;
  std::optional<bool> sections;
  std::optional<UnpivotChoice> unpivot;
  bool is_form = false;
  std::optional<std::string> stop_at;
  std::vector<std::string> skip_rows;
  /// Whether `skip_rows` was a bare number, which looks like a count but is none.
  bool skips_bare_number = false;
  BlankRows blank_rows = BlankRows::kSkip;
  bool skips_hidden = false;
  bool fills_merged = false;
  Names names = Names::kOriginal;
  /// The table whose columns to copy. This option is not printed, because CREATE replaces it with the
  /// columns.
  std::optional<std::string> like;
  std::optional<OtherColumns> other_columns;

  /// How each value is printed, by the option's position among the keys.
  std::map<std::size_t, std::string> spellings;
};

}  // namespace xlsx
