#include "core/os/file_gate.h"

#include <algorithm>
#include <optional>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/os/folder_list.h"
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

/// The path to use for `path`, or nothing if it leads out of the list.
std::optional<std::string> path_within(const FolderList* list, const std::string& path) {
  if (list == nullptr) return path;
  auto resolved = list->is_remote(path) ? std::nullopt : resolved_path(path);
  return resolved && list->allows(*resolved) ? resolved : std::nullopt;
}

AdmittedFile way_to(std::string path, const FolderList* list, std::error_code& error) {
  error.clear();
  auto folder = list != nullptr ? std::make_shared<const os::Folder>(path, error)
                                : std::make_shared<const os::Folder>();
  return {std::move(folder), std::move(path)};
}

}  // namespace

bool is_in_folders(const std::string& path, const Limits& limits) {
  return path_within(limits.folders.get(), path).has_value();
}

bool is_searchable(const std::string& folder, const Limits& limits) {
  if (!limits.folders) return true;
  const auto resolved = limits.folders->is_remote(folder) ? std::nullopt : resolved_path(folder);
  return resolved && limits.folders->reaches_into(*resolved);
}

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

bool FileGate::is_database(const std::string& path) const {
  if (closed_paths_.empty()) return false;
  if (const auto file = identity_of(path))
    return std::ranges::any_of(closed_files_,
                               [&](const os::Version& closed) { return closed.is_same_file(*file); });
  return std::ranges::any_of(closed_paths_,
                             [&](const std::string& closed) { return is_same_place(closed, path); });
}

AdmittedFile FileGate::admit(const std::string& path, Use use, std::error_code& error) const {
  check_path(path, limits_);
  const FolderList* list = (use == Use::kWrite ? limits_.writable_folders : limits_.folders).get();
  std::optional<std::string> allowed = path_within(list, path);
  if (!allowed)
    fail("{}: the setting {} does not allow this path", path,
         use == Use::kWrite ? "writable_folders" : "folders");
  if (is_database(*allowed))
    fail("{}: this is a database of this connection, or a journal of one; give the path of a workbook", path);
  return way_to(std::move(*allowed), list, error);
}

std::optional<os::Status> FileGate::status_of(const std::string& path, std::error_code& error) const {
  std::optional<std::string> allowed = path_within(limits_.folders.get(), path);
  if (!allowed || is_database(*allowed)) return std::nullopt;
  const AdmittedFile file = way_to(std::move(*allowed), limits_.folders.get(), error);
  return error ? os::Status() : os::status_of(*file.folder, file.path, error);
}

}  // namespace xlsx
