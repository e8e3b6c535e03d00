#include "core/os/bulk_store.h"

#include <utility>

#include "core/os/system.h"

namespace xlsx {

bool BulkStore::goes_in_a_page(std::size_t size) const {
  return bytes_in_pieces_ >= kHugePage && size <= kHugePage / 8;
}

std::size_t BulkStore::growth_for(std::size_t size) const {
  if (!goes_in_a_page(size)) return size;
  return size < room_ ? 0 : kHugePage;
}

char* BulkStore::allocate(std::size_t size) {
  if (!goes_in_a_page(size)) {
    char* piece = pieces_.emplace_back(allocate_bytes(size)).get();
    bytes_in_pieces_ += size;
    return piece;
  }
  if (size >= room_) {
    std::unique_ptr<char, FreePage> page(
        static_cast<char*>(::operator new (kHugePage, std::align_val_t{kHugePage})));
    os::ask_for_huge_pages(page.get(), kHugePage);
    pages_.push_back(std::move(page));
    room_ = kHugePage;
  }
  return pages_.back().get() + kHugePage - std::exchange(room_, room_ - size);
}

}  // namespace xlsx
