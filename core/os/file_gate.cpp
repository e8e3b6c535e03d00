#include "core/os/file_gate.h"

#include <algorithm>
#include <optional>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/os/paths.h"

namespace xlsx {
namespace {

std::optional<os::Version> identity_of(const std::string& path) {
  std::error_code error;
  const os::Status status = os::status_of(path, error);
  return error ? std::nullopt : std::optional(status.version);
}

/// Whether two paths would name one file, once it is made. Many disks ignore the case of a name.
bool is_same_place(const std::string& a, const std::string& b) {
  if (!equals_ignoring_case(file_name_of(a), file_name_of(b))) return false;
  const auto folder_a = identity_of(std::string(folder_part_of(a)) + ".");
  const auto folder_b = identity_of(std::string(folder_part_of(b)) + ".");
  return folder_a && folder_b && folder_a->is_same_file(*folder_b);
}

}  // namespace

void check_path(const std::string& path, const Limits& limits) {
  if (!limits.allows_files) fail("{}: this connection reads no files; pass the workbook as a BLOB", path);
  if (path.empty()) fail("the path is empty");
  if (path.find('\0') != std::string::npos) {
    fail("a path cannot hold a NUL character; if this text is a workbook's bytes, pass them as a BLOB");
  }
}

FileGate::FileGate(const Limits& limits) : limits_(limits) {
  for (const std::string& database : limits.databases) {
    for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
      closed_paths_.push_back(database + suffix);
      if (const auto file = identity_of(closed_paths_.back())) closed_files_.push_back(*file);
    }
  }
}

bool FileGate::admits(const std::string& path) const {
  if (closed_paths_.empty()) return true;
  if (const auto file = identity_of(path))
    return std::ranges::none_of(closed_files_,
                                [&](const os::Version& closed) { return closed.is_same_file(*file); });
  return std::ranges::none_of(closed_paths_,
                              [&](const std::string& closed) { return is_same_place(closed, path); });
}

void FileGate::check(const std::string& path) const {
  check_path(path, limits_);
  if (!admits(path))
    fail("{}: this is a database of this connection, or a journal of one; give the path of a workbook", path);
}

}  // namespace xlsx
