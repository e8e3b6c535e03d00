#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <string>
#include <vector>

namespace xlsx::test {

/// Makes a new folder the working directory while it lives.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

 private:
  std::filesystem::path before_;
  std::filesystem::path path_;
};

/// A connection with the extension loaded, and the shell's `readfile`.
class Database {
 public:
  /// A null `entry_point` leaves the extension out.
  explicit Database(const std::string& path = ":memory:", const char* entry_point = "sqlite3_xlsx_init");
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  struct Outcome {
    /// Each as SQL literals between bars.
    std::vector<std::string> rows;
    int code = SQLITE_OK;
    std::string message;
  };
  /// Runs statements up to the first that fails.
  Outcome run(const std::string& sql);
  /// The rows between line breaks, or `error: ` and the message.
  std::string operator()(const std::string& sql);

  [[nodiscard]] sqlite3* handle() const { return db_; }

 private:
  sqlite3* db_ = nullptr;
};

}  // namespace xlsx::test
