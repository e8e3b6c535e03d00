#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/read/table/table_reader.h"
#include "ext/host/catalog.h"
#include "ext/host/statement.h"

namespace xlsx {

/// The rows that an import or an export copies.
class SourceRows {
 public:
  virtual ~SourceRows() = default;

  virtual bool next() = 0;
  /// The current row's values, one for each column. They are valid until the next row.
  [[nodiscard]] virtual const Value* values() const = 0;
  /// Whether the values are as SQLite stores them, with dates as text, and not yet of their columns' kinds.
  [[nodiscard]] virtual bool gives_stored_values() const = 0;
  /// Where the current row is, or its value of one column.
  [[nodiscard]] virtual Place place(std::optional<std::size_t> column) const = 0;
  [[nodiscard]] virtual std::uint64_t row_number() const = 0;
  /// The current row as it was before any conversion.
  virtual std::vector<OwnedValue> cells_as_any() = 0;
  /// Whether the current row's sheet lacks a column.
  [[nodiscard]] virtual bool lacks(std::size_t /*column*/) const { return false; }
  /// Leaves the current row's primary key to a later row.
  virtual void free_key() {}
  /// How many rows it has left out itself.
  [[nodiscard]] virtual std::uint64_t rejected_rows() const { return 0; }
};

/// Reads an xlsx table directly, from `source` if there is one.
std::unique_ptr<SourceRows> open_xlsx_source(Connection& connection, const TableName& table,
                                             const std::optional<Source>& source, Job& job,
                                             TableReader::OnRejected on_rejected = {});

/// Reads `source` as a table with that definition would.
std::unique_ptr<SourceRows> open_workbook_source(const Connection& connection,
                                                 std::shared_ptr<const Definition> definition,
                                                 const Source& source, Job& job,
                                                 TableReader::OnRejected on_rejected);

/// Reads any other table or view through SQL. With `takes_snapshot` it is unharmed by writes that
/// follow its first row.
std::unique_ptr<SourceRows> open_sql_source(sqlite3* db, const TableName& table, const Definition& definition,
                                            bool takes_snapshot);

/// Reads the rows of a statement, which `origin` names in problems.
std::unique_ptr<SourceRows> open_statement_source(Statement select, std::string origin,
                                                  const Definition& definition);

}  // namespace xlsx
