#include "core/definition/printer.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

std::string literal_text(const Value& value) {
  if (value.is_blank()) return "NULL";
  if (value.kind == Kind::kText) return quote_text(value.text());
  if (value.kind != Kind::kBlob) return plain_text(value);
  std::string hex;
  for (const char byte : value.text()) hex += fmt::format("{:02X}", static_cast<unsigned char>(byte));
  return "x'" + hex + "'";
}

std::string setting_text(Setting setting, const std::string& value) {
  const SettingInfo& info = info_of(setting);
  const bool is_bare = !info.choices.empty() || info.is_numeric() || value == "on" || value == "off";
  return fmt::format("{}={}", info.key, is_bare ? value : quote_text(value));
}

void append_settings(std::vector<std::string>& parts, const Settings& settings) {
  for (const auto& [setting, value] : settings.values()) parts.push_back(setting_text(setting, value));
}

/// The clauses of a column's definition, without the settings that CREATE added.
std::vector<std::string> column_parts(const Definition& definition, const Column& column) {
  std::vector<std::string> parts{quote_name_if_needed(column.name)};
  if (column.type) parts.push_back(to_text(*column.type));
  if (!column.source.is_absent()) parts.push_back("FROM " + to_text(column.source));
  if (column.is_not_null) parts.emplace_back("NOT NULL");
  if (definition.key.size() == 1 && definition.find(definition.key[0]) == &column)
    parts.emplace_back("PRIMARY KEY");
  if (column.default_literal) parts.push_back("DEFAULT " + literal_text(column.default_literal->get()));
  for (const auto& [key, value] : column.keys) {
    parts.push_back(
        fmt::format("{}={}", row_for(kColumnKeys, key).text, is_switch(key) ? value : quote_text(value)));
  }
  append_settings(parts, column.settings);
  return parts;
}

std::string key_clause(const Definition& definition, std::string (*quote)(std::string_view)) {
  std::vector<std::string> names;
  names.reserve(definition.key.size());
  for (const std::string& name : definition.key) names.push_back(quote(name));
  return "PRIMARY KEY(" + join(names, ", ") + ")";
}

template <typename ColumnText>
std::vector<std::string> arguments_of(const Definition& definition, const Options& options,
                                      std::string_view delimiter_key, ColumnText column_text) {
  std::vector<std::string> head = options.to_texts();
  if (definition.source) head.insert(head.begin(), quote_text(*definition.source));
  append_settings(head, definition.settings);
  if (!definition.found_delimiter.empty() && definition.settings.find(Setting::kDelimiter) == nullptr)
    head.push_back(fmt::format("{}={}", delimiter_key, quote_text(definition.found_delimiter)));
  std::vector<std::string> arguments;
  if (!head.empty()) arguments.push_back(join(head, ", "));
  for (const Column& column : definition.columns) arguments.push_back(column_text(column));
  const bool is_key_in_column = definition.key.size() == 1 && definition.find(definition.key[0]) != nullptr;
  if (!definition.key.empty() && !is_key_in_column)
    arguments.push_back(key_clause(definition, quote_name_if_needed));
  return arguments;
}

std::vector<std::string> xlsx_arguments(const Definition& definition, const Settings& connection) {
  Options options = definition.options;
  // The printed statement declares every column, so all that remains of `infer` is its warning about new
  // columns.
  if (options.other_columns == OtherColumns::kInfer && definition.source)
    options.set("other_columns", {"warn"});
  std::vector<std::string> arguments =
      arguments_of(definition, options, "delimiter",
                   [&](const Column& column) { return to_typed_text(definition, column, connection); });
  // SQLite takes 1,994 arguments, and splits the options and some types into several. A group counts as one.
  constexpr std::ptrdiff_t kMostCommas = 1990;
  std::ptrdiff_t commas = 0;
  for (const std::string& argument : arguments)
    commas += 1 + std::count(argument.begin(), argument.end(), ',');
  if (commas > kMostCommas) {
    const bool has_head =
        definition.source || !options.to_texts().empty() || !definition.settings.values().empty();
    arguments[has_head ? 1 : 0].insert(0, "(");
    arguments.back() += ", )";
  }
  return arguments;
}

