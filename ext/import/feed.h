#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>

#include "core/read/cells/row_stream.h"
#include "ext/host/connection.h"

namespace xlsx {

/// A table that exists only during an import. Rows reach the target through `INSERT ... SELECT`
/// from it, which is much faster than binding each value.
class Feed {
 public:
  Feed(const std::shared_ptr<Connection>& connection, std::size_t column_count);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// The rows that the table gives.
  RowStream* rows = nullptr;
  bool is_on_row = false;
  /// If set, `updates` counts the rows for which the statement inserted nothing into a table with rowids.
  bool counts_updates = false;
  std::uint64_t updates = 0;
  /// What the rows threw. SQLite would keep only its message.
  std::exception_ptr failure;

 private:
  sqlite3* db_;
  std::string name_;
};

}  // namespace xlsx
