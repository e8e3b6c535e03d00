#pragma once

#include <string>
#include <string_view>

#include "core/definition/definition.h"

namespace xlsx {

/// The text that parse_definition reads back in the stored form.
std::string to_stored_text(const Definition& definition);

/// One column as a user would type it, with what inference found spelled out. `connection` holds
/// the settings below the table's: a guess that gives way to those is left out.
std::string to_typed_text(const Definition& definition, const Column& column, const Settings& connection);

enum class Dialect : std::uint8_t { kXlsx, kSqlite, kDatabricks };
Dialect dialect_named(std::string_view name);

/// The statement that creates such a table. `schema` may be empty.
std::string to_ddl(Definition definition, std::string_view schema, std::string_view name, Dialect dialect,
                   const Settings& connection);

/// CREATE TABLE for `table`, which is quoted, with a type for each column. A key is NOT NULL only
/// where its column says so.
std::string to_sqlite_ddl(const Definition& definition, std::string_view table,
                          const std::vector<std::string>& types);

}  // namespace xlsx
