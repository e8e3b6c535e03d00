#include "core/format/xls/records.h"

#include <algorithm>
#include <array>
#include <system_error>

#include "core/base/error.h"

namespace xlsx {

bool RecordReader::refill(std::size_t size) {
  // The buffer starts small, because opening a workbook looks at the first records of every sheet.
  constexpr std::size_t kSmallestRead = 1 << 10;
  constexpr std::size_t kLargestRead = 1 << 16;
  stream_.resources.check_interrupt();
  const std::size_t count = std::max(size, std::clamp(4 * capacity_, kSmallestRead, kLargestRead));
  data_ = {};
  at_ = end_ = nullptr;
  if (count > capacity_) {
    buffer_ = allocate_bytes(count);
    capacity_ = count;
  }
  if (next_offset_ >= stream_.input->size()) return false;
  std::error_code error;
  const std::size_t filled = stream_.input->read(next_offset_, buffer_.get(), count, error);
  stream_.input->check_unwritten();
  if (error) fail("{}: {}", subject_, error.message());
  at_ = buffer_.get();
  end_ = at_ + filled;
  return filled >= size;
}

void RecordReader::decrypt() {
  constexpr std::array kPlain{record::kFilePass, record::kInterfaceHeader, record::kExclusiveUser,
                              record::kFileLock, record::kRevisionInfo,    record::kRevisionHeader};
  if (record::is_bof(id_) || std::ranges::find(kPlain, id_) != kPlain.end()) return;
  char* const data = at_ + kHeaderSize;
  // The offset of a sheet is stored plain.
  const bool has_offset = id_ == record::kBoundSheet && stream_.version >= BiffVersion::k5;
  const std::string plain(data_.substr(0, has_offset ? 4 : 0));
  stream_.cipher->decrypt(offset_ + kHeaderSize, {data, data_.size()});
  std::ranges::copy(plain, data);
}

/// Crystal Reports puts a few zeros between records. A sector's worth has replaced records that are now lost.
void RecordReader::skip_padding() {
  constexpr std::uint64_t kSector = 512;
  const std::uint64_t start = next_offset_;
  while (next_offset_ - start < kSector && is_padding_next()) {
    at_ += kHeaderSize;
    next_offset_ += kHeaderSize;
  }
  bool is_damage = !buffer_holds(kHeaderSize);
  // The zeros may start within the last record, and end within the next one's header.
  if (!is_damage && next_offset_ + kHeaderSize - offset_ > kSector) {
    const std::uint64_t first = start - std::min(start, kSector - 1);
    const std::string around = stream_.input->read(first, next_offset_ + kHeaderSize - first);
    is_damage = around.find(std::string(kSector, '\0')) != std::string::npos;
  }
  if (is_damage) fail_damaged("zeros stand where a record should");
}

bool RecordReader::skip_substream() {
  for (std::size_t depth = 1; depth > 0;) {
    if (is_padding_next()) skip_padding();
    if (!next()) return false;
    if (record::is_bof(id_)) ++depth;
    if (id_ == record::kEof) --depth;
  }
  return true;
}

void RecordReader::fail_damaged(std::string_view why) const {
  fail("{}: the workbook is damaged: {}", subject_, why);
}

void RecordReader::fail_too_short() const {
  fail_damaged(fmt::format("the record at byte {} is too short for its content", offset_));
}

}  // namespace xlsx
