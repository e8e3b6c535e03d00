#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/address.h"
#include "core/container/part_stream.h"
#include "core/format/biff/stored_values.h"
#include "core/format/pipeline/pipeline.h"
#include "core/format/xlsb/record_types.h"

namespace xlsx::xlsb {

/// The fields of one record, which are taken from left to right. To take more than it has is damage.
class Record {
 public:
  struct ParsedFormula {
    std::string_view tokens;
    std::string_view extra;
  };

  Record(RecordType type, std::string_view body, const std::string& subject)
      : type_(type), rest_(body), subject_(&subject) {}

  [[nodiscard]] RecordType type() const { return type_; }
  [[nodiscard]] std::size_t size_left() const { return rest_.size(); }

  [[gnu::always_inline]] std::string_view bytes(std::uint64_t count) {
    if (count > rest_.size()) fail_too_short(*subject_, type_);
    const std::string_view taken(rest_.data(), count);
    rest_.remove_prefix(count);
    return taken;
  }
  template <typename Number>
  [[gnu::always_inline]] Number take() {
    Number number;
    std::memcpy(&number, bytes(sizeof number).data(), sizeof number);
    return number;
  }
  std::uint8_t u8() { return take<std::uint8_t>(); }
  std::uint16_t u16() { return take<std::uint16_t>(); }
  [[gnu::always_inline]] std::uint32_t u32() { return take<std::uint32_t>(); }

  /// The UTF-16 of a counted string. A null string is empty.
  std::string_view units() {
    const std::uint64_t count = u32();
    return bytes(count == UINT32_MAX ? 0 : 2 * count);
  }
  std::string text();
  Area area();
  ParsedFormula formula();

 private:
  [[noreturn]] static void fail_too_short(const std::string& subject, RecordType type);

  RecordType type_;
  std::string_view rest_;
  const std::string* subject_;
};

/// The records of a binary part. A part that ends before its closing record is damaged. The blocks that later
/// versions of Excel add are passed over, because a type means something else within them. Only their
/// conditional formats are given.
class RecordStream {
 public:
  /// `role` says what the part is, for messages. A `worker` inflates ahead.
  RecordStream(Package& package, std::string_view part, std::string_view role, RecordType closing,
               Worker* worker = nullptr);

  /// Valid until the next call. The closing record is given once the whole part is verified, and from then
  /// on.
  [[gnu::always_inline]] Record next() {
    if (end_ - at_ >= 2) {
      // Every cell's type and most sizes take one byte.
      const auto type = static_cast<unsigned char>(at_[0]);
      const auto size = static_cast<unsigned char>(at_[1]);
      if ((type | size) < 0x80 && RecordType{type} != RecordType::kFrtBegin && end_ - at_ >= 2 + size) {
        at_ += 2 + size;
        return {RecordType{type}, {at_ - size, size}, part_.subject()};
      }
    }
    return next_of_any_size();
  }

  /// Calls `visit` for each record before the closing one.
  template <typename Visit>
  void for_each(Visit visit) {
    for (Record record = next(); record.type() != closing_; record = next()) visit(record);
  }

 private:
  Record next_of_any_size();
  std::uint32_t take_number(unsigned most_bytes);
  void require(std::size_t count);
  void read_more();
  std::size_t read_part(char* out, std::size_t capacity);
  [[nodiscard]] bool is_part_over() const;

  Resources& resources_;
  PartStream part_;
  std::optional<Pipeline> ahead_;
  /// What is left of the block that `ahead_` gave last.
  std::string_view block_;
  bool is_last_block_ = false;
  RecordType closing_;
  bool is_closed_ = false;
  std::vector<char> buffer_;
  const char* at_;
  const char* end_;
  Reservation memory_;
};

}  // namespace xlsx::xlsb
