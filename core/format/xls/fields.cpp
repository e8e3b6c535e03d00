#include "core/format/xls/fields.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/format/biff/stored_values.h"
#include "core/format/xls/encodings.h"

namespace xlsx {
namespace {

constexpr unsigned kIsWide = 0x01;
constexpr unsigned kHasReading = 0x04;
constexpr unsigned kHasRuns = 0x08;

void append_widened(std::string& out, std::string_view narrow) {
  for (const char c : narrow) out.append({c, '\0'});
}

}  // namespace

std::string_view Fields::take_some(std::size_t count) {
  if (at_end()) reader_.fail_too_short();
  const std::string_view piece = rest_.substr(0, count);
  rest_.remove_prefix(piece.size());
  return piece;
}

std::string Fields::take_bytes(std::size_t count) {
  std::string bytes;
  while (bytes.size() < count) bytes += take_some(count - bytes.size());
  return bytes;
}

void Fields::take_rest(std::string& bytes) {
  Reservation memory(reader_.stream().resources, "a record");
  bytes.clear();
  while (!at_end()) {
    memory.add(rest_.size());
    bytes += take_some(rest_.size());
  }
}

void Fields::skip(std::size_t count) {
  while (count > 0) count -= take_some(count).size();
}

/// Characters are one byte of Latin-1 or two of UTF-16, and each CONTINUE record says anew which.
void Fields::take_characters(std::size_t count, bool is_wide, StoredText& text) {
  while (count > 0) {
    if (rest_.empty()) {
      is_wide = (byte() & kIsWide) != 0;
      continue;
    }
    const std::size_t width = is_wide ? 2 : 1;
    std::string_view piece = take_some(count * width);
    // Some writers leave a spare byte at the end of a record of wide text.
    piece.remove_suffix(piece.size() % width);
    if (is_wide && rest_.size() == 1 && reader_.id() == record::kContinue) rest_ = {};
    count -= piece.size() / width;
    if (!text.is_wide && (is_wide || !is_all_ascii(piece))) {
      const std::string narrow = std::move(text.bytes);
      text.bytes.clear();
      append_widened(text.bytes, narrow);
      text.is_wide = true;
    }
    if (text.is_wide && !is_wide) {
      append_widened(text.bytes, piece);
    } else {
      text.bytes += piece;
    }
  }
}

void Fields::take_stored_text(std::size_t count, StoredText& text) {
  text.bytes.clear();
  text.is_wide = false;
  text.runs.clear();
  if (reader_.stream().version != BiffVersion::k8) {
    text.bytes = take_bytes(count);
    return;
  }
  // Some writers leave out the flags of an empty string.
  if (count == 0 && at_end()) return;
  const unsigned flags = byte();
  const std::size_t run_count = (flags & kHasRuns) != 0 ? word() : 0U;
  const std::size_t reading_size = (flags & kHasReading) != 0 ? take<std::uint32_t>() : 0U;
  take_characters(count, (flags & kIsWide) != 0, text);
  for (std::size_t i = 0; i < run_count; ++i) text.runs.push_back({word(), word()});
  skip(reading_size);
}

std::string Fields::take_text(std::size_t count) {
  StoredText text;
  take_stored_text(count, text);
  return decode(text.bytes, text.is_wide);
}

void Fields::take_runs(StoredText& text) {
  const bool is_biff8 = reader_.stream().version == BiffVersion::k8;
  const auto number = [&]() -> std::uint16_t { return is_biff8 ? word() : byte(); };
  for (unsigned count = at_end() ? 0U : number(); count > 0 && !at_end(); --count)
    text.runs.push_back({number(), number()});
}

std::string Fields::decode(std::string_view bytes, bool is_wide) const {
  return is_wide ? from_utf16(bytes) : decode_from(bytes, reader_.stream().encoding_outside_cells());
}

std::string Fields::decode_from(std::string_view bytes, const std::string& encoding) const {
  return about(reader_.subject(), [&] { return from_code_page(bytes, encoding); });
}

}  // namespace xlsx
