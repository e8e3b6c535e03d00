#include "core/container/package.h"

#include <zip.h>

#include <algorithm>
#include <map>
#include <new>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/directory.h"

namespace xlsx {

/// The stretch of the input that is the archive, as a source for libzip.
struct Package::Window {
  Window(const Input& whole, const ArchivePlace& place)
      : input(whole), start(place.start), size(place.end - place.start) {
    zip_error_init(&error);
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { zip_error_fini(&error); }

  zip_int64_t read(void* out, zip_uint64_t capacity) {
    std::error_code failure;
    const std::size_t count =
        input.read(start + position, static_cast<char*>(out), std::min(capacity, size - position), failure);
    if (failure) {
      zip_error_set(&error, ZIP_ER_READ, failure.default_error_condition().value());
      return -1;
    }
    position += count;
    return static_cast<zip_int64_t>(count);
  }

  zip_int64_t seek(void* arguments, zip_uint64_t length) {
    const zip_int64_t target = zip_source_seek_compute_offset(position, size, arguments, length, &error);
    if (target < 0) return -1;
    position = static_cast<std::uint64_t>(target);
    return 0;
  }

  zip_int64_t describe(zip_stat_t* status) const {
    zip_stat_init(status);
    status->size = size;
    status->valid = ZIP_STAT_SIZE;
    return sizeof *status;
  }

  static zip_int64_t serve(void* window, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    Window& self = *static_cast<Window*>(window);
    switch (command) {
      case ZIP_SOURCE_OPEN: self.position = 0; return 0;
      case ZIP_SOURCE_READ: return self.read(data, length);
      case ZIP_SOURCE_SEEK: return self.seek(data, length);
      case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(self.position);
      case ZIP_SOURCE_STAT: return self.describe(static_cast<zip_stat_t*>(data));
      case ZIP_SOURCE_ERROR: return zip_error_to_data(&self.error, data, length);
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_CLOSE:
      case ZIP_SOURCE_FREE: return 0;
      default: zip_error_set(&self.error, ZIP_ER_OPNOTSUPP, 0); return -1;
    }
  }

  const Input& input;
  std::uint64_t start;
  std::uint64_t size;
  std::uint64_t position = 0;
  zip_error_t error{};
};

std::string resolve_part_name(std::string_view folder, std::string target) {
  std::replace(target.begin(), target.end(), '\\', '/');
  const std::string whole = fmt::format("{}/{}/", target.starts_with('/') ? "" : folder, target);
  std::string name;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view step = rest.substr(0, rest.find('/'));
    rest.remove_prefix(step.size() + 1);
    if (step == "..") {
      name.resize(name.empty() ? 0 : name.rfind('/'));
    } else if (!step.empty() && step != ".") {
      name.append("/").append(step);
    }
  }
  return name.erase(0, 1);
}

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escape = text[at] == '%' && at + 2 < text.size();
    const auto code = is_escape ? parse_integer<std::uint8_t>(text.substr(at + 1, 2), 16) : std::nullopt;
    result += code ? static_cast<char>(*code) : text[at];
    at += code ? 2U : 0U;
  }
  return result;
}

void Package::CloseArchive::operator()(zip* archive) const { zip_discard(archive); }

Package::Package(std::shared_ptr<const Input> input, Resources& resources)
    : input_(std::move(input)), resources_(resources) {}

std::unique_ptr<Package> Package::open(std::shared_ptr<const Input> input, Resources& resources) {
  const std::optional<ArchivePlace> place = find_last_archive(*input);
  if (!place) return nullptr;
  std::unique_ptr<Package> package(new Package(std::move(input), resources));
  package->window_ = std::make_unique<Window>(*package->input_, *place);
  package->open_archive();
  if (!package->archive_) return nullptr;
  check_local_names(*package->input_, *place, resources);
  package->list_entries();
  return package;
}

Package::~Package() = default;

void Package::open_archive() {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> release(&error, zip_error_fini);
  if (zip_source_t* bytes = zip_source_function_create(Window::serve, window_.get(), &error)) {
    archive_.reset(zip_open_from_source(bytes, ZIP_RDONLY, &error));
    if (!archive_) zip_source_free(bytes);
  }
  if (zip_error_code_zip(&error) == ZIP_ER_MEMORY) throw std::bad_alloc();
  if (archive_ && zip_get_num_entries(archive_.get(), 0) == 0) archive_.reset();
}

void Package::list_entries() {
  const auto content = [&](std::uint64_t index) {
    zip_stat_t entry{};
    zip_stat_index(archive_.get(), index, 0, &entry);
    return std::pair(entry.size, entry.crc);
  };
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    const char* name = zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW);
    if (name == nullptr) continue;
    const auto [entry, is_new] = entries_.emplace(entry_key(name), Entry{index});
    if (!is_new && content(index) != content(entry->second.index)) entry->second.has_conflict = true;
  }
}

std::vector<std::string> Package::part_names() const {
  std::map<std::uint64_t, std::string> by_index;
  for (const auto& [key, entry] : entries_) {
    if (!key.empty() && !key.ends_with('/'))
      by_index[entry.index] = zip_get_name(archive_.get(), entry.index, ZIP_FL_ENC_RAW);
  }
  std::vector<std::string> names;
  names.reserve(by_index.size());
  for (auto& entry : by_index) names.push_back(std::move(entry.second));
  return names;
}

std::vector<Package::Listed> Package::list() {
  const std::lock_guard lock(archive_mutex_);
  std::vector<Listed> listed;
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    zip_stat_t entry;
    // All that can fail is the conversion of the name.
    if (zip_stat_index(archive_.get(), index, ZIP_FL_ENC_GUESS, &entry) != 0) throw std::bad_alloc();
    listed.push_back({zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW), entry.name, entry.size, entry.crc,
                      entry.mtime});
  }
  return listed;
}

const Package::Entry* Package::find(std::string_view name) const {
  const auto entry = entries_.find(entry_key(name));
  return entry == entries_.end() ? nullptr : &entry->second;
}

void Package::set_cipher(std::string_view name, PartCipher cipher) {
  const auto entry = entries_.find(entry_key(name));
  if (entry != entries_.end()) entry->second.cipher = std::move(cipher);
}

std::uint64_t Package::claimed_size(std::string_view name) {
  const Entry* found = find(name);
  if (found != nullptr && found->cipher.start) return found->cipher.plain_size;
  zip_stat_t entry;
  const std::lock_guard lock(archive_mutex_);
  return found != nullptr && zip_stat_index(archive_.get(), found->index, 0, &entry) == 0 ? entry.size : 0;
}

}  // namespace xlsx
