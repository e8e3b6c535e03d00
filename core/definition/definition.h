#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/definition/column.h"
#include "core/definition/options.h"

namespace xlsx {

/// What SQLite's limit of 2,000 leaves beside the hidden columns.
inline constexpr std::size_t kMostColumns = 1995;
inline constexpr std::array<std::string_view, 5> kHiddenColumns{"_source", "_source_sheet", "_file", "_sheet",
                                                                "_row"};

/// What a table is: the arguments of `xlsx(...)`.
struct Definition {
  std::optional<std::string> source;
  Options options;
  Settings settings;
  std::vector<Column> columns;
  /// The names of the columns of the primary key.
  std::vector<std::string> key;
  /// The delimiter that all delimited files had at CREATE, or empty. It is only shown: a read finds each
  /// file's own.
  std::string found_delimiter{};

  /// The column with this name, in any letter case; null if there is none.
  [[nodiscard]] const Column* find(std::string_view name) const;
  /// The position of a column in the key, from 1; 0 if it is no part of it.
  [[nodiscard]] std::size_t key_position(const Column& column) const;
  [[nodiscard]] bool is_not_null(const Column& column) const {
    return column.is_not_null || key_position(column) > 0;
  }
  [[nodiscard]] bool has_source(Origin origin) const;
  /// The value of `other_columns`. Its default depends on whether any declared column reads values.
  [[nodiscard]] OtherColumns other_columns() const;
  /// What a column asks of its values. It must have a type.
  [[nodiscard]] Demands demands(const Column& column) const;
  /// The sheet column that each column reads by position or letter; 0 for one that goes by header.
  /// `first_column` is where the range starts.
  [[nodiscard]] std::vector<std::uint32_t> fixed_columns(std::uint32_t first_column) const;

  /// Sets an option or a setting. An unknown key is an Error, which may suggest one of `other_keys`.
  void set(std::string_view key_name, const Literal& value, std::vector<std::string_view> other_keys = {});
  /// Puts the columns of `model` first, except where one that is declared here replaces its namesake.
  void load_columns(const Definition& model);
  /// Throws an Error for too many columns, a name that is used twice, or a key that names no column.
  void check_names() const;
  /// Throws an Error for options and columns that rule each other out.
  void check_combinations() const;
  /// Fixes `precision`, and throws an Error for whatever no read could work with. Every column
  /// must have a type. `connection` holds the settings below the table's.
  void finish(const Settings& connection);
};

}  // namespace xlsx
