#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/workbook/string_format.h"

namespace xlsx {

/// A workbook's shared strings, read only as far as they are asked for. They stay in place until
/// this object is destroyed.
class SharedStrings {
 public:
  /// `part` is empty if the workbook has none.
  SharedStrings(Package& package, std::string part, Worker& worker, Scanning scanning);

  /// Whether there is a string at `index`, reading on if need be.
  bool has(std::uint64_t index) { return index < count_ || read_up_to(index); }
  /// A text cell's value. `index` must have passed has().
  [[nodiscard]] Value at(std::uint64_t index) const {
    const char* entry = nullptr;
    std::memcpy(&entry, pages_[index / kPageSize] + index % kPageSize * sizeof entry, sizeof entry);
    return StringBatch::unpack(entry);
  }

  [[nodiscard]] bool is_absent() const { return part_.empty(); }

  /// If any string was used, reads the rest of the part, so that damage anywhere in it is an error.
  void verify();

 private:
  static constexpr std::size_t kPageSize = 1024;

  bool read_up_to(std::uint64_t index);
  void keep(const StringBatch& batch);

  Package& package_;
  std::string part_;
  Worker& worker_;
  Scanning scanning_;
  StringFormat format_;
  std::optional<ListReader> reader_;
  Arena arena_;
  /// Each page holds where kPageSize strings start. Unlike one vector, pages never move as they grow.
  std::vector<char*> pages_;
  std::uint64_t count_ = 0;
  bool is_complete_;
  Reservation memory_;
};

}  // namespace xlsx
