#include "core/os/output.h"

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/os/file_gate.h"
#include "core/os/paths.h"

namespace xlsx {
namespace {

thread_local const AtomicFile* innermost_draft = nullptr;

/// The leading dot hides it from file patterns.
std::string side_path(const std::string& real_path, std::string_view name) {
  return fmt::format("{}.xlsx-{}.tmp", folder_part_of(real_path), name);
}

/// The file that writing to `path` replaces or creates. It is an Error if that may not be done.
AdmittedFile file_to_replace(const std::string& path, const Limits& limits) {
  std::error_code error;
  AdmittedFile file = FileGate(limits).admit(path, FileGate::Use::kWrite, error);
  if (error) fail("{}: cannot write the file: {}", path, error.message());
  const os::FileType type = os::status_of(path, error).type;
  if (error == std::errc::no_such_file_or_directory && !os::has_entry(path)) return file;
  if (!error && type != os::FileType::kRegular)
    fail("{}: cannot write the file: it is {}", path,
         type == os::FileType::kFolder ? "a folder" : "not a regular file");
  if (!error && !file.folder->is_held()) file.path = os::real_path(path, error);
  if (!error && os::is_read_only(file.path)) error = std::make_error_code(std::errc::permission_denied);
  if (error) fail("{}: cannot write the file: {}", path, error.message());
  return file;
}

class ScratchFile final : public SideFile {
 public:
  ScratchFile(const std::string& path, AdmittedFile real) : SideFile(path, std::move(real)) {
    std::random_device random;
    const std::string own_path = side_path(real_path_, fmt::format("{:08x}{:08x}", random(), random()));
    std::error_code error;
    file_.emplace(*folder_, own_path, real_path_, error);
    check(error);
    // An open file needs no name, and without one it goes even if the process is killed.
    os::remove_file(*folder_, own_path);
  }
};

}  // namespace

void MemoryOutput::write(std::uint64_t offset, std::string_view bytes) {
  if (offset + bytes.size() > max_size_)
    fail(
        "the workbook needs more than {} bytes, which is the limit for a BLOB here; write a file with "
        "xlsx_export",
        max_size_);
  bytes_.replace(offset, bytes.size(), bytes);
}

SideFile::~SideFile() {
  // It is still open, and so still claimed. Once it is closed, the name may be another writer's.
  if (!own_path_.empty()) os::remove_file(*folder_, own_path_);
}

std::unique_ptr<Output> SideFile::make_scratch() const {
  return std::make_unique<ScratchFile>(path_, AdmittedFile{folder_, real_path_});
}

void SideFile::check(const std::error_code& error) const {
  if (error) fail("{}: cannot write the file: {}", path_, error.message());
}

void SideFile::write(std::uint64_t offset, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    std::error_code error;
    done += file_->write(offset + done, bytes.data() + done, bytes.size() - done, error);
    check(error);
  }
}

void SideFile::read(std::uint64_t offset, char* out, std::size_t count) {
  std::error_code error;
  if (file_->read(offset, out, count, error) < count && !error)
    error = std::make_error_code(std::errc::io_error);
  check(error);
}

AtomicFile::AtomicFile(const std::string& path, const Resources& resources)
    : SideFile(path, file_to_replace(path, resources.limits())), outer_(innermost_draft) {
  // The name itself is used, and no hash of it, so that the disk decides which spellings are the same.
  constexpr std::size_t kLongestName = 220;
  wait_for_turn(side_path(real_path_, shorten(file_name_of(real_path_), kLongestName)), resources);
  std::error_code error;
  file_->copy_access(own_path_, real_path_, error);
  if (error)
    fail("{}: a new file can't be given the same permissions ({}); export to another path", path_,
         error.message());
  innermost_draft = this;
}

AtomicFile::~AtomicFile() { innermost_draft = outer_; }

void AtomicFile::wait_for_turn(std::string draft_path, const Resources& resources) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kPatience{10};
  constexpr std::chrono::milliseconds kLongestPause{16};
  std::error_code error;
  const os::Version found = os::status_of(draft_path, error).version;
  for (const AtomicFile* outer = error ? nullptr : outer_; outer != nullptr; outer = outer->outer_) {
    if (os::status_of(outer->own_path_, error).version.is_same_file(found))
      fail("{}: a file can't be changed during the export that writes it; run one export after the other",
           path_);
  }
  Clock::time_point deadline = Clock::now() + kPatience;
  for (std::chrono::milliseconds pause{1};; pause = std::min(2 * pause, kLongestPause)) {
    file_.emplace(*folder_, draft_path, real_path_, error);
    if (!error && file_->claim(draft_path)) break;
    file_.reset();
    if (error != std::errc::file_exists) check(error);
    os::remove_if_abandoned(*folder_, draft_path, error);
    // Only a writer that is known to be at work is awaited without end, and only by one that it can't be
    // waiting for in turn.
    if (!error && outer_ == nullptr) deadline = Clock::now() + kPatience;
    if (Clock::now() > deadline) {
      if (!error)
        fail("{}: another export is writing the file; run this one outside any other export", path_);
      fail("{}: the draft of another export is in the way ({}); if that export has ended, remove {}", path_,
           error.message(), draft_path);
    }
    resources.check_interrupt();
    std::this_thread::sleep_for(pause);
  }
  own_path_ = std::move(draft_path);
}

void AtomicFile::commit() {
  std::error_code error;
  // The file's permissions may have changed since the draft was begun.
  file_->copy_access(own_path_, real_path_, error);
  check(error);
  file_->flush(error);
  check(error);
  os::rename_over(*folder_, own_path_, real_path_, error);
  check(error);
  own_path_.clear();
  file_.reset();
}

}  // namespace xlsx
