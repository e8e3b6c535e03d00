#include "core/os/paths.h"

#include <algorithm>
#include <new>
#include <set>
#include <utility>

#include "core/base/error.h"
#include "core/os/name_pattern.h"
#include "core/os/system.h"

// std::filesystem::path is not used: in GCC 12 it crashes when an allocation fails.

namespace xlsx {
namespace {

bool is_file_or_broken_link(const std::string& path) {
  std::error_code error;
  const os::Status status = os::status_of(path, error);
  return error ? os::has_entry(path) : status.type != os::FileType::kFolder;
}

/// The steps of one pattern. Each of the `folders` that they take is empty, for the working directory, or
/// ends with a separator.
struct PatternSearch {
  const std::string& pattern;
  const std::function<void()>& check_interrupt;
  const std::function<bool(const std::string&)>& may_search;

  /// A folder that is not there has none.
  [[nodiscard]] std::vector<std::string> names_in(const std::string& folder) const {
    check_interrupt();
    if (!may_search(folder + ".")) return {};
    std::error_code error;
    std::vector<std::string> names = os::list_folder(folder.empty() ? "." : folder, error);
    if (!error) return names;
    if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) return {};
    if (error == std::errc::not_enough_memory) throw std::bad_alloc();
    fail("{}: a folder of this pattern cannot be read", pattern);
  }

  [[nodiscard]] std::vector<std::string> matches_in(const std::vector<std::string>& folders,
                                                    const NamePattern& step) const {
    std::vector<std::string> paths;
    for (const std::string& folder : folders) {
      for (const std::string& name : names_in(folder)) {
        if (step.matches(name)) paths.push_back(folder + name);
      }
    }
    return paths;
  }

  /// The folders, and those below them, once each.
  [[nodiscard]] std::vector<std::string> trees_of(std::vector<std::string> folders, char separator) const {
    std::set<std::string> found;
    while (!folders.empty()) {
      const auto [folder, is_new] = found.insert(std::move(folders.back()));
      folders.pop_back();
      if (!is_new) continue;
      for (const std::string& name : names_in(*folder)) {
        const std::string path = *folder + name;
        if (!name.starts_with('.') && !is_file_or_broken_link(path) && !os::is_link(path) && may_search(path))
          folders.push_back(path + separator);
      }
    }
    return {found.begin(), found.end()};
  }

  /// What each path names, with its extension in any case. Its folder need not allow a listing.
  [[nodiscard]] std::vector<std::string> spellings_of(const std::vector<std::string>& paths) const {
    std::vector<std::string> found;
    for (const std::string& path : paths) {
      check_interrupt();
      const std::size_t count_before = found.size();
      const std::string folder(folder_part_of(path));
      if (!may_search(folder + ".")) continue;
      const NamePattern step(file_name_of(path));
      std::error_code error;
      for (const std::string& name : os::list_folder(folder + ".", error)) {
        if (step.matches(name)) found.push_back(folder + name);
      }
      if (found.size() == count_before && os::has_entry(path)) found.push_back(path);
    }
    return found;
  }
};

/// Where `..` leads from `path`, which starts at the root. From a link, that is the folder above its target.
std::string folder_above(std::string path) {
  if (os::is_link(path)) {
    std::error_code error;
    std::string target = os::real_path(path, error);
    if (!error) path = std::move(target);
  }
  path.resize(folder_part_of(path).size());
  if (path.size() > os::root_of(path).size()) path.pop_back();
  return path;
}

}  // namespace

std::string_view file_name_of(std::string_view path) {
  path.remove_prefix(os::root_of(path).size());
  return path.substr(path.find_last_of(os::separators()) + 1);
}

std::string_view folder_part_of(std::string_view path) {
  return path.substr(0, path.size() - file_name_of(path).size());
}

std::string absolute_path(const std::string& path) {
  const char separator = os::separators().front();
  std::error_code error;
  const std::string whole = os::rooted_path(path, error);
  if (error) fail("{}: the working directory cannot be found", path);
  const std::string_view root = os::root_of(whole);
  std::string result(root);
  for (std::string_view rest = std::string_view(whole).substr(root.size()); !rest.empty();) {
    const std::string_view step = rest.substr(0, rest.find_first_of(os::separators()));
    rest.remove_prefix(std::min(step.size() + 1, rest.size()));
    if (step == "..") {
      result = folder_above(std::move(result));
    } else if (step != "." && !step.empty()) {
      if (result.size() > root.size()) result += separator;
      result += step;
    }
  }
  return result;
}

std::optional<std::string> resolved_path(const std::string& path) {
  constexpr int kMostLinks = 40;
  constexpr std::size_t kLongestPath = 32767;
  const char separator = os::separators().front();
  std::error_code error;
  std::string start = os::rooted_path(path, error);
  // The steps after `start`, last first.
  std::vector<std::string> absent;
  for (int links = 0; !error && links <= kMostLinks && start.size() <= kLongestPath;) {
    if (os::status_of(start, error); !error) {
      start = os::final_path(start, error);
      if (error) break;
      for (; !absent.empty(); absent.pop_back()) {
        if (start.back() != separator) start += separator;
        start += absent.back();
      }
      return start;
    }
    error.clear();
    const std::string name(file_name_of(start));
    if (name == ".." || start.size() == os::root_of(start).size()) break;
    if (os::is_link(start)) {
      const std::string target = os::link_target(start);
      if (target.empty()) break;
      start.resize(os::root_of(target).empty() ? folder_part_of(start).size() : 0);
      start += target;
      ++links;
      continue;
    }
    if (!name.empty() && name != ".") absent.push_back(name);
    start.resize(std::max(start.size() - name.size() - 1, os::root_of(start).size()));
  }
  return std::nullopt;
}

std::vector<std::string> matching_paths(const std::string& pattern,
                                        const std::function<void()>& check_interrupt,
                                        const std::function<bool(const std::string&)>& may_search) {
  const PatternSearch search{pattern, check_interrupt, may_search};
  std::vector<std::string> paths{std::string(os::root_of(pattern))};
  std::string_view rest = std::string_view(pattern).substr(paths.front().size());
  while (!rest.empty() && !paths.empty()) {
    // The steps before the next one that has wildcards are taken as they are.
    const std::size_t wildcard = rest.find_first_of(kWildcards);
    const std::size_t start =
        wildcard == std::string_view::npos ? rest.size() : rest.find_last_of(os::separators(), wildcard) + 1;
    for (std::string& path : paths) path += rest.substr(0, start);
    rest.remove_prefix(start);
    if (rest.empty()) {
      paths = search.spellings_of(paths);
      break;
    }
    const std::string_view step = rest.substr(0, rest.find_first_of(os::separators()));
    rest.remove_prefix(step.size());
    if (step == "**") {
      paths = search.trees_of(std::move(paths), rest.empty() ? '/' : rest.front());
      // As the last step, it stands for all that those folders hold.
      rest =
          rest.empty() ? "*" : rest.substr(std::min(rest.find_first_not_of(os::separators()), rest.size()));
      continue;
    }
    paths = search.matches_in(
        paths, NamePattern(step, rest.empty() ? NamePattern::Of::kFile : NamePattern::Of::kFolder));
    // Only a folder can be searched further. As the last step, a broken link is kept for the caller to
    // report.
    if (!rest.empty())
      std::erase_if(
          paths, [&](const std::string& path) { return is_file_or_broken_link(path) || !may_search(path); });
  }
  std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

}  // namespace xlsx
