#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "ext/table/table.h"

// The one adapter between tables and SQLite's C interface.

namespace xlsx {

/// A table that CREATE VIRTUAL TABLE makes, and that keeps something in the database.
class StoredTable : public Table {
 public:
  using Table::Table;
  virtual void drop() = 0;
  virtual void rename(const std::string& name) = 0;
};

/// Registers a table that needs no CREATE.
void add_table(sqlite3* db, const std::string& name, std::function<std::unique_ptr<Table>()> make);
void remove_table(sqlite3* db, const std::string& name);

/// Registers a module. `make` is given the text between the brackets on CREATE, and nothing when
/// it is to reopen a table.
using MakeStoredTable =
    std::function<std::unique_ptr<StoredTable>(TableName name, const std::optional<std::string>& arguments)>;
void add_module(sqlite3* db, const std::string& name, MakeStoredTable make);

}  // namespace xlsx
