#pragma once

#include <string>
#include <vector>

#include "core/base/resources.h"
#include "core/os/system.h"

namespace xlsx {

/// Throws unless files may be used at all, and `path` can name one. It does not look at the disk.
void check_path(const std::string& path, const Limits& limits);

/// The one place that decides which files may be opened. Input and AtomicFile ask it, and so do patterns.
///
/// It keeps out the connection's databases and the files that SQLite has beside them. On POSIX, closing any
/// descriptor of a file drops all the locks that the process has on it. So a file is judged without being
/// opened.
class FileGate {
 public:
  /// It judges by the files as they are now, so it is made anew for each use. `limits` must outlive it.
  explicit FileGate(const Limits& limits);

  [[nodiscard]] bool admits(const std::string& path) const;
  /// Throws unless `path` may be read or written. There need be no such file.
  void check(const std::string& path) const;

 private:
  const Limits& limits_;
  std::vector<std::string> closed_paths_;
  /// Those of them that exist.
  std::vector<os::Version> closed_files_;
};

}  // namespace xlsx
