#include "core/os/files.h"

#include <system_error>
#include <utility>

#include "core/base/calendar.h"
#include "core/base/error.h"
#include "core/os/folder_list.h"
#include "core/os/name_pattern.h"

namespace xlsx {
namespace {

/// Throws for a match of a pattern that can't be reached, unless it was deleted since it was listed.
void refuse_unreachable(const std::string& path, std::error_code error) {
  if (error != std::errc::no_such_file_or_directory)
    fail("{}: cannot open the file: {}", path, error.message());
  if (os::has_entry(path)) fail("{}: this symbolic link leads to no file; mend it or remove it", path);
}

}  // namespace

FileInfo describe_file(std::string path, const FileVersion& version) {
  return {std::move(path), version.size, version.modified.seconds * kSecond};
}

void fail_changed(const std::string& path) {
  fail("{}: the file changed while it was being read; run the statement again", path);
}

bool is_file_pattern(const std::string& path, const Limits& limits) {
  if (path.find_first_of(kWildcards, os::root_of(path).size()) == std::string::npos) return false;
  if (!is_in_folders(path, limits)) return true;
  std::error_code error;
  os::status_of(path, error);
  return static_cast<bool>(error);
}

std::vector<FileInfo> find_files(const std::string& pattern, const Limits& limits,
                                 const std::function<void()>& check_interrupt) {
  check_path(pattern, limits);
  const bool is_pattern = is_file_pattern(pattern, limits);
  const auto may_search = [&](const std::string& folder) { return is_searchable(folder, limits); };
  const FileGate gate(limits);
  std::vector<FileInfo> files;
  for (std::string& path :
       is_pattern ? matching_paths(pattern, check_interrupt, may_search) : std::vector{pattern}) {
    const std::string_view name = file_name_of(path);
    if (is_pattern && (name.starts_with("~$") || name.starts_with('.'))) continue;
    std::error_code error;
    const std::optional<os::Status> status = gate.status_of(path, error);
    if (!status) continue;
    if (error) {
      if (is_pattern) refuse_unreachable(path, error);
    } else if (status->type == os::FileType::kRegular) {
      files.push_back(describe_file(std::move(path), status->version));
    }
  }
  return files;
}

std::string_view file_on_disk(const std::string& path) {
  const std::size_t root_size = os::root_of(path).size();
  for (std::size_t end = path.size(); end != std::string::npos && end > root_size;
       end = path.find_last_of(os::separators(), end - 1)) {
    std::error_code error;
    const os::Status status = os::status_of(path.substr(0, end), error);
    if (!error)
      return std::string_view(path).substr(0, status.type == os::FileType::kRegular ? end : path.size());
  }
  return path;
}

std::string_view file_on_disk(const std::string& path, const Limits& limits) {
  if (limits.folders && limits.folders->is_remote(path)) return path;
  const std::string_view file = file_on_disk(path);
  return file.size() == path.size() || is_in_folders(std::string(file), limits) ? file
                                                                                : std::string_view(path);
}

}  // namespace xlsx
