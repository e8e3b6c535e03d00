#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/progress.h"
#include "core/os/files.h"
#include "core/policy/problem_log.h"
#include "core/read/table/table_reader.h"
#include "core/source/workbook_pool.h"
#include "ext/host/attached_blobs.h"
#include "ext/host/sqlite.h"

namespace xlsx {

/// A table and its schema.
struct TableName {
  std::string schema;
  std::string name;

  /// The name in quotes, ready for use in SQL.
  [[nodiscard]] std::string to_sql() const;
  /// A key that is the same for every spelling of the name.
  [[nodiscard]] std::string key() const;
};

/// What the extension keeps for one database connection. Every table and function shares it.
class Connection {
 public:
  Connection(sqlite3* db, bool allows_files) : attached_blobs(db), db_(db), allows_files_(allows_files) {}

  [[nodiscard]] sqlite3* db() const { return db_; }
  [[nodiscard]] bool allows_files() const { return allows_files_; }

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// A number that changes whenever the settings do.
  [[nodiscard]] std::uint64_t settings_version() const { return settings_version_; }
  /// Where access to files is restricted, a change that raises a limit is an Error.
  void set_settings(Settings settings);
  /// Narrows `folders` or `writable_folders` to a JSON array. To widen it is an Error.
  void narrow_folders(Setting setting, std::string_view json);
  /// A setting as SQL shows it. `rules` know all but the folders.
  [[nodiscard]] OwnedValue value_of(Setting setting, const Rules& rules) const;
  /// Resets one setting or all, except limits that may not rise.
  void reset_settings(std::optional<Setting> only);
  /// Throws if `settings`, laid over the connection's, would raise a limit that may not rise.
  void check_limits(const Settings& settings) const;

  /// Lays a call's settings over the connection's while it lives.
  class Overlay {
   public:
    Overlay(Connection& connection, const Settings& settings);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

   private:
    Connection& connection_;
    Settings below_;
  };

  /// Marks a call of one of our functions while it lives.
  class InCall {
   public:
    explicit InCall(Connection& connection) : connection_(connection) {
      if (connection.call_depth_++ == 0) ++connection.outermost_calls_;
    }
    InCall(const InCall&) = delete;
    InCall& operator=(const InCall&) = delete;
    ~InCall() { --connection_.call_depth_; }

   private:
    Connection& connection_;
  };

  /// One run of a statement that writes, or one call that runs statements itself, under one set of settings.
  struct Turn {
    std::uint64_t settings_version;
    std::uint64_t call;
    std::vector<std::pair<const sqlite3_stmt*, int>> writers;

    bool operator==(const Turn&) const = default;
  };
  /// Nothing if no trigger can be running.
  [[nodiscard]] std::optional<Turn> turn() const;

  ProblemLog& problems() { return problems_; }
  std::shared_ptr<ProblemList> problems_of(const TableName& table) {
    return problems_.list(table.key(), table.name);
  }
  [[nodiscard]] Limits limits(const Rules& rules) const;
  [[nodiscard]] CacheUse cache_use(const Rules& rules, bool keeps_first_pass) const;
  /// Throws Interrupted if the host has asked to stop, or its progress handler does. It is cheap enough to
  /// call for every block.
  void check_interrupt();

  const std::shared_ptr<Keyring> keyring = std::make_shared<Keyring>();
  const std::shared_ptr<SheetCache> cache = std::make_shared<SheetCache>();
  AttachedBlobs attached_blobs;
  /// What `xlsx_attach` hands to the table that it is creating.
  struct Attachment {
    WorkbookPool* workbooks;
    std::optional<std::int64_t> blob;
  };
  std::optional<Attachment> attachment;
  /// Set during an import, which wants to hear of the rows that a read of an xlsx table rejects.
  using WatchRejects = std::function<TableReader::OnRejected(const TableName&, const Source&)>;
  WatchRejects watch_rejects;
  /// Set during an upsert from a view, which must know what the sheets beneath it lack.
  TableReader::OnSheet watch_sheets;

 private:
  [[nodiscard]] bool locks_limits() const { return !allows_files_ || folders_; }
  [[nodiscard]] bool is_locked(Setting setting) const;

  sqlite3* db_;
  bool allows_files_;
  std::shared_ptr<const FolderList> folders_;
  std::shared_ptr<const FolderList> writable_folders_;
  Settings settings_;
  std::uint64_t settings_version_ = 0;
  int call_depth_ = 0;
  std::uint64_t outermost_calls_ = 0;
  ProblemLog problems_;
  std::chrono::steady_clock::time_point next_interrupt_check_;
  std::uint64_t interrupt_checks_ = 0;
  int checks_without_pause_ = 0;
};

/// A Reporter that also sends each entry to SQLite's log.
Reporter logging_reporter(std::shared_ptr<ProblemList> list, ProblemList::Phase phase, const Rules& rules);

/// What one read, CREATE or call works with.
struct Job {
  /// `settings` are those above the connection's.
  Job(Connection& connection, std::shared_ptr<ProblemList> problems, const Settings& settings,
      ProblemList::Phase phase = ProblemList::Phase::kRead,
      std::chrono::system_clock::time_point start = std::chrono::system_clock::now());

  /// A job that is kept for later has no progress line in the meantime.
  void hide_progress() noexcept;
  void show_progress();

  Rules rules;
  std::optional<Progress> progress;
  Resources resources;
  WorkbookPool workbooks;
  Reporter reporter;
};

}  // namespace xlsx
