#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/read/cells/row_stream.h"
#include "core/read/table/sheet_sequence.h"
#include "ext/host/connection.h"
#include "ext/host/values.h"

namespace xlsx {

class Cursor;
class ParkedReads;

/// What a statement asks of a table in one read.
struct Request {
  /// One for each of the table's arguments; nothing for one that was not given.
  std::vector<std::optional<OwnedValue>> arguments;
  UsedColumns used{};
  /// What the WHERE clause rules out. A table may ignore these.
  SheetPicker::Filter is_file_wanted{};
  SheetPicker::Filter is_sheet_wanted{};
  std::uint32_t last_row = kLastTextRow;
  /// The constant that the file's name must equal, if there is one.
  std::optional<std::string> named_file{};
  /// What source() made. A BLOB that keeps its place in memory is known as the same workbook.
  mutable std::optional<Source> made_source{};

  /// The first argument as a source.
  [[nodiscard]] const Source& source() const {
    return made_source ? *made_source : made_source.emplace(to_source(argument(0)));
  }

  /// The value of an argument; blank if it was not given.
  [[nodiscard]] Value argument(std::size_t index) const {
    return arguments[index] ? arguments[index]->get() : Value();
  }
};

/// What a constraint on a column can spare a read.
enum class Narrows : std::uint8_t { kNothing, kFiles, kSheets, kRows };

/// A virtual table, as module.h needs it. Its arguments are its first columns, and are hidden.
class Table : public sqlite3_vtab {
 public:
  struct ColumnInfo {
    std::string name;
    /// The column's declaration after its name.
    std::string type;
    Narrows narrows = Narrows::kNothing;
  };

  Table(std::shared_ptr<Connection> connection, TableName name)
      : sqlite3_vtab(), connection_(std::move(connection)), name_(std::move(name)) {}
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() { sqlite3_free(zErrMsg); }

  [[nodiscard]] Connection& connection() const { return *connection_; }
  [[nodiscard]] const TableName& name() const { return name_; }
  [[nodiscard]] const std::vector<std::string>& arguments() const { return arguments_; }
  /// The columns that the table's streams give, which excludes the arguments.
  [[nodiscard]] const std::vector<ColumnInfo>& columns() const { return columns_; }

  /// The settings that it has of its own.
  [[nodiscard]] virtual Settings settings() const { return {}; }
  /// What an argument stands for when a call does not give it; blank if nothing.
  [[nodiscard]] virtual OwnedValue own_argument(std::size_t /*index*/) const { return {}; }
  /// Whether a stored view or trigger is forbidden to use it.
  [[nodiscard]] virtual bool is_direct_only() const { return true; }
  /// Starts a read. The first argument, if it was given, is not NULL. The stream may use `job`.
  virtual std::unique_ptr<RowStream> open(const Request& request, Job& job) = 0;

  /// A cursor that was just opened, until any is used or closed; see Cursor.
  Cursor* unused_cursor = nullptr;
  /// The number of the last plan that gave an argument, by the columns that it used and that argument.
  std::map<std::pair<std::uint64_t, int>, int> last_plans_giving;

 protected:
  std::shared_ptr<Connection> connection_;
  TableName name_;
  std::vector<std::string> arguments_;
  std::vector<ColumnInfo> columns_;

 private:
  friend class Cursor;
  /// It comes last, because what it holds refers to the connection.
  std::shared_ptr<ParkedReads> parked_;
};

}  // namespace xlsx
