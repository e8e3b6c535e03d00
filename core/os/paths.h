#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Paths on disk. The names of a zip's parts follow other rules, which core/container has.

namespace xlsx {

/// The last step of a path.
std::string_view file_name_of(std::string_view path);
/// All that comes before that step, with its separator.
std::string_view folder_part_of(std::string_view path);

/// `path` from the root, without `.` or `..`. A symbolic link is resolved only where `..` follows it.
std::string absolute_path(const std::string& path);

/// The final path of what `path` leads to, or would lead to if that were made. Nothing if that can't be told,
/// as for a loop of links.
std::optional<std::string> resolved_path(const std::string& path);

/// The paths of everything that `pattern` matches, in byte order. Each step may be a NamePattern, or `**`
/// for any number of folders that are neither hidden nor links.
/// A folder that has to be searched and can't be read is an Error. A wildcard neither lists nor matches a
/// folder that `may_search` refuses.
std::vector<std::string> matching_paths(
    const std::string& pattern, const std::function<void()>& check_interrupt = [] {},
    const std::function<bool(const std::string&)>& may_search = [](const std::string&) { return true; });

}  // namespace xlsx
