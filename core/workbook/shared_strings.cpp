#include "core/workbook/shared_strings.h"

namespace xlsx {

SharedStrings::SharedStrings(Package& package, std::string part, Worker& worker, Scanning scanning)
    : package_(package),
      part_(std::move(part)),
      worker_(worker),
      scanning_(scanning),
      format_(package.resources(), package.source().label(), store_),
      is_complete_(part_.empty()),
      memory_(package.resources(), "the shared strings") {}

bool SharedStrings::read_up_to(std::uint64_t index) {
  while (index >= count_ && !is_complete_) {
    if (!reader_) reader_.emplace(package_, part_, "the shared strings", format_, worker_, scanning_);
    if (Batch* batch = reader_->next()) {
      keep(static_cast<StringBatch&>(*batch));
    } else {
      is_complete_ = true;
      reader_.reset();
    }
  }
  return index < count_;
}

void SharedStrings::keep(StringBatch& batch) {
  memory_.add(batch.stored().size() + batch.entries().size() * sizeof(Entry));
  const char* chars = batch.stored().data();
  std::uint64_t count = count_;
  for (const std::uint32_t size_and_flag : batch.entries()) {
    const Entry entry{chars, size_and_flag};
    if (count % kPageSize == 0) pages_.push_back(store_.allocate(kPageSize * sizeof entry));
    std::memcpy(pages_.back() + count++ % kPageSize * sizeof entry, &entry, sizeof entry);
    chars += size_and_flag >> 1U;
  }
  count_ = count;
}

void SharedStrings::verify() {
  // The strings are kept, because another sheet may be read next.
  if (reader_) read_up_to(UINT64_MAX);
}

}  // namespace xlsx
