#include "core/format/xlsb/records.h"

#include <algorithm>

#include "core/base/error.h"

namespace xlsx::xlsb {
namespace {

constexpr std::size_t kSmallestBuffer = 256;
constexpr std::size_t kUsualBuffer = 64 << 10;

}  // namespace

std::string Record::text() {
  std::string text;
  append_wide(text, units());
  return text;
}

Area Record::area() {
  const std::uint32_t top = u32();
  const std::uint32_t bottom = u32();
  const std::uint32_t left = u32();
  const std::uint32_t right = u32();
  if (std::max(top, bottom) >= kLastRow || std::max(left, right) >= kLastColumn)
    fail("{}: the workbook is damaged: impossible address: a range lies outside the sheet", *subject_);
  return {std::min(top, bottom) + 1, std::min(left, right) + 1, std::max(top, bottom) + 1,
          std::max(left, right) + 1};
}

Record::ParsedFormula Record::formula() {
  const std::string_view tokens = bytes(u32());
  return {tokens, bytes(u32())};
}

void Record::fail_too_short(const std::string& subject, RecordType type) {
  fail("{}: the workbook is damaged: a record of type {} is too short", subject, static_cast<unsigned>(type));
}

RecordStream::RecordStream(Package& package, std::string_view part, std::string_view role, RecordType closing,
                           Worker* worker)
    : resources_(package.resources()),
      part_(package, part, role),
      closing_(closing),
      buffer_(std::clamp<std::uint64_t>(part_.claimed_size(), kSmallestBuffer, kUsualBuffer)),
      at_(buffer_.data()),
      end_(at_),
      memory_(resources_, "a record") {
  if (worker != nullptr) ahead_.emplace(part_, "", ListMarkup(), *worker);
}

bool RecordStream::is_part_over() const { return ahead_ ? is_last_block_ && block_.empty() : part_.at_end(); }

std::size_t RecordStream::read_part(char* out, std::size_t capacity) {
  if (!ahead_) return part_.read(out, capacity);
  if (block_.empty()) {
    const Pipeline::Block& block = ahead_->next();
    block_ = block.text();
    is_last_block_ = block.is_last;
  }
  const std::size_t size = block_.copy(out, capacity);
  block_.remove_prefix(size);
  return size;
}

Record RecordStream::next_of_any_size() {
  for (std::size_t depth = 0; !is_closed_;) {
    const auto type = static_cast<RecordType>(take_number(2));
    const std::size_t size = take_number(4);
    require(size);
    at_ += size;
    if (type == RecordType::kFrtBegin) {
      ++depth;
    } else if (depth > 0) {
      if (type == RecordType::kFrtEnd) --depth;
      if (type == RecordType::kBeginConditionalFormatting14)
        return {type, {at_ - size, size}, part_.subject()};
    } else if (type == closing_) {
      is_closed_ = true;
    } else {
      return {type, {at_ - size, size}, part_.subject()};
    }
  }
  for (at_ = end_; !is_part_over(); at_ = end_) read_more();
  return {closing_, {}, part_.subject()};
}

std::uint32_t RecordStream::take_number(unsigned most_bytes) {
  std::uint32_t number = 0;
  for (unsigned place = 0; place < most_bytes; ++place) {
    require(1);
    const auto byte = static_cast<unsigned char>(*at_++);
    number |= (byte & 0x7FU) << (7 * place);
    if (byte < 0x80) break;
  }
  return number;
}

void RecordStream::require(std::size_t count) {
  while (static_cast<std::size_t>(end_ - at_) < count) {
    if (is_part_over()) fail("{}: the workbook is damaged: this part is cut short", part_.subject());
    read_more();
  }
}

/// The buffer grows with the bytes that really come, not with the size that a record claims.
void RecordStream::read_more() {
  resources_.check_interrupt();
  const auto kept = static_cast<std::size_t>(end_ - at_);
  std::memmove(buffer_.data(), at_, kept);
  if (kept == buffer_.size()) {
    memory_.add(kept);
    buffer_.resize(2 * kept);
  }
  at_ = buffer_.data();
  end_ = at_ + kept;
  end_ += read_part(buffer_.data() + kept, buffer_.size() - kept);
}

}  // namespace xlsx::xlsb
