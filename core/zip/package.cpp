#include "core/zip/package.h"

#include <fcntl.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>

#include "core/base/calendar.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/zip/foreign_formats.h"

namespace xlsx {
namespace {

std::string entry_key(std::string_view name) {
  std::string key = lower_ascii(name);
  std::replace(key.begin(), key.end(), '\\', '/');
  return key.starts_with('/') ? key.substr(1) : key;
}

[[noreturn]] void fail_to_open(const std::string& path) {
  const int error = errno;
  if (error == ENOMEM) throw std::bad_alloc();
  fail("{}: cannot open the file: {}", path, std::generic_category().message(error));
}

/// A second stream on the same open file, for libzip to own.
zip_source_t* source_from_file(std::FILE* file, const std::string& path, zip_error_t* error) {
  const int descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0) fail_to_open(path);
  std::FILE* stream = fdopen(descriptor, "rb");
  if (stream == nullptr) {
    close(descriptor);
    throw std::bad_alloc();
  }
  zip_source_t* source = zip_source_filep_create(stream, 0, -1, error);
  if (source == nullptr) std::fclose(stream);
  return source;
}

}  // namespace

void Package::CloseArchive::operator()(zip* archive) const { zip_discard(archive); }

Package::Package(Source source, Resources& resources) : source_(std::move(source)), resources_(resources) {
  resources_.set_subject(source_.label());
  if (!source_.is_blob()) open_file();
  open_archive();
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  for (std::uint64_t index = 0; index < count; ++index) {
    if (const char* name = zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW)) {
      entries_.emplace(entry_key(name), index);
    }
  }
}

void Package::open_file() {
  const std::string& path = source_.path;
  check_path(path, resources_.limits());
  const auto require_regular = [&](int status) {
    if (status != 0) fail_to_open(path);
    if (S_ISDIR(opened_.st_mode)) fail("{0}: this is a folder, not a regular file; try '{0}/*.xlsx'", path);
    if (!S_ISREG(opened_.st_mode)) fail("{}: this is not a regular file", path);
  };
  // Merely opening a device can act on it, and opening a pipe would wait for a writer.
  require_regular(stat(path.c_str(), &opened_));
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) fail_to_open(path);
  file_.reset(fdopen(descriptor, "rb"));
  if (!file_) {
    close(descriptor);
    throw std::bad_alloc();
  }
  require_regular(fstat(descriptor, &opened_));
}

void Package::open_archive() {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> release(&error, zip_error_fini);
  zip_source_t* bytes =
      file_ ? source_from_file(file_.get(), source_.path, &error)
            : zip_source_buffer_create(source_.bytes->data(), source_.bytes->size(), 0, &error);
  if (bytes != nullptr) {
    archive_.reset(zip_open_from_source(bytes, ZIP_RDONLY, &error));
    if (!archive_) zip_source_free(bytes);
  }
  if (zip_error_code_zip(&error) == ZIP_ER_MEMORY) throw std::bad_alloc();
  if (!archive_ || zip_get_num_entries(archive_.get(), 0) == 0) {
    fail("{}: {}", source_.label(), explain_foreign_file(first_bytes()));
  }
}

std::string Package::first_bytes() const {
  constexpr std::size_t kEnough = 1 << 20;
  if (source_.is_blob()) return source_.bytes->substr(0, kEnough);
  std::string bytes(kEnough, '\0');
  const ssize_t count = pread(fileno(file_.get()), bytes.data(), bytes.size(), 0);
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return bytes;
}

FileInfo Package::file_info() const {
  if (source_.is_blob()) return {"", static_cast<std::int64_t>(source_.bytes->size()), 0};
  return {source_.path, opened_.st_size, opened_.st_mtime * kSecond};
}

std::optional<std::uint64_t> Package::find(std::string_view name) const {
  const auto entry = entries_.find(entry_key(name));
  return entry == entries_.end() ? std::nullopt : std::optional(entry->second);
}

std::uint64_t Package::claimed_size(std::string_view name) {
  const auto index = find(name);
  zip_stat_t entry;
  const std::lock_guard lock(archive_mutex_);
  return index && zip_stat_index(archive_.get(), *index, 0, &entry) == 0 ? entry.size : 0;
}

void Package::check_unchanged() const {
  struct stat now {};
  if (!file_ || fstat(fileno(file_.get()), &now) != 0) return;
  if (now.st_size != opened_.st_size || now.st_mtim.tv_sec != opened_.st_mtim.tv_sec ||
      now.st_mtim.tv_nsec != opened_.st_mtim.tv_nsec) {
    fail("{}: the file changed while it was being read; run the statement again", source_.path);
  }
}

}  // namespace xlsx
