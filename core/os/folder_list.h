#pragma once

#include <string>
#include <vector>

namespace xlsx {

/// The value of `folders` or `writable_folders`: folders, single files and patterns.
class FolderList {
 public:
  /// The paths are resolved now, so neither a later link nor another working directory changes the list.
  explicit FolderList(const std::vector<std::string>& paths);

  /// These two take a resolved_path().
  [[nodiscard]] bool allows(const std::string& file) const;
  /// Whether anything in the folder, or below it, may be allowed.
  [[nodiscard]] bool reaches_into(const std::string& folder) const;
  /// Whether `path` is on a server or device that the list does not name. Even a look at it would call there.
  [[nodiscard]] bool is_remote(const std::string& path) const;

  [[nodiscard]] bool is_within(const FolderList& other) const;
  /// Of two patterns that only overlap, it has neither.
  [[nodiscard]] FolderList shared_with(const FolderList& other) const;
  [[nodiscard]] std::vector<std::string> paths() const;

 private:
  struct Entry {
    explicit Entry(const std::string& path);
    bool operator==(const Entry&) const = default;

    enum class Want : bool { kWhole, kStart };
    /// Whether `path` is all that the entry asks for or, with kStart, on the way there.
    [[nodiscard]] bool matches(const std::string& path, Want want) const;
    [[nodiscard]] bool covers(const Entry& other) const;

    /// Resolved, and taken letter by letter.
    std::string base;
    /// The steps from the first that has a wildcard.
    std::vector<std::string> pattern;
    /// False for a file, and for a pattern whose last step has a wildcard and no closing separator.
    bool has_subfolders = true;
  };

  [[nodiscard]] bool covers(const Entry& entry) const;

  std::vector<Entry> entries_;
};

}  // namespace xlsx
