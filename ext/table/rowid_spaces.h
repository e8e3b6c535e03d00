#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>

#include "core/read/cells/row_stream.h"

namespace xlsx {

/// SQLite merges the sides of an OR by rowid, so one cursor must give different rowids for different
/// arguments.
class RowidSpaces {
 public:
  /// Forgets the arguments that it has met, so that the next keep their own rowids.
  void clear();
  /// `rows` with the rowids that belong to the arguments of that hash. It must not outlive this object.
  std::unique_ptr<RowStream> renumber(std::unique_ptr<RowStream> rows, std::size_t arguments_hash);

 private:
  class Renumbered;

  /// The number of each set of arguments, by their hash.
  std::unordered_map<std::size_t, std::size_t> spaces_;
  /// The upper halves of the rowids that are given, by the space and the upper half of the stream's own.
  std::map<std::pair<std::size_t, std::int64_t>, std::int64_t> upper_halves_;
};

}  // namespace xlsx
