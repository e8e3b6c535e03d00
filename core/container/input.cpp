#include "core/container/input.h"

#include <isa-l/crc64.h>

#include <algorithm>
#include <array>
#include <future>
#include <new>

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/container/vector_state.h"

namespace xlsx {
namespace {

[[noreturn]] void fail_to(std::string_view verb, const std::string& path, std::error_code error) {
  if (error == std::errc::not_enough_memory) throw std::bad_alloc();
  fail("{}: cannot {} the file: {}", path, verb, error.message());
}

class InputStream final : public ByteStream {
 public:
  explicit InputStream(std::shared_ptr<const Input> input)
      : input_(std::move(input)), subject_(input_->source().label()) {}

  std::size_t read(char* out, std::size_t capacity) override {
    std::error_code error;
    const std::size_t count = input_->read(position_, out, capacity, error);
    if (error) fail_to("read", subject_, error);
    input_->check_unwritten();
    // Some files of the system are shorter than they claim.
    position_ = count < capacity ? input_->size() : position_ + count;
    return count;
  }
  [[nodiscard]] bool at_end() const override { return position_ == input_->size(); }
  [[nodiscard]] std::uint64_t claimed_size() const override { return input_->size(); }
  [[nodiscard]] const std::string& subject() const override { return subject_; }

 private:
  std::shared_ptr<const Input> input_;
  std::string subject_;
  std::uint64_t position_ = 0;
};

}  // namespace

std::unique_ptr<ByteStream> stream_of(std::shared_ptr<const Input> input) {
  return std::make_unique<InputStream>(std::move(input));
}

Input::Input(Source source, const Limits& limits) : source_(std::move(source)) {
  if (source_.is_blob()) {
    size_ = source_.bytes->size();
    return;
  }
  const std::string& path = source_.path;
  std::error_code error;
  const AdmittedFile admitted = FileGate(limits).admit(path, FileGate::Use::kRead, error);
  if (error) fail_to("open", path, error);
  const auto require_regular = [&](const os::Status& status) {
    if (error) fail_to("open", path, error);
    if (status.type == os::FileType::kFolder)
      fail("{0}: this is a folder, not a regular file; try '{0}/*.xlsx'", path);
    if (status.type != os::FileType::kRegular) fail("{}: this is not a regular file", path);
  };
  // The path is checked before it is opened, because merely opening a device can act on it.
  require_regular(os::status_of(*admitted.folder, admitted.path, error));
  const os::File& file = file_.emplace(*admitted.folder, admitted.path, error);
  if (error) fail_to("open", path, error);
  const os::Status status = file.status(error);
  require_regular(status);
  opened_ = status.version;
  size_ = static_cast<std::uint64_t>(opened_.size);
}

Input::Input(std::shared_ptr<const Input> below, std::uint64_t size)
    : source_(below->source_), below_(std::move(below)), size_(size), opened_(below_->opened_) {}

Input::Input(Source source, std::shared_ptr<const Input> below, std::uint64_t size)
    : source_(std::move(source)), below_(std::move(below)), size_(size), opened_(below_->opened_) {}

FileInfo Input::file_info() const {
  if (below_) return below_->file_info();
  if (source_.is_blob()) return {"", static_cast<std::int64_t>(source_.bytes->size()), 0};
  return describe_file(source_.path, opened_);
}

std::size_t Input::read(std::uint64_t offset, char* out, std::size_t count,
                        std::error_code& error) const noexcept {
  error.clear();
  if (offset >= size_ || count == 0) return 0;
  count = read_within(offset, out, std::min<std::uint64_t>(count, size_ - offset), error);
  bytes_read_ += count;
  return count;
}

std::size_t Input::read_within(std::uint64_t offset, char* out, std::size_t count,
                               std::error_code& error) const noexcept {
  return file_ ? file_->read(offset, out, count, error) : source_.bytes->copy(out, count, offset);
}

std::string Input::read(std::uint64_t offset, std::uint64_t count) const {
  std::string bytes(std::min(count, size() - std::min(offset, size())), '\0');
  std::error_code error;
  bytes.resize(read(offset, bytes.data(), bytes.size(), error));
  if (error) fail_to("read", source_.path, error);
  return bytes;
}

std::uint64_t Input::checksum(std::uint64_t start, std::uint64_t size) const {
  // ISA-L picks its code for this processor on first use, with a write that no other thread may race.
  static const std::uint64_t seed = call_isal<crc64_ecma_refl>(1U, std::array<unsigned char, 1>().data(), 1U);
  constexpr std::size_t kPiece = 64 << 10;
  const Bytes piece = allocate_bytes(kPiece);
  const std::uint64_t end = std::min(start + size, size_);
  std::uint64_t sum = seed;
  for (std::uint64_t offset = start; offset < end; offset += kPiece) {
    std::error_code error;
    const std::size_t count =
        read_within(offset, piece.get(), std::min<std::uint64_t>(kPiece, end - offset), error);
    if (error) fail_to("read", source_.path, error);
    sum = call_isal<crc64_ecma_refl>(sum, reinterpret_cast<const unsigned char*>(piece.get()), count);
  }
  return sum;
}

std::uint64_t Input::fingerprint(const Resources& resources) const {
  constexpr std::uint64_t kStretch = 4 << 20;
  std::uint64_t sum = size_;
  const auto add = [&](std::uint64_t part) { sum = sum * 0x9E3779B97F4A7C15U + part; };
  const std::launch how =
      resources.limits().allows_worker() ? std::launch::async | std::launch::deferred : std::launch::deferred;
  // Two threads take a stretch each. The host is called only in between, so that it may fork.
  for (std::uint64_t start = 0; start < size_; start += 2 * kStretch) {
    resources.check_interrupt();
    std::future<std::uint64_t> second;
    if (start + kStretch < size_)
      second = std::async(how, &Input::checksum, this, start + kStretch, kStretch);
    add(checksum(start, kStretch));
    if (second.valid()) add(second.get());
  }
  check_unwritten();
  return sum;
}

bool Input::was_written() const {
  if (!file_) return below_ && below_->was_written();
  std::error_code error;
  const FileVersion now = file_->status(error).version;
  return !error && (now.size != opened_.size || now.modified != opened_.modified);
}

void Input::check_unwritten() const {
  if (was_written()) fail_changed(source_.path);
}

}  // namespace xlsx