std::string quote_in_backticks(std::string_view name) {
  std::string quoted = "`";
  for (const char c : name) quoted.append(c == '`' ? 2 : 1, c);
  return quoted + "`";
}

std::vector<std::string> plain_columns(const Definition& definition, const std::vector<std::string>& types,
                                       std::string (*quote)(std::string_view)) {
  std::vector<std::string> lines;
  for (const Column& column : definition.columns) {
    const std::string& type = types[lines.size()];
    lines.push_back(fmt::format("{}{}{}{}", quote(column.name), type.empty() ? "" : " ", type,
                                column.is_not_null ? " NOT NULL" : ""));
  }
  return lines;
}

}  // namespace

std::string to_stored_text(const Definition& definition) {
  const auto stored_column = [&](const Column& column) {
    std::vector<std::string> parts = column_parts(definition, column);
    if (column.is_inferred || !column.added.values().empty())
      parts.emplace_back(column.is_inferred ? "INFERRED" : "FIXED");
    append_settings(parts, column.added);
    return join(parts, " ");
  };
  return join(arguments_of(definition, definition.options, "found_delimiter", stored_column), ",\n");
}

std::string to_typed_text(const Definition& definition, const Column& column, const Settings& connection) {
  std::vector<std::string> parts = column_parts(definition, column);
  const Settings inherited = definition.settings.over(connection);
  // In a mixed column the other kinds must stay as they are, though a declared type could convert some.
  if (column.is_inferred && column.added.find(Setting::kOnError) != nullptr &&
      !column.keys.contains(ColumnKey::kStrict)) {
    parts.emplace_back("strict=on");
  }
  for (const auto& [setting, value] : column.added.values()) {
    const bool is_implied =
        is_yielding(setting)
            ? inherited.find(setting) != nullptr || Rules(inherited).on_warning() == OnWarning::kFail
            : setting == Setting::kPrecision && value == "normal" && Rules(inherited).text(setting) == value;
    if (!is_implied && column.settings.find(setting) == nullptr)
      parts.push_back(setting_text(setting, value));
  }
  return join(parts, " ");
}

Dialect dialect_named(std::string_view name) {
  static constexpr auto kDialects = std::to_array<Word<Dialect>>(
      {{"xlsx", Dialect::kXlsx}, {"sqlite", Dialect::kSqlite}, {"databricks", Dialect::kDatabricks}});
  return choose_word("dialect", name, kDialects).meaning;
}

std::string to_ddl(Definition definition, std::string_view schema, std::string_view name, Dialect dialect,
                   const Settings& connection) {
  const std::string table =
      (schema.empty() ? "" : quote_name_if_needed(schema) + ".") + quote_name_if_needed(name);
  if (dialect == Dialect::kXlsx) {
    return fmt::format("CREATE VIRTUAL TABLE {} USING xlsx({})", table,
                       join(xlsx_arguments(definition, connection), ",\n  "));
  }
  std::vector<std::string> types;
  for (Column& column : definition.columns) {
    column.is_not_null = definition.is_not_null(column);
    types.emplace_back(dialect == Dialect::kSqlite ? column.sqlite_type()
                                                   : databricks_type_name(column.type.value_or(Type())));
  }
  if (dialect == Dialect::kSqlite) return to_sqlite_ddl(definition, table, types);
  return fmt::format("CREATE TABLE {} (\n  {})", quote_in_backticks(name),
                     join(plain_columns(definition, types, quote_in_backticks), ",\n  "));
}

std::string to_sqlite_ddl(const Definition& definition, std::string_view table,
                          const std::vector<std::string>& types) {
  std::vector<std::string> lines = plain_columns(definition, types, quote_name);
  if (!definition.key.empty()) lines.push_back(key_clause(definition, quote_name));
  return fmt::format("CREATE TABLE {} (\n  {})", table, join(lines, ",\n  "));
}

}  // namespace xlsx
