#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#include "core/base/arena.h"

namespace xlsx {

/// Memory for many pieces that may add up to a lot, and that stay in place until it is destroyed. Once it is
/// large it asks for huge pages, which take less than half the time to fill.
class BulkStore {
 public:
  /// How much memory allocate() would take from the system.
  [[nodiscard]] std::size_t growth_for(std::size_t size) const;
  /// Uninitialized.
  char* allocate(std::size_t size);

 private:
  static constexpr std::size_t kHugePage = 2 << 20;
  struct FreePage {
    void operator()(char* page) const { ::operator delete (page, std::align_val_t{kHugePage}); }
  };

  [[nodiscard]] bool goes_in_a_page(std::size_t size) const;

  std::vector<Bytes> pieces_;
  std::size_t bytes_in_pieces_ = 0;
  std::vector<std::unique_ptr<char, FreePage>> pages_;
  /// In the last page.
  std::size_t room_ = 0;
};

}  // namespace xlsx
