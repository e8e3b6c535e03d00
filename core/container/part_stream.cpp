#include "core/container/part_stream.h"

#include <isa-l/igzip_lib.h>
#include <zip.h>

#include <array>
#include <cstring>
#include <new>

#include "core/base/error.h"
#include "core/container/vector_state.h"

namespace xlsx {

struct Inflater {
  Inflater() {  // NOLINT(*-member-init): clearing 120 KB for each small part costs measurable time
    // ISA-L picks its code for this processor on first use, with a write that no other thread may race.
    [[maybe_unused]] static const bool is_dispatched = warm_up();
    reset();
  }

  void reset() {
    isal_inflate_init(&state);
    state.crc_flag = ISAL_GZIP_NO_HDR;
  }

  bool warm_up() {
    std::array<std::uint8_t, 3> one_letter{0x4B, 0x04, 0x00};
    reset();
    state.next_in = one_letter.data();
    state.avail_in = one_letter.size();
    state.next_out = input.data();
    state.avail_out = kInputSize;
    return call_isal<isal_inflate>(&state) == ISAL_DECOMP_OK;
  }

  static constexpr std::uint32_t kInputSize = 32 << 10;
  inflate_state state;
  std::array<std::uint8_t, kInputSize> input;
};

PartStream::PartStream(Package& package, std::string_view name, std::string_view role)
    : PartStream(fmt::format("{}, {} ({})", package.source().label(), role, name), package, name) {}

PartStream::PartStream(std::string subject, Package& package, std::string_view name)
    : package_(package), subject_(std::move(subject)), max_size_(package.resources().limits().max_part_size) {
  const Package::Entry* found = package.find(name);
  if (found == nullptr) fail("{}: the workbook is damaged: this part is missing", subject_);
  if (found->has_conflict) fail_damaged("it holds two different parts of this name");
  if (found->cipher.start) decrypt_ = found->cipher.start();

  const std::lock_guard lock(package_.archive_mutex_);
  zip_t* archive = package_.archive_.get();
  zip_stat_t entry;
  if (zip_stat_index(archive, found->index, 0, &entry) != 0) fail_damaged(zip_strerror(archive));
  if (entry.encryption_method != ZIP_EM_NONE) {
    fail("{}: the zip is password-protected; save a copy without the password", subject_);
  }
  claimed_size_ = decrypt_ ? found->cipher.plain_size : entry.size;
  crc_ = entry.crc;
  if (entry.comp_method == ZIP_CM_DEFLATE || decrypt_) inflater_ = std::make_unique<Inflater>();
  entry_ = zip_fopen_index(archive, found->index, inflater_ && !decrypt_ ? ZIP_FL_COMPRESSED : 0);
  if (entry_ == nullptr) {
    if (zip_error_code_zip(zip_get_error(archive)) == ZIP_ER_MEMORY) throw std::bad_alloc();
    package_.input_->check_unwritten();
    fail_damaged(zip_strerror(archive));
  }
}

PartStream::~PartStream() {
  const std::lock_guard lock(package_.archive_mutex_);
  zip_fclose(entry_);
}

std::size_t PartStream::read(char* out, std::size_t capacity) {
  std::size_t count = 0;
  while (count < capacity && !at_end_) {
    const std::size_t more =
        inflater_ ? inflate(out + count, capacity - count) : read_entry(out + count, capacity - count);
    if (!inflater_ && more == 0) at_end_ = true;
    count += more;
  }
  size_ += count;
  if (size_ > max_size_) {
    fail("{}: the part inflates to more than max_part_size ({} bytes); raise `max_part_size`", subject_,
         max_size_);
  }
  return count;
}

std::size_t PartStream::read_entry(char* out, std::size_t capacity) {
  const std::lock_guard lock(package_.archive_mutex_);
  const zip_int64_t count = zip_fread(entry_, out, capacity);
  package_.input_->check_unwritten();
  if (count < 0) {
    if (zip_error_code_zip(zip_file_get_error(entry_)) == ZIP_ER_MEMORY) throw std::bad_alloc();
    fail_damaged(zip_file_strerror(entry_));
  }
  return static_cast<std::size_t>(count);
}

std::size_t PartStream::inflate(char* out, std::size_t capacity) {
  inflate_state& state = inflater_->state;
  bool has_input = true;
  if (state.avail_in == 0) {
    state.next_in = inflater_->input.data();
    state.avail_in =
        static_cast<std::uint32_t>(read_entry(reinterpret_cast<char*>(state.next_in), Inflater::kInputSize));
    has_input = state.avail_in > 0;
    if (decrypt_) decrypt_({reinterpret_cast<char*>(state.next_in), state.avail_in});
  }
  state.next_out = reinterpret_cast<std::uint8_t*>(out);
  state.avail_out = static_cast<std::uint32_t>(capacity);
  if (call_isal<isal_inflate>(&state) != ISAL_DECOMP_OK) fail_damaged("its data does not inflate");
  const std::size_t count = capacity - state.avail_out;
  at_end_ = state.block_state == ISAL_BLOCK_FINISH;
  if (at_end_ && decrypt_) {
    // The CRC is that of the encrypted bytes, which libzip checks when it is asked for more than there are.
    read_entry(reinterpret_cast<char*>(inflater_->input.data()), Inflater::kInputSize);
    read_entry(reinterpret_cast<char*>(inflater_->input.data()), Inflater::kInputSize);
  } else if (at_end_ && state.crc != crc_) {
    fail_damaged("wrong CRC");
  }
  if (!at_end_ && !has_input && count == 0) fail_damaged("its data is cut short");
  return count;
}

void PartStream::fail_damaged(std::string_view why) const {
  fail("{}: damaged zip: {}; save or download the file again", subject_, why);
}

namespace {

class GzipStream final : public ByteStream {
 public:
  GzipStream(std::unique_ptr<ByteStream> packed, std::uint64_t max_size)
      : packed_(std::move(packed)), max_size_(max_size) {}

