#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <algorithm>
#include <array>
#include <memory>
#include <random>
#include <utility>

#include "core/os/system.h"

namespace xlsx::os {
namespace {

/// We never keep another program from a file, and Excel lets us in only on these terms.
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
/// A path that starts like this may be longer than 260 characters.
constexpr std::wstring_view kLongPrefix = LR"(\\?\)";
constexpr std::wstring_view kDevicePrefix = LR"(\\.\)";
/// The most bytes that one call reads or writes.
constexpr std::size_t kLargestTransfer = 1U << 24U;

std::string narrow(std::wstring_view wide) {
  std::string text(wide.size() * 3, '\0');
  const int size = WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                       static_cast<int>(text.size()), nullptr, nullptr);
  text.resize(static_cast<std::size_t>(size));
  return text;
}

/// Windows' own codes. The standard library would word them in the ANSI code page.
class WindowsErrors final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "windows"; }

  [[nodiscard]] std::string message(int code) const override {
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION || code == ERROR_USER_MAPPED_FILE)
      return "another program, such as Excel, has it locked; close it there and try again";
    if (code == ERROR_INVALID_NAME) return R"(a name on Windows cannot hold < > : " | ? * or be this long)";
    if (code == ERROR_NO_UNICODE_TRANSLATION) return "the path is not UTF-8";
    std::array<wchar_t, 512> words{};
    const DWORD size = FormatMessageW(
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
        static_cast<DWORD>(code), 0, words.data(), static_cast<DWORD>(words.size()), nullptr);
    return narrow({words.data(), size}) + "(Windows error " + std::to_string(code) + ")";
  }
};

/// The failures that every system has get their standard codes.
std::error_code to_error(DWORD code) noexcept {
  static const WindowsErrors category;
  switch (code) {
    case ERROR_SUCCESS: return {};
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE: return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_FILE_EXISTS: return std::make_error_code(std::errc::file_exists);
    case ERROR_DIRECTORY: return std::make_error_code(std::errc::not_a_directory);
    case ERROR_ACCESS_DENIED: return std::make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL: return std::make_error_code(std::errc::no_space_on_device);
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return std::make_error_code(std::errc::not_enough_memory);
    default: return {static_cast<int>(code), category};
  }
}

/// The outcome of the call that was just made.
std::error_code error_if(bool has_failed) noexcept {
  return to_error(has_failed ? GetLastError() : ERROR_SUCCESS);
}

/// Calls a function that fills a buffer and returns the length, or else returns the size that it needs.
template <typename Fill>
std::wstring fetch_path(Fill fill, std::error_code& error) {
  for (std::wstring path(MAX_PATH, L'\0');;) {
    const DWORD size = fill(path.data(), static_cast<DWORD>(path.size()));
    error = error_if(size == 0);
    const bool has_fitted = size <= path.size();
    path.resize(size);
    if (has_fitted) return path;
  }
}

/// From the root, with backslashes. A name such as NUL or CON becomes a path with kDevicePrefix.
std::wstring full_path(const std::string& path, std::error_code& error) {
  std::wstring wide(path.size() + 1, L'\0');
  error = error_if(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path.c_str(), -1, wide.data(),
                                       static_cast<int>(wide.size())) == 0);
  if (error) return {};
  return fetch_path(
      [&](wchar_t* out, DWORD size) { return GetFullPathNameW(wide.c_str(), size, out, nullptr); }, error);
}

/// The spelling that is handed to Windows.
std::wstring native_path(const std::string& path, std::error_code& error) {
  std::wstring full = full_path(path, error);
  if (error || full.starts_with(kLongPrefix) || full.starts_with(kDevicePrefix)) return full;
  // Past the drive, a colon would name a hidden stream of some other file.
  if (full.find(L':', 2) != std::wstring::npos) error = to_error(ERROR_INVALID_NAME);
  return std::wstring(kLongPrefix) + (full.starts_with(LR"(\\)") ? L"UNC" + full.substr(1) : full);
}

HANDLE to_handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

