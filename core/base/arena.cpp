#include "core/base/arena.h"

#include <sys/mman.h>

#include <new>

namespace xlsx {

Bytes allocate_bytes(std::size_t size) {
  const std::size_t whole_pages = (size + kHugePage - 1) / kHugePage * kHugePage;
  void* memory = size < kHugePage ? std::malloc(size) : std::aligned_alloc(kHugePage, whole_pages);
  if (memory == nullptr) throw std::bad_alloc();
  if (size >= kHugePage) madvise(memory, whole_pages, MADV_HUGEPAGE);
  return Bytes(static_cast<char*>(memory));
}

}  // namespace xlsx
