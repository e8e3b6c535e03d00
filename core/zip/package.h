#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/files.h"
#include "core/base/resources.h"

struct zip;

namespace xlsx {

/// A zip archive, from a file or from memory. Its parts are read through PartStream, which may
/// happen on several threads at once. A file that is no zip is refused with what it seems to be.
class Package {
 public:
  Package(Source source, Resources& resources);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] Resources& resources() const { return resources_; }
  /// For a BLOB, only the size is set.
  [[nodiscard]] FileInfo file_info() const;

  /// Names ignore letter case, a leading slash and the direction of slashes.
  [[nodiscard]] bool has_part(std::string_view name) const { return find(name).has_value(); }
  /// The size that the zip claims for a part; 0 if it is absent.
  std::uint64_t claimed_size(std::string_view name);

 private:
  friend class PartStream;

  struct CloseArchive {
    void operator()(zip* archive) const;
  };

  void open_file();
  void open_archive();
  [[nodiscard]] std::string first_bytes() const;
  [[nodiscard]] std::optional<std::uint64_t> find(std::string_view name) const;
  /// Throws if the file was written to since it was opened.
  void check_unchanged() const;

  Source source_;
  Resources& resources_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  struct stat opened_ {};
  std::unique_ptr<zip, CloseArchive> archive_;
  /// libzip's entries share the archive's position in the file.
  std::mutex archive_mutex_;
  std::unordered_map<std::string, std::uint64_t> entries_;
};

}  // namespace xlsx