  std::size_t read(char* out, std::size_t capacity) override {
    inflate_state& state = inflater_.state;
    std::size_t count = 0;
    while (count < capacity && (is_in_member_ || begin_member())) {
      if (state.avail_in == 0) top_up();
      const bool has_input = state.avail_in > 0;
      const std::size_t room = capacity - count;
      state.next_out = reinterpret_cast<std::uint8_t*>(out + count);
      state.avail_out = static_cast<std::uint32_t>(room);
      const int outcome = call_isal<isal_inflate>(&state);
      if (outcome != ISAL_DECOMP_OK)
        fail_damaged(outcome == ISAL_INCORRECT_CHECKSUM ? "wrong CRC" : "its data does not inflate");
      count += room - state.avail_out;
      is_in_member_ = state.block_state != ISAL_BLOCK_FINISH;
      if (is_in_member_ && !has_input && state.avail_out == room) fail_damaged("its data is cut short");
    }
    if ((size_ += count) > max_size_)
      fail("{}: the file inflates to more than max_part_size ({} bytes); raise `max_part_size`", subject(),
           max_size_);
    return count;
  }

  [[nodiscard]] bool at_end() const override { return at_end_; }
  [[nodiscard]] std::uint64_t claimed_size() const override { return 4 * packed_->claimed_size(); }
  [[nodiscard]] const std::string& subject() const override { return packed_->subject(); }

 private:
  void top_up() {
    inflate_state& state = inflater_.state;
    std::uint8_t* start = inflater_.input.data();
    if (state.avail_in > 0) std::memmove(start, state.next_in, state.avail_in);
    state.next_in = start;
    state.avail_in += static_cast<std::uint32_t>(packed_->read(
        reinterpret_cast<char*>(start + state.avail_in), Inflater::kInputSize - state.avail_in));
  }

  /// False if nothing is left but the zeros that some writers pad a file with.
  bool begin_member() {
    inflate_state& state = inflater_.state;
    do {
      for (; state.avail_in > 0 && *state.next_in == 0; --state.avail_in) ++state.next_in;
      if (state.avail_in < Inflater::kInputSize / 2) top_up();
    } while (state.avail_in > 0 && *state.next_in == 0);
    at_end_ = state.avail_in == 0;
    if (at_end_) return false;
    isal_inflate_reset(&state);
    state.crc_flag = ISAL_GZIP_NO_HDR_VER;
    isal_gzip_header header{};
    if (isal_read_gzip_header(&state, &header) != ISAL_DECOMP_OK)
      fail_damaged("a member has no sound header");
    return is_in_member_ = true;
  }

  [[noreturn]] void fail_damaged(std::string_view why) const {
    fail("{}: damaged gzip file: {}; save or download the file again", subject(), why);
  }

  std::unique_ptr<ByteStream> packed_;
  Inflater inflater_;
  std::uint64_t max_size_;
  std::uint64_t size_ = 0;
  bool is_in_member_ = false;
  bool at_end_ = false;
};

}  // namespace

std::unique_ptr<ByteStream> open_gzip(std::unique_ptr<ByteStream> packed, const Limits& limits) {
  return std::make_unique<GzipStream>(std::move(packed), limits.max_part_size);
}

}  // namespace xlsx
