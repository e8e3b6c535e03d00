#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/base/resources.h"
#include "core/os/file_gate.h"
#include "core/os/paths.h"
#include "core/os/system.h"

namespace xlsx {

/// Where a workbook comes from: a path, or bytes in memory.
struct Source {
  std::string path;
  std::shared_ptr<const std::string> bytes;

  [[nodiscard]] bool is_blob() const { return bytes != nullptr; }
  /// What a message calls it.
  [[nodiscard]] std::string label() const { return is_blob() ? "the BLOB" : path; }
};

struct FileInfo {
  std::string path;
  std::int64_t size = 0;
  /// Milliseconds from 1970 in UTC, rounded down to a whole second.
  std::int64_t modified = 0;

  [[nodiscard]] std::string name() const { return std::string(file_name_of(path)); }
};

using FileVersion = os::Version;

FileInfo describe_file(std::string path, const FileVersion& version);

/// Throws the Error for a file that was written to during a read.
[[noreturn]] void fail_changed(const std::string& path);

/// The regular file at that path or, if there is none, those that it matches as a pattern, in byte
/// order. A pattern passes over Office's lock files and hidden files. Any other match that can't be
/// reached, such as a dangling symbolic link, is an Error. What FileGate does not admit is never among them.
std::vector<FileInfo> find_files(
    const std::string& pattern, const Limits& limits, const std::function<void()>& check_interrupt = [] {});

/// The start of `path` that names a file, if it goes on beyond one as into a zip. Otherwise all of it.
std::string_view file_on_disk(const std::string& path);
/// The same, but a file outside `folders` is as if it were not there.
std::string_view file_on_disk(const std::string& path, const Limits& limits);

/// Whether `path` has wildcards and is not the very name of a file or folder within `folders`.
bool is_file_pattern(const std::string& path, const Limits& limits);

}  // namespace xlsx
