#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "ext/rows/source_rows.h"

namespace xlsx {

/// Counts the rows that an import rejects, and keeps them in the table `rejects` if there is one.
class RejectedRows {
 public:
  /// While it lives, it also hears of the rows that xlsx tables reject beneath a view.
  RejectedRows(Connection& connection, const Definition& source);
  RejectedRows(const RejectedRows&) = delete;
  RejectedRows& operator=(const RejectedRows&) = delete;
  ~RejectedRows();

  /// Creates the table, or empties it at its first use. One that is not fit to be emptied is an Error.
  void keep_in(std::string_view table, const SchemaEntry& from, const TableName& into, Savepoint& savepoint,
               const std::function<bool(const TableName&)>& is_first_use);

  /// A row that the import has read and then rejects.
  void add(const std::vector<OwnedValue>& cells, const Place& place, const std::string& reasons);
  /// The row that `reader` is rejecting.
  void add_from(TableReader& reader, const std::string& reasons);
  /// Whether it needs the cells of a row, and not just counts it.
  [[nodiscard]] bool keeps_cells() const { return insert_.has_value(); }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// How many of them never reached the import.
  [[nodiscard]] std::uint64_t count_by_readers() const { return count_by_readers_; }

 private:
  TableReader::OnRejected listener_beneath(const TableName& table, const Source& source);
  /// `cells` has one value for each column of `definition`.
  void store(const Definition& definition, const std::vector<OwnedValue>& cells, const Place& place,
             const std::string& reasons);

  Connection& connection_;
  const Definition& source_;
  Connection::WatchRejects outer_watcher_;
  std::uint64_t count_ = 0;
  std::uint64_t count_by_readers_ = 0;
  /// For each sheet beneath a view, how many rejected rows were counted. A join may read a sheet again.
  std::unordered_map<std::string, std::uint64_t> counted_;
  std::optional<Statement> insert_;
  /// The parameter of `insert_` for each column, by its name in lower case.
  std::unordered_map<std::string, int> parameters_;
};

}  // namespace xlsx
