#include "core/container/archive.h"

#include <algorithm>
#include <iterator>

#include "core/base/calendar.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/part_stream.h"
#include "core/os/name_pattern.h"

namespace xlsx {
namespace {

std::vector<std::string_view> steps_in_zip(std::string_view name) {
  std::vector<std::string_view> steps;
  while (!name.empty()) {
    const std::string_view step = name.substr(0, name.find_first_of("/\\"));
    name.remove_prefix(std::min(step.size() + 1, name.size()));
    if (!step.empty() && step != ".") steps.push_back(step);
  }
  return steps;
}

std::string name_in_zip(std::string_view written) {
  return fmt::format("{}", fmt::join(steps_in_zip(written), "/"));
}

class MemberPattern {
 public:
  explicit MemberPattern(std::string_view pattern) {
    std::vector<std::string_view> steps = steps_in_zip(pattern);
    if (!steps.empty() && steps.back() == "**") steps.emplace_back("*");
    for (const std::string_view& step : steps) {
      const auto kind = &step == &steps.back() ? NamePattern::Of::kFile : NamePattern::Of::kFolder;
      steps_.push_back(step == "**" ? std::nullopt : std::optional(NamePattern(step, kind)));
    }
  }

  [[nodiscard]] bool matches(std::string_view name) const {
    const std::vector<std::string_view> steps = steps_in_zip(name);
    if (steps.back().starts_with("~$") || steps.back().starts_with('.') ||
        std::ranges::find(steps, "__MACOSX") != steps.end())
      return false;
    // Whether the pattern so far can match the first so many steps.
    std::vector<bool> reaches(steps.size() + 1);
    reaches[0] = true;
    for (const std::optional<NamePattern>& step : steps_) {
      std::vector<bool> next = step ? std::vector<bool>(reaches.size()) : reaches;
      for (std::size_t i = 0; i < steps.size(); ++i) {
        if (step ? reaches[i] && step->matches(steps[i]) : next[i] && !steps[i].starts_with('.'))
          next[i + 1] = true;
      }
      reaches = std::move(next);
    }
    return reaches.back();
  }

 private:
  /// Nothing stands for `**`.
  std::vector<std::optional<NamePattern>> steps_;
};

class HeldMember final : public Input {
 public:
  HeldMember(const Archive::Member& member, std::string bytes, std::unique_ptr<Reservation> memory)
      : Input({member.info.path, nullptr}, member.input, bytes.size()),
        info_(member.info),
        bytes_(std::move(bytes)),
        memory_(std::move(memory)) {}

  [[nodiscard]] FileInfo file_info() const override { return info_; }

 private:
  std::size_t read_within(std::uint64_t offset, char* out, std::size_t count,
                          std::error_code& /*error*/) const noexcept override {
    return bytes_.copy(out, count, offset);
  }

