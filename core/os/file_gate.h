#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/resources.h"
#include "core/os/system.h"

namespace xlsx {

/// Throws unless files may be used at all, and `path` can name one. It does not look at the disk.
void check_path(const std::string& path, const Limits& limits);

/// Whether `folders` lets the file be read, and whether it lets a pattern search the folder.
bool is_in_folders(const std::string& path, const Limits& limits);
bool is_searchable(const std::string& folder, const Limits& limits);

/// The way to a file that FileGate has admitted. Where folders are restricted, `path` is the resolved one and
/// `folder` is held, so it leads to the very place that was judged.
struct AdmittedFile {
  std::shared_ptr<const os::Folder> folder;
  std::string path;
};

/// The one place that decides which files may be opened. Input and AtomicFile ask it, and so do patterns.
///
/// It keeps out what lies outside `folders` or `writable_folders`. It also keeps out the connection's
/// databases and the files that SQLite has beside them. On POSIX, closing any descriptor of a file drops all
/// the locks that the process has on it. So a file is judged without being opened.
class FileGate {
 public:
  /// It judges by the files as they are now, so it is made anew for each use. `limits` must outlive it.
  explicit FileGate(const Limits& limits);

  enum class Use : bool { kRead, kWrite };

  /// Throws unless `path` may be used. There need be no such file. `error` is set if its folder can't be
  /// reached.
  [[nodiscard]] AdmittedFile admit(const std::string& path, Use use, std::error_code& error) const;
  /// Nothing if it may not be read.
  [[nodiscard]] std::optional<os::Status> status_of(const std::string& path, std::error_code& error) const;

 private:
  [[nodiscard]] bool is_database(const std::string& path) const;

  const Limits& limits_;
  std::vector<std::string> closed_paths_;
  /// Those of them that exist.
  std::vector<os::Version> closed_files_;
};

}  // namespace xlsx
