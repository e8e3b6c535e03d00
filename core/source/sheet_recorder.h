#pragma once

#include <cstdint>
#include <memory>

#include "core/model/row_source.h"
#include "core/source/sheet_cache.h"

namespace xlsx {

class BlockPacker;

/// Packs the rows of one sheet for the cache, and stops if there is no room for them.
class SheetRecorder {
 public:
  SheetRecorder(CachedFile& file, std::uint32_t sheet);
  SheetRecorder(const SheetRecorder&) = delete;
  SheetRecorder& operator=(const SheetRecorder&) = delete;
  ~SheetRecorder();

  [[nodiscard]] bool is_packing() const { return packer_ != nullptr; }
  /// Returns is_packing().
  bool add(const Row& row);
  /// `rows` has given its last row.
  void end(const RowSource& rows);
  /// Puts the sheet in the cache. False unless all of it was packed.
  bool keep();
  /// Lets go of all that it has not put in the cache.
  void stop() noexcept;

 private:
  bool claim(std::size_t bytes);

  CachedFile& file_;
  std::uint32_t sheet_;
  std::unique_ptr<BlockPacker> packer_;
  std::shared_ptr<KeptSheet> packed_;
  std::uint64_t claimed_ = 0;
};

}  // namespace xlsx
