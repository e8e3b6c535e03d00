#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/container/package.h"

namespace xlsx {

/// A zip as a folder of files, for a path such as `pack.zip/2026/01.xlsx`.
class Archive {
 public:
  /// Null if the file is no zip.
  static std::shared_ptr<Archive> open(const std::string& path, Resources& resources);
  Archive(std::shared_ptr<const Input> input, std::unique_ptr<Package> package);

  /// The file of that very name or, if there is none, those that it matches as a pattern would in a folder.
  [[nodiscard]] std::vector<FileInfo> find(std::string_view pattern) const;

  /// One of its files.
  struct Member {
    FileInfo info;
    /// The whole zip.
    std::shared_ptr<const Input> input;
    /// Differs for other content.
    std::uint64_t fingerprint;
    OpenStream open;
  };
  /// `path` ends with `name`. A file that the zip lacks is an Error.
  static Member member(const std::shared_ptr<Archive>& archive, const std::string& path,
                       std::string_view name);

 private:
  std::shared_ptr<const Input> input_;
  std::unique_ptr<Package> package_;
  /// By name, with slashes between its steps.
  std::map<std::string, Package::Listed, std::less<>> files_;
  Reservation memory_;
};

/// Nothing unless the path goes on beyond a file, which must then be a zip.
std::optional<Archive::Member> find_member(const std::string& path, Resources& resources);
/// All of a member's bytes, in memory that counts against `max_memory`.
std::shared_ptr<const Input> hold_member(const Archive::Member& member, Resources& resources);

/// As find_files(), with the files in any zip that the pattern goes on into.
std::vector<FileInfo> find_files_and_members(const std::string& pattern, Resources& resources);

}  // namespace xlsx
