#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cwctype>
#include <map>
#include <memory>
#include <tuple>
#include <utility>

#ifdef __APPLE__
#include <dlfcn.h>
#include <sys/acl.h>
#include <xlocale.h>
#else
#include <sys/xattr.h>
#endif

#include "core/os/system.h"

namespace xlsx::os {
namespace {

#ifdef __APPLE__
constexpr const char* kUtf8Locale = "en_US.UTF-8";
#else
constexpr const char* kUtf8Locale = "C.UTF-8";
#endif

/// The outcome of the call that was just made.
std::error_code error_if(bool has_failed) { return {has_failed ? errno : 0, std::generic_category()}; }

FileType type_of(const struct stat& status) {
  if (S_ISREG(status.st_mode)) return FileType::kRegular;
  return S_ISDIR(status.st_mode) ? FileType::kFolder : FileType::kOther;
}

Status to_status(const struct stat& status) {
#ifdef __APPLE__
  const timespec& modified = status.st_mtimespec;
#else
  const timespec& modified = status.st_mtim;
#endif
  const auto device = static_cast<std::uint64_t>(status.st_dev);
  return {type_of(status), {device, status.st_ino, status.st_size, {modified.tv_sec, modified.tv_nsec}}};
}

std::size_t read_at(std::intptr_t handle, std::uint64_t offset, char* out, std::size_t count,
                    std::error_code& error) noexcept {
  const ssize_t got = pread(static_cast<int>(handle), out, count, static_cast<off_t>(offset));
  error = error_if(got < 0);
  return error ? 0 : static_cast<std::size_t>(got);
}

struct CloseFolder {
  void operator()(DIR* folder) const { closedir(folder); }
};

/// The first arguments of a call such as openat().
int base_of(const Folder& folder) { return folder.is_held() ? static_cast<int>(folder.handle()) : AT_FDCWD; }
const char* name_in(const Folder& folder, const std::string& path) {
  return path.c_str() + (folder.is_held() ? path.rfind('/') + 1 : 0);
}

bool stat_in(const Folder& folder, const std::string& path, struct stat& status) {
  return fstatat(base_of(folder), name_in(folder, path), &status,
                 folder.is_held() ? AT_SYMLINK_NOFOLLOW : 0) == 0;
}

int open_folder_without_links(const std::string& path, std::error_code& error) {
#ifdef __APPLE__
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW_ANY | O_CLOEXEC);
  error = error_if(folder < 0);
#else
  constexpr int kFlags = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
  std::string steps = path;
  std::ranges::replace(steps, '/', '\0');
  int folder = open("/", kFlags);
  error = error_if(folder < 0);
  for (std::size_t at = 1; !error && at < steps.size(); at = path.find('/', at) + 1) {
    const int above = std::exchange(folder, openat(folder, &steps[at], kFlags));
    error = error_if(folder < 0);
    close(above);
  }
#endif
  return folder;
}

bool is_named(int file, const Folder& folder, const std::string& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file, &opened) == 0 &&
         fstatat(base_of(folder), name_in(folder, path), &named, AT_SYMLINK_NOFOLLOW) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// Whether it matters which group a file of this mode has.
bool sets_group_apart(mode_t mode) { return (mode >> 3U & 7U) != (mode & 7U); }

#ifdef __APPLE__

/// Gives `file`, whose status is `now`, the permissions of `model`, whose status is `old`.
std::error_code copy_permissions(int file, const struct stat& now, const std::string& model,
                                 const struct stat& old) {
  if (now.st_gid != old.st_gid && sets_group_apart(old.st_mode))
    return std::make_error_code(std::errc::operation_not_permitted);
  acl_t list = acl_get_file(model.c_str(), ACL_TYPE_EXTENDED);
  if (list == nullptr) list = acl_init(0);
  const std::error_code error =
      error_if(acl_set_fd_np(file, list, ACL_TYPE_EXTENDED) != 0 && errno != ENOTSUP);
  acl_free(list);
  fchmod(file, old.st_mode & 0777U);
  return error;
}

#else

/// Empty if the file has none of that name.
std::string attribute_of(const std::string& path, const char* name, std::error_code& error) {
  constexpr std::size_t kLargest = 65536;
  std::string value(kLargest, '\0');
  const ssize_t size = getxattr(path.c_str(), name, value.data(), value.size());
  error = error_if(size < 0 && errno != ENODATA && errno != ENOTSUP);
  value.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  return value;
}

/// An ACL for a file that could not keep its owner or its group, which names them so that they keep their
/// rights. Linux stores a version, and then for each entry its kind, its rights and an id, in little-endian
/// order.
std::string naming_old_owners(const std::string& list, const struct stat& now, const struct stat& old) {
  enum Kind : std::uint8_t { kOwner = 1, kUser = 2, kOwningGroup = 4, kGroup = 8, kMask = 16, kOthers = 32 };
  constexpr std::uint32_t kNoId = UINT32_MAX;
  const std::uint32_t group_bits = old.st_mode >> 3U & 7U;
  const std::uint32_t owner_bits = old.st_mode >> 6U & 7U;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> rights{
      {{kOwner, kNoId}, owner_bits},
      {{kOwningGroup, kNoId}, group_bits},
      {{kMask, kNoId}, group_bits},
      {{kOthers, kNoId}, old.st_mode & 7U}};
  const auto number_at = [&](std::size_t at, std::size_t size) {
    std::uint32_t number = 0;
    while (size-- > 0) number = number << 8U | static_cast<unsigned char>(list[at + size]);
    return number;
  };
  for (std::size_t at = 4; at + 8 <= list.size(); at += 8)
    rights[{number_at(at, 2), number_at(at + 4, 4)}] = number_at(at + 2, 2);
  if (now.st_uid != old.st_uid) rights[{kUser, old.st_uid}] = owner_bits;
  if (now.st_gid != old.st_gid) {
    std::uint32_t& owning_group = rights[{kOwningGroup, kNoId}];
    rights[{kGroup, old.st_gid}] |= owning_group;
    owning_group &= old.st_mode & 7U;
  }
  std::string result("\2\0\0\0", 4);
  for (const auto& [who, allowed] : rights) {
    const std::uint64_t entry = who.first | allowed << 16U | std::uint64_t{who.second} << 32U;
    for (unsigned shift = 0; shift < 64; shift += 8) result += static_cast<char>(entry >> shift);
  }
  return result;
}

/// Gives `file`, whose status is `now`, the permissions of `model`, whose status is `old`.
std::error_code copy_permissions(int file, const struct stat& now, const std::string& model,
                                 const struct stat& old) {
  constexpr const char* kAccessList = "system.posix_acl_access";
  std::error_code error;
  std::string list = attribute_of(model, kAccessList, error);
  if (error) return error;
  const bool keeps_owners = now.st_uid == old.st_uid && now.st_gid == old.st_gid;
  if (list.empty() ? now.st_gid != old.st_gid && sets_group_apart(old.st_mode) : !keeps_owners)
    list = naming_old_owners(list, now, old);
  // The list comes before the mode, which would bring to life the one that the folder has handed down.
  if (list.empty()) {
    if (fgetxattr(file, kAccessList, nullptr, 0) > 0) error = error_if(fremovexattr(file, kAccessList) != 0);
  } else {
    error = error_if(fsetxattr(file, kAccessList, list.data(), list.size(), 0) != 0);
  }
  if (error) return error;
  // Some file systems have no permissions, which does not stop an export.
  fchmod(file, old.st_mode & (keeps_owners ? 07777U : 0777U));
  for (const char* name : {"system.nfs4_acl", "security.selinux"}) {
    const std::string value = attribute_of(model, name, error);
    if (!value.empty()) fsetxattr(file, name, value.data(), value.size(), 0);
  }
  return {};
}

#endif

}  // namespace