  FileInfo info_;
  std::string bytes_;
  std::unique_ptr<Reservation> memory_;
};

FileInfo describe_member(std::string path, const Package::Listed& entry) {
  return {std::move(path), static_cast<std::int64_t>(entry.size), entry.modified * kSecond};
}

bool is_named_as_zip(std::string_view path) { return lower_ascii(path).ends_with(".zip"); }

/// Adds the files of a zip that a wildcard has matched. One that can't be opened stands for itself, so that
/// it is a bad file like any other.
void add_members(FileInfo zip, std::string_view pattern, Resources& resources, std::vector<FileInfo>& files) {
  std::shared_ptr<Archive> archive;
  try {
    archive = Archive::open(zip.path, resources);
  } catch (const Error&) {
    archive = nullptr;
  }
  if (!archive) return files.push_back(std::move(zip));
  std::ranges::move(archive->find(pattern), std::back_inserter(files));
}

}  // namespace

std::shared_ptr<Archive> Archive::open(const std::string& path, Resources& resources) {
  auto input = std::make_shared<const Input>(Source{path, nullptr}, resources.limits());
  std::shared_ptr<Archive>& last = resources.last_archive();
  if (last && last->input_->source().path == path && last->input_->version() == input->version()) return last;
  last.reset();
  std::unique_ptr<Package> package = Package::open(input, resources);
  if (package) last = std::make_shared<Archive>(std::move(input), std::move(package));
  return last;
}

Archive::Archive(std::shared_ptr<const Input> input, std::unique_ptr<Package> package)
    : input_(std::move(input)),
      package_(std::move(package)),
      memory_(package_->resources(), "the names of the zip's files") {
  for (Package::Listed& entry : package_->list()) {
    memory_.add(2 * sizeof entry + 3 * entry.name.size());
    std::string name = name_in_zip(entry.name);
    if (name.empty() || entry.name.ends_with('/') || entry.name.ends_with('\\')) continue;
    files_.emplace(std::move(name), std::move(entry));
  }
}

std::vector<FileInfo> Archive::find(std::string_view pattern) const {
  const std::string folder = input_->source().path + '/';
  if (const auto exact = files_.find(name_in_zip(pattern)); exact != files_.end())
    return {describe_member(folder + exact->first, exact->second)};
  std::vector<FileInfo> found;
  const MemberPattern wanted(pattern);
  for (const auto& [name, entry] : files_) {
    package_->resources().check_interrupt();
    if (wanted.matches(name)) found.push_back(describe_member(folder + name, entry));
  }
  return found;
}

Archive::Member Archive::member(const std::shared_ptr<Archive>& archive, const std::string& path,
                                std::string_view name) {
  const auto found = archive->files_.find(name_in_zip(name));
  if (found == archive->files_.end()) {
    const bool goes_deeper = lower_ascii(name_in_zip(name)).find(".zip/") != std::string::npos;
    fail("{}: the zip has no such file{}; xlsx_files({}) lists its files", path,
         goes_deeper ? ", and a zip within a zip is not entered" : "",
         quote_text(archive->input_->source().path + "/**"));
  }
  const Package::Listed& entry = found->second;
  return {describe_member(path, entry), archive->input_, entry.size << 32U | entry.crc,
          [archive, path, &entry] {
            return std::make_unique<PartStream>(path, *archive->package_, entry.stored_name);
          }};
}

std::optional<Archive::Member> find_member(const std::string& path, Resources& resources) {
  check_path(path, resources.limits());
  const std::string zip(file_on_disk(path, resources.limits()));
  if (zip.size() == path.size()) return std::nullopt;
  const std::shared_ptr<Archive> archive = Archive::open(zip, resources);
  if (!archive) fail("{}: {} is neither a folder nor a sound zip", path, zip);
  return Archive::member(archive, path, std::string_view(path).substr(zip.size()));
}

std::shared_ptr<const Input> hold_member(const Archive::Member& member, Resources& resources) {
  auto memory = std::make_unique<Reservation>(resources, "a workbook from a zip");
  std::string bytes = member.open()->take_rest(resources, *memory);
  return std::make_shared<const HeldMember>(member, std::move(bytes), std::move(memory));
}

std::vector<FileInfo> find_files_and_members(const std::string& pattern, Resources& resources) {
  const auto find = [&](std::string_view files) {
    return find_files(std::string(files), resources.limits(), [&] { resources.check_interrupt(); });
  };
  check_path(pattern, resources.limits());
  if (const std::string zip(file_on_disk(pattern, resources.limits())); zip.size() < pattern.size()) {
    const std::shared_ptr<Archive> archive = Archive::open(zip, resources);
    if (!archive) fail("{}: {} is neither a folder nor a sound zip", pattern, zip);
    return archive->find(std::string_view(pattern).substr(zip.size()));
  }
  std::vector<FileInfo> files = find(pattern);
  // A zip often lies beside the folder that it was unpacked to, and `*/` must not then give its files twice.
  const bool enters_any_zip = files.empty();
  for (std::size_t end = pattern.find_first_of(kWildcards);
       end != std::string::npos &&
       (end = pattern.find_first_of(os::separators(), end + 1)) != std::string::npos;) {
    const std::string_view zips = std::string_view(pattern).substr(0, end);
    if (!is_named_as_zip(zips) && (!enters_any_zip || zips.ends_with("**"))) continue;
    for (FileInfo& zip : find(zips)) {
      if (is_named_as_zip(zip.path))
        add_members(std::move(zip), std::string_view(pattern).substr(end), resources, files);
    }
  }
  std::ranges::sort(files, {}, &FileInfo::path);
  const auto is_same = [](const FileInfo& a, const FileInfo& b) { return a.path == b.path; };
  files.erase(std::unique(files.begin(), files.end(), is_same), files.end());
  return files;
}

}  // namespace xlsx
