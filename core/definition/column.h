#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/address.h"
#include "core/base/value.h"
#include "core/policy/policy.h"

namespace xlsx {

/// What a column reads. Each member has a row in the table of sources, in column.cpp.
enum class Origin : std::uint8_t {
  kValue,
  kFormula,
  kComment,
  kCommentAuthor,
  kLinkType,
  kLinkAddress,
  kLinkLabel,
  kShown,
  kFillColor,
  kFontColor,
  kIsBold,
  kIsItalic,
  kIsStruck,
  kIndent,
  kFixedCell,
  kNamedCell,
  kRightOfLabel,
  kBelowLabel,
  kRowNumber,
  kRowHidden,
  kSection,
  kUnpivotValue,
  kUnpivotName,
  kUnpivotColumn,
  kUnpivotLevel,
  kSheetName,
  kSheetHeader,
  kSheetFooter,
  kFileName,
  kFilePath,
  kFileSize,
  kFileModified,
  kProperty,
  kCustomProperty,
};

/// What the value of a source depends on.
enum class SourceScope : std::uint8_t {
  kCell,       ///< one cell of the row
  kRow,        ///< the row as a whole
  kUnpivoted,  ///< the cell that `unpivot` has made a row of
  kConstant,   ///< the sheet or the file, so that every row of a sheet has the same value
};

/// A FROM clause.
struct ColumnSource {
  Origin origin = Origin::kValue;
  /// The sheet column is the first of these headers, or else `column`. With neither there is no clause.
  std::vector<std::string> headers{};
  std::uint32_t column = 0;
  Address cell{};
  /// The name of a property, a defined name, or a label.
  std::string name{};
  /// A row of the header, from 1 at the top.
  std::uint32_t level = 0;

  [[nodiscard]] SourceScope scope() const;
  /// The type of a column that declares none; nothing if it has to be inferred from the values.
  [[nodiscard]] std::optional<TypeId> natural_type() const;
  [[nodiscard]] bool is_constant() const { return scope() == SourceScope::kConstant; }
  [[nodiscard]] bool is_unpivoted() const { return scope() == SourceScope::kUnpivoted; }
  /// Whether it reads one cell, which it finds by address, name or label.
  [[nodiscard]] bool is_fixed_cell() const {
    return origin == Origin::kFixedCell || origin == Origin::kNamedCell || is_by_label();
  }
  [[nodiscard]] bool is_by_label() const {
    return origin == Origin::kRightOfLabel || origin == Origin::kBelowLabel;
  }
  [[nodiscard]] bool is_absent() const { return origin == Origin::kValue && headers.empty() && column == 0; }
};

/// Reads what follows FROM.
ColumnSource take_source(SqlTokens& tokens);
std::string to_text(const ColumnSource& source);

/// The keys that a column takes besides settings.
enum class ColumnKey : std::uint8_t { kFormat, kStrict, kDescription, kDataElement, kDisplay, kFillDown };
inline constexpr auto kColumnKeys = std::to_array<Word<ColumnKey>>({{"format", ColumnKey::kFormat},
                                                                    {"strict", ColumnKey::kStrict},
                                                                    {"description", ColumnKey::kDescription},
                                                                    {"data_element", ColumnKey::kDataElement},
                                                                    {"display", ColumnKey::kDisplay},
                                                                    {"fill_down", ColumnKey::kFillDown}});
static_assert(is_keyed_by(kColumnKeys, &Word<ColumnKey>::meaning));

inline bool is_switch(ColumnKey key) { return key == ColumnKey::kStrict || key == ColumnKey::kFillDown; }

struct Column {
  std::string name;
  /// The declared or inferred type; nothing until inference has run.
  std::optional<Type> type{};
  ColumnSource source{};
  bool is_not_null = false;
  std::optional<OwnedValue> default_literal{};
  Settings settings{};
  std::map<ColumnKey, std::string> keys{};

  /// Whether inference chose the type.
  bool is_inferred = false;
  /// What CREATE added: the reading that inference found, the policies it guessed, and `precision`.
  Settings added{};

  [[nodiscard]] bool reads_value() const { return source.origin == Origin::kValue; }
  /// The headers that the column looks for; none if it names a sheet column by letter.
  [[nodiscard]] std::vector<std::string> headers() const;
  /// Whether inference added this column, as opposed to giving a type to a declared one.
  [[nodiscard]] bool is_added() const;
  [[nodiscard]] bool is_strict() const;
  [[nodiscard]] bool fills_down() const;
  /// The rules in force for this column. `inherited` holds the settings of the table, the call and the
  /// connection.
  [[nodiscard]] Rules rules(const Settings& inherited) const;
  /// The type that the column is declared with to SQLite. The column must have a type.
  [[nodiscard]] std::string_view sqlite_type() const;
};

/// Whether a setting that inference adds gives way to one that the user sets at any level.
bool is_yielding(Setting setting);

}  // namespace xlsx