std::intptr_t open_existing(const std::string& path, DWORD access, std::error_code& error,
                            DWORD sharing = kShareAll) {
  const std::wstring native = native_path(path, error);
  if (error) return -1;
  // Without this flag a folder can't be opened.
  HANDLE file = CreateFileW(native.c_str(), access, sharing, nullptr, OPEN_EXISTING,
                            FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  error = error_if(file == INVALID_HANDLE_VALUE);
  return reinterpret_cast<std::intptr_t>(file);
}

void close_file(std::intptr_t file) {
  if (to_handle(file) != INVALID_HANDLE_VALUE) CloseHandle(to_handle(file));
}

/// A file or folder that is open only to be asked about, which no lock prevents.
struct Inquiry {
  Inquiry(const std::string& path, std::error_code& error)
      : file(open_existing(path, FILE_READ_ATTRIBUTES, error)) {}
  Inquiry(const Inquiry&) = delete;
  Inquiry& operator=(const Inquiry&) = delete;
  ~Inquiry() { close_file(file); }

  std::intptr_t file;
};

/// In the usual spelling, without kLongPrefix.
std::string final_path_of(std::intptr_t file, std::error_code& error) {
  const auto ask = [&](wchar_t* out, DWORD size) {
    return GetFinalPathNameByHandleW(to_handle(file), out, size, FILE_NAME_NORMALIZED);
  };
  const std::string path = narrow(fetch_path(ask, error));
  if (error) return {};
  return path.starts_with(R"(\\?\UNC\)") ? "\\" + path.substr(7) : path.substr(kLongPrefix.size());
}

/// Windows opens only by a whole path, so an open file is asked whether a link led to it.
void require_at(std::intptr_t file, const std::string& path, std::error_code& error) {
  if (!error && final_path_of(file, error) != path && !error) error = to_error(ERROR_ACCESS_DENIED);
}

struct CloseSearch {
  void operator()(HANDLE search) const { FindClose(search); }
};

std::uint64_t join(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

FileTime to_file_time(const FILETIME& time) {
  constexpr std::int64_t kTicksInASecond = 10'000'000;
  constexpr std::int64_t kSecondsFrom1601To1970 = 11'644'473'600;
  const auto ticks = static_cast<std::int64_t>(join(time.dwHighDateTime, time.dwLowDateTime));
  return {ticks / kTicksInASecond - kSecondsFrom1601To1970, ticks % kTicksInASecond * 100};
}

Status status_of_open(std::intptr_t file, std::error_code& error) noexcept {
  error.clear();
  if (GetFileType(to_handle(file)) != FILE_TYPE_DISK) return {};
  BY_HANDLE_FILE_INFORMATION facts{};
  error = error_if(GetFileInformationByHandle(to_handle(file), &facts) == 0);
  return {(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::kFolder : FileType::kRegular,
          {facts.dwVolumeSerialNumber, join(facts.nFileIndexHigh, facts.nFileIndexLow),
           static_cast<std::int64_t>(join(facts.nFileSizeHigh, facts.nFileSizeLow)),
           to_file_time(facts.ftLastWriteTime)}};
}

/// Those of the entry itself, even if it is a link.
DWORD attributes_of(const std::string& path) {
  std::error_code error;
  const std::wstring native = native_path(path, error);
  return error || native.starts_with(kDevicePrefix) ? INVALID_FILE_ATTRIBUTES
                                                    : GetFileAttributesW(native.c_str());
}

bool has_attribute(const std::string& path, DWORD attribute) {
  const DWORD attributes = attributes_of(path);
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

OVERLAPPED position_at(std::uint64_t offset) {
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  return position;
}

DWORD transfer_size(std::size_t count) { return static_cast<DWORD>(std::min(count, kLargestTransfer)); }

std::size_t read_at(std::intptr_t file, std::uint64_t offset, char* out, std::size_t count,
                    std::error_code& error) noexcept {
  error.clear();
  std::size_t done = 0;
  while (done < count) {
    OVERLAPPED position = position_at(offset + done);
    DWORD got = 0;
    const BOOL has_read = ReadFile(to_handle(file), out + done, transfer_size(count - done), &got, &position);
    error = error_if(has_read == 0 && GetLastError() != ERROR_HANDLE_EOF);
    if (error || got == 0) break;
    done += got;
  }
  return done;
}

/// Who may use a file, as a security descriptor. Empty if there is no such file, or its disk keeps none.
std::vector<char> permissions_of(const std::string& path) {
  std::error_code error;
  const std::wstring native = native_path(path, error);
  DWORD size = 0;
  if (!error) GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> descriptor(size);
  if (size > 0 &&
      GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) == 0)
    descriptor.clear();
  return descriptor;
}

std::error_code move_file(const std::wstring& from, const std::wstring& to, DWORD flags = 0) {
  return error_if(MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) == 0);
}

std::error_code try_to_rename(const std::wstring& source, const std::wstring& target) {
  std::error_code error = move_file(source, target, MOVEFILE_REPLACE_EXISTING);
  if (error != std::errc::permission_denied || GetFileAttributesW(target.c_str()) == INVALID_FILE_ATTRIBUTES)
    return error;
  // A file that is open can't be replaced, even if only we have it open. It can be moved aside, though,
  // unless a program has locked it, and then this move is the one that says so.
  const std::wstring aside = source + L"." + std::to_wstring(std::random_device()()) + L".old";
  error = move_file(target, aside);
  if (error) return error;
  error = move_file(source, target);
  if (error) {
    move_file(aside, target);
  } else {
    DeleteFileW(aside.c_str());
  }
  return error;
}

/// Takes the lock that claims a file. It lies beyond any content, because a lock keeps readers out.
std::error_code lock_file(std::intptr_t file) {
  OVERLAPPED position = position_at(std::uint64_t{1} << 62U);
  return error_if(LockFileEx(to_handle(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                             &position) == 0);
}

bool is_named(std::intptr_t file, const std::string& path) {
  std::error_code error;
  const Version opened = status_of_open(file, error).version;
  return !error && status_of(path, error).version.is_same_file(opened) && !error;
}

bool is_separator(std::string_view path, std::size_t at) {
  return at < path.size() && separators().find(path[at]) != std::string_view::npos;
}

}  // namespace

std::string_view separators() { return "\\/"; }

std::string_view root_of(std::string_view path) {
  if (path.size() > 1 && path[1] == ':') return path.substr(0, is_separator(path, 2) ? 3 : 2);
  if (!is_separator(path, 0)) return {};
  if (!is_separator(path, 1)) return path.substr(0, 1);
  // `\\server\share\` and `\\?\C:\` have two steps, and `\\?\UNC\server\share\` has four.
  std::size_t end = 1;
  for (int steps = path.substr(2).starts_with(R"(?\UNC\)") ? 4 : 2; steps > 0; --steps) {
    end = path.find_first_of(separators(), end + 1);
    if (end == std::string_view::npos) return path;
  }
  return path.substr(0, end + 1);
}

std::string rooted_path(const std::string& path, std::error_code& error) {
  return narrow(full_path(path, error));
}

Status status_of(const std::string& path, std::error_code& error) {
  if (full_path(path, error).starts_with(kDevicePrefix) || error) return {};
  const Inquiry inquiry(path, error);
  return error ? Status{} : status_of_open(inquiry.file, error);
}

Folder::Folder(const std::string& file, std::error_code& error) {
  const std::string path = file.substr(0, std::max(file.rfind('\\'), root_of(file).size()));
  // While it is open on these terms, neither it nor a folder above it can be renamed or removed.
  handle_ = open_existing(path, FILE_TRAVERSE, error, FILE_SHARE_READ | FILE_SHARE_WRITE);
  require_at(handle_, path, error);
}

Folder::~Folder() { close_file(handle_); }

Status status_of(const Folder& folder, const std::string& path, std::error_code& error) {
  if (!folder.is_held()) return status_of(path, error);
  const Inquiry inquiry(path, error);
  require_at(inquiry.file, path, error);
  return error ? Status{} : status_of_open(inquiry.file, error);
}

bool has_entry(const std::string& path) { return attributes_of(path) != INVALID_FILE_ATTRIBUTES; }

bool is_link(const std::string& path) {
  if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) return false;
  // A folder that is kept in a cloud is a reparse point too, but stands for no other name.
  std::error_code error;
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(native_path(path, error).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return true;
  FindClose(search);
  return IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

std::vector<std::string> list_folder(const std::string& path, std::error_code& error) {
  std::wstring pattern = native_path(path, error);
  if (pattern.starts_with(kDevicePrefix)) error = to_error(ERROR_DIRECTORY);
  if (error) return {};
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW entry{};
  HANDLE first = FindFirstFileW(pattern.c_str(), &entry);
  error = error_if(first == INVALID_HANDLE_VALUE);
  if (error) return {};
  const std::unique_ptr<void, CloseSearch> search(first);
  std::vector<std::string> names{narrow(entry.cFileName)};
  while (FindNextFileW(search.get(), &entry) != 0) names.push_back(narrow(entry.cFileName));
  error = error_if(GetLastError() != ERROR_NO_MORE_FILES);
  return names;
}

File::File(const Folder& folder, const std::string& path, std::error_code& error)
    : handle_(open_existing(path, GENERIC_READ, error)) {
  if (folder.is_held()) require_at(handle_, path, error);
}

File::~File() { close_file(handle_); }

Status File::status(std::error_code& error) const noexcept { return status_of_open(handle_, error); }

std::size_t File::read(std::uint64_t offset, char* out, std::size_t count,
                       std::error_code& error) const noexcept {
  return read_at(handle_, offset, out, count, error);
}

NewFile::NewFile(const Folder& folder, const std::string& path, const std::string& model,
                 std::error_code& error)
    : folder_(folder), handle_(-1) {
  const std::wstring native = native_path(path, error);
  if (error) return;
  std::vector<char> permissions = permissions_of(model);
  SECURITY_ATTRIBUTES security{sizeof security, permissions.empty() ? nullptr : permissions.data(), FALSE};
  HANDLE file = CreateFileW(native.c_str(), GENERIC_READ | GENERIC_WRITE, kShareAll, &security, CREATE_NEW,
                            FILE_ATTRIBUTE_NORMAL | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
  error = error_if(file == INVALID_HANDLE_VALUE);
  handle_ = reinterpret_cast<std::intptr_t>(file);
  if (error || !folder_.is_held()) return;
  // An empty folder can be made a junction even while it is held. With this file in it, it no longer can.
  require_at(handle_, path, error);
  if (error) DeleteFileW(native.c_str());
}

bool NewFile::claim(const std::string& path) const {
  return lock_file(handle_) != to_error(ERROR_LOCK_VIOLATION) && is_named(handle_, path);
}

void NewFile::copy_access(const std::string& path, const std::string& model, std::error_code& error) const {
  const std::wstring native = native_path(path, error);
  std::vector<char> permissions = permissions_of(model);
  // Unlike the creation of a file, this adds nothing from the folder. A share may forbid it, and then the
  // permissions that the file was created with stay.
  if (!error && !permissions.empty())
    SetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, permissions.data());
}

NewFile::~NewFile() { close_file(handle_); }

std::size_t NewFile::write(std::uint64_t offset, const char* bytes, std::size_t count,
                           std::error_code& error) const {
  OVERLAPPED position = position_at(offset);
  DWORD put = 0;
  error = error_if(WriteFile(to_handle(handle_), bytes, transfer_size(count), &put, &position) == 0);
  return put;
}

std::size_t NewFile::read(std::uint64_t offset, char* out, std::size_t count, std::error_code& error) const {
  return read_at(handle_, offset, out, count, error);
}

void NewFile::flush(std::error_code& error) const {
  error = error_if(FlushFileBuffers(to_handle(handle_)) == 0);
}

void remove_if_abandoned(const Folder& folder, const std::string& path, std::error_code& error) {
  const std::intptr_t file = open_existing(path, GENERIC_READ, error);
  if (folder.is_held()) require_at(file, path, error);
  if (!error) error = lock_file(file);
  if (!error && is_named(file, path)) {
    const std::wstring native = native_path(path, error);
    if (!error) error = error_if(DeleteFileW(native.c_str()) == 0);
  }
  close_file(file);
  if (error == std::errc::no_such_file_or_directory || error == to_error(ERROR_LOCK_VIOLATION)) error.clear();
}

void rename_over(const Folder& /*folder*/, const std::string& from, const std::string& to,
                 std::error_code& error) {
  const std::wstring source = native_path(from, error);
  if (error) return;
  const std::wstring target = native_path(to, error);
  if (error) return;
  // A virus scanner or an indexer may hold either file for a moment. The pauses add up to two seconds.
  constexpr DWORD kLongestPause = 1024;
  for (DWORD pause = 1;; pause *= 2) {
    error = try_to_rename(source, target);
    const bool may_pass =
        error == std::errc::permission_denied || error == to_error(ERROR_SHARING_VIOLATION) ||
        error == to_error(ERROR_LOCK_VIOLATION) || error == to_error(ERROR_USER_MAPPED_FILE);
    if (!may_pass || pause > kLongestPause) return;
    Sleep(pause);
  }
}

void remove_file(const Folder& /*folder*/, const std::string& path) noexcept {
  try {
    std::error_code error;
    const std::wstring native = native_path(path, error);
    if (!error) DeleteFileW(native.c_str());
  } catch (const std::bad_alloc&) {
    return;  // Without memory to spell its path, the file stays.
  }
}

std::string real_path(const std::string& path, std::error_code& error) {
  // Some virtual drives can't tell a file's final path, so only a link is asked for it.
  return has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT) ? final_path(path, error)
                                                           : rooted_path(path, error);
}

std::string final_path(const std::string& path, std::error_code& error) {
  const Inquiry inquiry(path, error);
  return error ? "" : final_path_of(inquiry.file, error);
}

std::string link_target(const std::string& /*path*/) { return {}; }

bool is_read_only(const std::string& path) { return has_attribute(path, FILE_ATTRIBUTE_READONLY); }

char32_t other_case_in_names(char32_t character) {
  if (character > 0xFFFF) return character;
  const auto unit = static_cast<wchar_t>(character);
  for (const DWORD mapping : {DWORD{LCMAP_UPPERCASE}, DWORD{LCMAP_LOWERCASE}}) {
    wchar_t other = unit;
    LCMapStringEx(LOCALE_NAME_INVARIANT, mapping, &unit, 1, &other, 1, nullptr, nullptr, 0);
    if (other != unit) return other;
  }
  return character;
}

bool is_in_class(char32_t character, const std::string& class_name) {
  constexpr WORD kVisible = C1_ALPHA | C1_DIGIT | C1_PUNCT;
  static constexpr auto kClasses =
      std::to_array<std::pair<std::string_view, WORD>>({{"alnum", C1_ALPHA | C1_DIGIT},
                                                        {"alpha", C1_ALPHA},
                                                        {"blank", C1_BLANK},
                                                        {"cntrl", C1_CNTRL},
                                                        {"digit", C1_DIGIT},
                                                        {"graph", kVisible},
                                                        {"lower", C1_LOWER},
                                                        {"print", kVisible | C1_BLANK},
                                                        {"punct", C1_PUNCT},
                                                        {"space", C1_SPACE},
                                                        {"upper", C1_UPPER},
                                                        {"xdigit", C1_XDIGIT}});
  const auto unit = static_cast<wchar_t>(character);
  WORD types = 0;
  if (character > 0xFFFF || GetStringTypeW(CT_CTYPE1, &unit, 1, &types) == 0) return false;
  return std::any_of(kClasses.begin(), kClasses.end(), [&](const auto& known) {
    return known.first == class_name && (known.second & types) != 0;
  });
}

void keep_library_loaded() {
  // Any address in the library names it, such as that of a constant.
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     kLongPrefix.data(), &library);
}

void ask_for_huge_pages(char* /*start*/, std::size_t /*size*/) {}

bool call_around_fork(void (*)(), void (*)(), void (*)()) { return true; }

}  // namespace xlsx::os
