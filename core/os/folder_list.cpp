#include "core/os/folder_list.h"

#include <algorithm>
#include <iterator>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/os/name_pattern.h"
#include "core/os/paths.h"
#include "core/os/system.h"

namespace xlsx {
namespace {

bool is_path_separator(char character) { return os::separators().find(character) != std::string_view::npos; }

std::vector<std::string> steps_of_path(std::string_view path) {
  std::vector<std::string> steps;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find_first_of(os::separators()));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (!step.empty() && step != ".") steps.emplace_back(step);
  }
  return steps;
}

/// Whether `path` is `folder`, or lies below it.
bool lies_in(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || is_path_separator(folder.back()) ||
                                      is_path_separator(path[folder.size()]));
}

}  // namespace

FolderList::Entry::Entry(const std::string& path) {
  if (path.empty() || path.find('\0') != std::string::npos) fail("{} is not a path", quote_text(path));
  std::error_code error;
  const os::FileType type = os::status_of(path, error).type;
  const std::size_t wildcard =
      error ? path.find_first_of(kWildcards, os::root_of(path).size()) : std::string::npos;
  std::string start = path;
  if (wildcard == std::string::npos) {
    has_subfolders = error || type == os::FileType::kFolder;
  } else {
    start = folder_part_of(std::string_view(path).substr(0, wildcard + 1));
    pattern = steps_of_path(std::string_view(path).substr(start.size()));
    has_subfolders = file_name_of(path).find_first_of(kWildcards) == std::string_view::npos;
    if (pattern.back() == "**") pattern.emplace_back("*");
  }
  const auto resolved = resolved_path(start.empty() ? "." : start);
  if (!resolved) fail("it cannot be told where {} leads", quote_text(path));
  base = *resolved;
}

bool FolderList::Entry::matches(const std::string& path, Want want) const {
  if (!lies_in(path, base)) return want == Want::kStart && lies_in(base, path);
  const std::vector<std::string> steps = steps_of_path(std::string_view(path).substr(base.size()));
  // Whether the pattern so far can match the first so many steps.
  std::vector<bool> reaches(steps.size() + 1);
  reaches[0] = true;
  for (const std::string& step : pattern) {
    if (want == Want::kStart && reaches.back()) return true;
    const bool is_any_depth = step == "**";
    const bool is_file = &step == &pattern.back() && !has_subfolders;
    const NamePattern name(step, is_file ? NamePattern::Of::kFile : NamePattern::Of::kFolder);
    std::vector<bool> next = is_any_depth ? reaches : std::vector<bool>(reaches.size());
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if ((is_any_depth ? next[i] : reaches[i]) && name.matches(steps[i])) next[i + 1] = true;
    }
    reaches = std::move(next);
  }
  if (has_subfolders) return std::find(reaches.begin(), reaches.end(), true) != reaches.end();
  return want == Want::kWhole && reaches.back();
}

bool FolderList::Entry::covers(const Entry& other) const {
  const bool is_one_file = other.pattern.empty() && !other.has_subfolders;
  return *this == other || ((has_subfolders || is_one_file) && matches(other.base, Want::kWhole));
}

FolderList::FolderList(const std::vector<std::string>& paths) : entries_(paths.begin(), paths.end()) {}

bool FolderList::allows(const std::string& file) const {
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.matches(file, Entry::Want::kWhole); });
}

bool FolderList::reaches_into(const std::string& folder) const {
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.matches(folder, Entry::Want::kStart); });
}

bool FolderList::is_remote(const std::string& path) const {
  constexpr std::size_t kLongestLocalRoot = 3;
  std::string root(os::root_of(path));
  std::ranges::replace_if(root, is_path_separator, os::separators().front());
  return root.size() > kLongestLocalRoot && std::ranges::none_of(entries_, [&](const Entry& entry) {
           return equals_ignoring_case(os::root_of(entry.base), root);
         });
}

bool FolderList::covers(const Entry& entry) const {
  return std::ranges::any_of(entries_, [&](const Entry& own) { return own.covers(entry); });
}

bool FolderList::is_within(const FolderList& other) const {
  return std::ranges::all_of(entries_, [&](const Entry& entry) { return other.covers(entry); });
}

FolderList FolderList::shared_with(const FolderList& other) const {
  FolderList shared(std::vector<std::string>{});
  std::ranges::copy_if(entries_, std::back_inserter(shared.entries_),
                       [&](const Entry& entry) { return other.covers(entry); });
  for (const Entry& entry : other.entries_) {
    if (covers(entry) && !shared.covers(entry)) shared.entries_.push_back(entry);
  }
  return shared;
}

std::vector<std::string> FolderList::paths() const {
  const char separator = os::separators().front();
  std::vector<std::string> paths;
  for (const Entry& entry : entries_) {
    std::string& path = paths.emplace_back(entry.base);
    for (const std::string& step : entry.pattern) {
      if (path.back() != separator) path += separator;
      path += step;
    }
    if (!entry.pattern.empty() && entry.has_subfolders) path += separator;
  }
  return paths;
}

}  // namespace xlsx
