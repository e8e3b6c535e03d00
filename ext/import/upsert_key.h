#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/read/table/key_set.h"
#include "ext/import/import_target.h"

namespace xlsx {

/// A column of the unique index that an upsert goes by.
struct KeyPart {
  /// Its position among the source's columns.
  std::size_t column;
  std::string collation;
};

/// The collation of each column of an index, by its name in lower case. An expression has an empty name.
using IndexColumns = std::map<std::string, std::string>;

/// The unique indexes that cover every row, and the primary key even if it has no index.
std::vector<IndexColumns> unique_indexes(sqlite3* db, const TableName& table);

/// The source's columns that `key` names. One that it lacks is an Error.
std::vector<std::size_t> key_positions(const std::vector<std::string>& key, const Definition& source);

/// The target's unique index on the columns `key`, or its primary key if `key` is empty. It is an Error if
/// there is none.
std::vector<KeyPart> find_upsert_key(sqlite3* db, const TableName& target, std::vector<std::string> key,
                                     const Definition& source);

/// Finds the keys that come twice in a source, comparing them as the target's index does.
class RepeatedKeys {
 public:
  RepeatedKeys(const std::vector<KeyPart>& key, const std::vector<TargetColumn>& targets,
               Resources& resources);

  /// Adds the key of a row, unless it has a NULL. If an earlier row had it, returns that row's number.
  std::optional<std::uint32_t> add(const std::vector<Value>& row, std::uint64_t number);
  /// Takes back the last call of add().
  void undo_add() {
    if (key_.size() == parts_.size()) keys_.undo_add();
  }
  /// The key of a row, for a message.
  [[nodiscard]] std::string describe_key(const std::vector<Value>& row) const;
  [[nodiscard]] std::size_t first_column() const { return parts_[0].column; }

 private:
  struct Part {
    std::size_t column;
    Affinity affinity;
    bool ignores_case;
    bool ignores_end_spaces;
    std::string text{};

    /// Valid until the next call.
    Value as_compared(const Value& value);
  };

  std::vector<Part> parts_;
  std::vector<Value> key_;
  KeySet keys_;
};

}  // namespace xlsx
