#include "core/container/zip_writer.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/container/part_stream.h"

namespace xlsx {

namespace {

/// A field of this value says that the real one is in a zip64 record.
constexpr std::uint64_t kInZip64 = 0xFFFF'FFFF;

template <std::size_t kBytes>
void put(std::string& out, std::uint64_t number) {
  for (std::size_t i = 0; i < kBytes; ++i) out += static_cast<char>(number >> (8 * i) & 0xFFU);
}

/// The fields from the version that is needed to the length of the name, which both headers have.
void put_description(std::string& out, const std::string& name, std::uint32_t crc, std::uint64_t stored_size,
                     std::uint64_t size, bool is_zip64) {
  constexpr std::uint64_t kUtf8Name = 1U << 11U;
  constexpr std::uint64_t kDeflated = 8;
  constexpr std::uint64_t kFirstOf1980 = 0x21;
  put<2>(out, is_zip64 ? 45 : 20);
  put<2>(out, is_all_ascii(name) ? 0 : kUtf8Name);
  put<2>(out, kDeflated);
  put<2>(out, 0);
  put<2>(out, kFirstOf1980);
  put<4>(out, crc);
  put<4>(out, is_zip64 ? kInZip64 : stored_size);
  put<4>(out, is_zip64 ? kInZip64 : size);
  put<2>(out, name.size());
}

}  // namespace

std::string ZipWriter::local_header(const Entry& entry) {
  const bool is_zip64 = std::max(entry.size, entry.stored_size) >= kInZip64;
  std::string out = "PK\3\4";
  put_description(out, entry.name, entry.crc, entry.stored_size, entry.size, is_zip64);
  put<2>(out, 20);
  out += entry.name;
  // A copy's header is written before its sizes are known. The padding that Office uses keeps room for
  // zip64's.
  put<2>(out, is_zip64 ? 1 : 0xA220);
  put<2>(out, 16);
  put<8>(out, is_zip64 ? entry.size : 0x000C'A028);
  put<8>(out, is_zip64 ? entry.stored_size : 0);
  return out;
}

std::string ZipWriter::directory_header(const Entry& entry) {
  const bool is_zip64 = std::max({entry.size, entry.stored_size, entry.offset}) >= kInZip64;
  std::string out = "PK\1\2";
  put<2>(out, 45);
  put_description(out, entry.name, entry.crc, entry.stored_size, entry.size, is_zip64);
  put<2>(out, is_zip64 ? 28 : 0);
  // No comment, the first disk, and no attributes.
  out.append(10, '\0');
  put<4>(out, is_zip64 ? kInZip64 : entry.offset);
  out += entry.name;
  if (is_zip64) {
    put<2>(out, 1);
    put<2>(out, 24);
    for (const std::uint64_t number : {entry.size, entry.stored_size, entry.offset}) put<8>(out, number);
  }
  return out;
}

void ZipWriter::append(std::string_view bytes) {
  output_->write(size_, bytes);
  size_ += bytes.size();
}

void ZipWriter::hold(std::string_view deflated) {
  resources_.check_interrupt();
  spool_.append(deflated);
}

void ZipWriter::begin_part(std::string name) {
  waiting_.push_back({.entry = {std::move(name)}, .body = {spool_.size()}});
  deflater_.start();
}

void ZipWriter::write(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += kBlockSize) {
    buffer_ += bytes.substr(at, kBlockSize);
    flush_if_full();
  }
}

void ZipWriter::flush() {
  if (queue_.is_full()) hold(queue_.pop());
  waiting_.back().entry.size += buffer_.size();
  queue_.push(buffer_);
}

void ZipWriter::end_part(std::string_view head) {
  while (!queue_.is_empty()) hold(queue_.pop());
  Waiting& part = waiting_.back();
  Entry& entry = part.entry;
  entry.size += buffer_.size();
  hold(deflater_.deflate(buffer_, true));
  buffer_.clear();
  entry.crc = deflater_.crc();
  part.body.size = spool_.size() - part.body.offset;
  if (!head.empty()) {
    const std::string_view deflated = deflater_.deflate_head(head);
    part.head = {spool_.size(), deflated.size()};
    hold(deflated);
    entry.crc = joined_crc(deflater_.crc(), entry.crc, entry.size);
    entry.size += head.size();
  }
  entry.stored_size = part.head.size + part.body.size;
}

void ZipWriter::drop_part() {
  buffer_.clear();
  end_part();
  waiting_.pop_back();
}

void ZipWriter::release(Waiting part) {
  part.entry.offset = size_;
  append(local_header(entries_.emplace_back(std::move(part.entry))));
  for (Spool::Span span : {part.head, part.body}) {
    while (span.size > 0) {
      resources_.check_interrupt();
      append(spool_.take(span));
    }
  }
}

void ZipWriter::release_last() {
  release(std::move(waiting_.back()));
  waiting_.pop_back();
}

void ZipWriter::write_part(std::string name, std::string_view bytes) {
  begin_part(std::move(name));
  write(bytes);
  end_part();
  release_last();
}

void ZipWriter::copy_part(Package& package, const std::string& name) {
  PartStream stream(package, name, "a part");
  std::string piece(64 << 10, '\0');
  if (!stream.is_deflated()) {
    begin_part(name);
    while (!stream.at_end()) write({piece.data(), stream.read(piece.data(), piece.size())});
    end_part();
    return release_last();
  }
  Entry& entry = entries_.emplace_back(Entry{name, size_, stream.claimed_size(), 0, stream.claimed_crc()});
  append(local_header(entry));
  while (const std::size_t count = stream.read_deflated(piece.data(), piece.size())) {
    resources_.check_interrupt();
    append({piece.data(), count});
    entry.stored_size += count;
  }
  output_->write(entry.offset, local_header(entry));
}

void ZipWriter::finish() {
  constexpr std::uint64_t kManyEntries = 0xFFFF;
  for (Waiting& part : waiting_) release(std::move(part));
  const std::uint64_t start = size_;
  std::string out;
  for (const Entry& entry : entries_) out += directory_header(entry);
  const std::uint64_t length = out.size();
  const std::uint64_t count = entries_.size();
  if (count >= kManyEntries || start + length >= kInZip64) {
    out += "PK\6\6";
    put<8>(out, 44);
    put<2>(out, 45);
    put<2>(out, 45);
    for (const std::uint64_t number : {std::uint64_t{0}, count, count, length, start}) put<8>(out, number);
    out += "PK\6\7";
    put<4>(out, 0);
    put<8>(out, start + length);
    put<4>(out, 1);
  }
  out += "PK\5\6";
  put<4>(out, 0);
  put<2>(out, std::min(count, kManyEntries));
  put<2>(out, std::min(count, kManyEntries));
  put<4>(out, std::min(length, kInZip64));
  put<4>(out, std::min(start, kInZip64));
  put<2>(out, 0);
  append(out);
}

}  // namespace xlsx