std::string_view separators() { return "/"; }

std::string_view root_of(std::string_view path) { return path.substr(0, path.starts_with('/') ? 1 : 0); }

std::string rooted_path(const std::string& path, std::error_code& error) {
  error.clear();
  if (!root_of(path).empty()) return path;
  std::array<char, PATH_MAX> folder{};
  error = error_if(getcwd(folder.data(), folder.size()) == nullptr);
  return error ? "" : folder.data() + ("/" + path);
}

Folder::Folder(const std::string& file, std::error_code& error)
    : handle_(open_folder_without_links(file.substr(0, file.rfind('/') + 1), error)) {}

Folder::~Folder() {
  if (is_held()) close(static_cast<int>(handle_));
}

Status status_of(const Folder& folder, const std::string& path, std::error_code& error) {
  struct stat status {};
  error = error_if(!stat_in(folder, path, status));
  return to_status(status);
}

Status status_of(const std::string& path, std::error_code& error) { return status_of(Folder(), path, error); }

bool has_entry(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0;
}

bool is_link(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

std::vector<std::string> list_folder(const std::string& path, std::error_code& error) {
  const std::unique_ptr<DIR, CloseFolder> folder(opendir(path.c_str()));
  error = error_if(folder == nullptr);
  std::vector<std::string> names;
  while (!error) {
    // Only errno tells a failure from the end of the list.
    errno = 0;
    const dirent* entry = readdir(folder.get());
    error = error_if(entry == nullptr);
    if (entry == nullptr) break;
    names.emplace_back(entry->d_name);
  }
  return names;
}

File::File(const Folder& folder, const std::string& path, std::error_code& error)
    : handle_(openat(base_of(folder), name_in(folder, path),
                     O_RDONLY | O_NONBLOCK | O_CLOEXEC | (folder.is_held() ? O_NOFOLLOW : 0))) {
  error = error_if(handle_ < 0);
}

File::~File() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

Status File::status(std::error_code& error) const noexcept {
  struct stat status {};
  error = error_if(fstat(static_cast<int>(handle_), &status) != 0);
  return to_status(status);
}

std::size_t File::read(std::uint64_t offset, char* out, std::size_t count,
                       std::error_code& error) const noexcept {
  return read_at(handle_, offset, out, count, error);
}

NewFile::NewFile(const Folder& folder, const std::string& path, const std::string& model,
                 std::error_code& error)
    : folder_(folder) {
  struct stat status {};
  const bool has_model = stat_in(folder, model, status);
  handle_ = openat(base_of(folder), name_in(folder, path), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC,
                   has_model ? 0600 : 0666);
  error = error_if(handle_ < 0);
}

bool NewFile::claim(const std::string& path) const {
  // Unlike the locks of fcntl, this one also holds between threads. A file system that has none refuses
  // remove_if_abandoned() too.
  const int file = static_cast<int>(handle_);
  return (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && is_named(file, folder_, path);
}

void NewFile::copy_access(const std::string& /*path*/, const std::string& model,
                          std::error_code& error) const {
  error.clear();
  struct stat old {};
  if (!stat_in(folder_, model, old) || S_ISLNK(old.st_mode)) return;
  // Only root may give a file away, and only a member may give it to a group.
  const int file = static_cast<int>(handle_);
  if (fchown(file, old.st_uid, old.st_gid) != 0)
    std::ignore = fchown(file, static_cast<uid_t>(-1), old.st_gid);
  struct stat now {};
  error = error_if(fstat(file, &now) != 0);
  if (!error) error = copy_permissions(file, now, model, old);
}

NewFile::~NewFile() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

std::size_t NewFile::write(std::uint64_t offset, const char* bytes, std::size_t count,
                           std::error_code& error) const {
  const ssize_t put = pwrite(static_cast<int>(handle_), bytes, count, static_cast<off_t>(offset));
  error = error_if(put < 0);
  return error ? 0 : static_cast<std::size_t>(put);
}

std::size_t NewFile::read(std::uint64_t offset, char* out, std::size_t count, std::error_code& error) const {
  return read_at(handle_, offset, out, count, error);
}

void NewFile::flush(std::error_code& error) const { error = error_if(fsync(static_cast<int>(handle_)) != 0); }

void remove_if_abandoned(const Folder& folder, const std::string& path, std::error_code& error) {
  // NFS locks only a file that is open for writing.
  const int file =
      openat(base_of(folder), name_in(folder, path), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  error = error_if(file < 0 && errno != ENOENT);
  if (file < 0) return;
  if (flock(file, LOCK_EX | LOCK_NB) != 0) {
    error = error_if(errno != EWOULDBLOCK);
  } else if (is_named(file, folder, path)) {
    error = error_if(unlinkat(base_of(folder), name_in(folder, path), 0) != 0);
  }
  close(file);
}

void rename_over(const Folder& folder, const std::string& from, const std::string& to,
                 std::error_code& error) {
  error =
      error_if(renameat(base_of(folder), name_in(folder, from), base_of(folder), name_in(folder, to)) != 0);
}

void remove_file(const Folder& folder, const std::string& path) noexcept {
  unlinkat(base_of(folder), name_in(folder, path), 0);
}

std::string real_path(const std::string& path, std::error_code& error) {
  std::array<char, PATH_MAX> real{};
  error = error_if(realpath(path.c_str(), real.data()) == nullptr);
  return error ? "" : real.data();
}

std::string final_path(const std::string& path, std::error_code& error) { return real_path(path, error); }

std::string link_target(const std::string& path) {
  std::array<char, PATH_MAX> target{};
  const ssize_t size = readlink(path.c_str(), target.data(), target.size());
  return {target.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

bool is_read_only(const std::string& path) { return access(path.c_str(), W_OK) != 0 && errno != ENOENT; }

char32_t other_case_in_names(char32_t character) { return character; }

bool is_in_class(char32_t character, const std::string& class_name) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, kUtf8Locale, nullptr);
  const locale_t hosts = uselocale(utf8);
  const bool is_member = std::iswctype(static_cast<wint_t>(character), std::wctype(class_name.c_str())) != 0;
  uselocale(hosts);
  return is_member;
}

void keep_library_loaded() {
  // Elsewhere the linker's `-z nodelete` does it.
#ifdef __APPLE__
  Dl_info library{};
  if (dladdr(reinterpret_cast<const void*>(&keep_library_loaded), &library) != 0)
    dlopen(library.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
#endif
}

void ask_for_huge_pages([[maybe_unused]] char* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  madvise(start, size, MADV_HUGEPAGE);
#endif
}

bool call_around_fork(void (*before)(), void (*after_in_parent)(), void (*after_in_child)()) {
  return pthread_atfork(before, after_in_parent, after_in_child) == 0;
}

}  // namespace xlsx::os
