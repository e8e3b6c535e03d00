#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// All that the engine asks of the operating system. Each system implements it in one file,
// posix.cpp or windows.cpp. Paths and names are UTF-8. A function with an `error` sets it on failure and
// clears it on success, and its result means nothing after a failure.

namespace xlsx::os {

/// The characters that divide the steps of a path. The first is the one that we write.
std::string_view separators();
/// The start of a path that says where it is rooted, such as `/` or `C:\`. Empty for a relative path.
std::string_view root_of(std::string_view path);
/// `path` from the root, as the working directory places it. It may still have `.` and `..`.
std::string rooted_path(const std::string& path, std::error_code& error);

/// A moment, counted from 1970 in UTC.
struct FileTime {
  std::int64_t seconds = 0;
  std::int64_t nanoseconds = 0;

  bool operator==(const FileTime&) const = default;
};

/// What tells one version of a file from another, short of reading it.
struct Version {
  std::uint64_t device = 0;
  /// The number that identifies the file on its device.
  std::uint64_t number = 0;
  std::int64_t size = 0;
  FileTime modified{};

  bool operator==(const Version&) const = default;
  [[nodiscard]] bool is_same_file(const Version& other) const {
    return device == other.device && number == other.number;
  }
};

enum class FileType : std::uint8_t { kRegular, kFolder, kOther };

struct Status {
  FileType type = FileType::kOther;
  Version version{};
};

/// Describes what `path` leads to, following symbolic links.
Status status_of(const std::string& path, std::error_code& error);
/// Whether there is anything of this name, even a symbolic link that leads nowhere.
bool has_entry(const std::string& path);
bool is_link(const std::string& path);
/// The names in a folder, in any order, with `.` and `..` if the system lists them.
std::vector<std::string> list_folder(const std::string& path, std::error_code& error);

/// The way to the files of one folder. What takes a Folder and a path reaches the file through it.
class Folder {
 public:
  /// No folder in particular: a path leads wherever it does at the time.
  Folder() = default;
  /// Holds on to the folder of `file`, which is a final_path(). It fails if a link is on the way by now, and
  /// no link that comes later leads anywhere else, not even one in place of a file.
  Folder(const std::string& file, std::error_code& error);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] bool is_held() const { return handle_ != -1; }
  [[nodiscard]] std::intptr_t handle() const { return handle_; }

 private:
  std::intptr_t handle_ = -1;
};

Status status_of(const Folder& folder, const std::string& path, std::error_code& error);

/// A file that is open for reading. It has no position, so threads and forked children can share it.
class File {
 public:
  /// It never waits, even if `path` is a pipe.
  File(const Folder& folder, const std::string& path, std::error_code& error);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  /// Describes the open file as it is now, even if another has taken its name.
  Status status(std::error_code& error) const noexcept;
  /// Returns how many bytes it read, which is fewer than `count` only at the end of the file.
  std::size_t read(std::uint64_t offset, char* out, std::size_t count, std::error_code& error) const noexcept;

 private:
  std::intptr_t handle_;
};

/// A file that was just created, open for writing and reading. It has no position.
class NewFile {
 public:
  /// It fails if anything has that name. If there is a file at `model`, the new one is no more open than
  /// that. `folder` holds both, and must outlive it.
  NewFile(const Folder& folder, const std::string& path, const std::string& model, std::error_code& error);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  /// These return how many bytes they moved, which may be fewer than `count`.
  std::size_t write(std::uint64_t offset, const char* bytes, std::size_t count, std::error_code& error) const;
  std::size_t read(std::uint64_t offset, char* out, std::size_t count, std::error_code& error) const;
  /// Marks the file as in use until it is closed or the process ends. False if remove_if_abandoned() came
  /// first, and then `path` is no longer this file's.
  [[nodiscard]] bool claim(const std::string& path) const;
  /// Lets those use the file at `path`, which is this one, who may use `model`, if there is such a file.
  void copy_access(const std::string& path, const std::string& model, std::error_code& error) const;
  /// Waits until the bytes are on the disk.
  void flush(std::error_code& error) const;

 private:
  const Folder& folder_;
  std::intptr_t handle_;
};

/// Removes a file that no NewFile claims. It is no failure if the file is claimed, or is not there.
void remove_if_abandoned(const Folder& folder, const std::string& path, std::error_code& error);
/// Gives a file another name in place of any file that has it. That is one step, except on Windows
/// when the other file is open.
void rename_over(const Folder& folder, const std::string& from, const std::string& to,
                 std::error_code& error);
void remove_file(const Folder& folder, const std::string& path) noexcept;
/// The path of the file itself, without symbolic links. The file must exist.
std::string real_path(const std::string& path, std::error_code& error);
/// The one spelling of a path that exists: from the root, with no link in any step.
std::string final_path(const std::string& path, std::error_code& error);
/// What a symbolic link says. Empty if the system does not tell.
std::string link_target(const std::string& path);
bool is_read_only(const std::string& path);

/// A letter's other case, on a system whose patterns ignore case. Otherwise the character itself.
char32_t other_case_in_names(char32_t character);
/// Whether a character is in a class such as `alpha` or `digit`, whatever the host's locale is.
/// An unknown class has no characters.
bool is_in_class(char32_t character, const std::string& class_name);

/// Keeps our code in memory until the process ends, even if the host unloads the library.
void keep_library_loaded();

/// A hint, for memory that is aligned to such pages. Only Linux takes it.
void ask_for_huge_pages(char* start, std::size_t size);

/// Has these called around every fork of the process. False if that could not be arranged.
/// A system that has no fork does nothing and returns true.
bool call_around_fork(void (*before)(), void (*after_in_parent)(), void (*after_in_child)());

}  // namespace xlsx::os
