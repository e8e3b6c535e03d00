#include "ext/host/connection.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <utility>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/os/folder_list.h"

namespace xlsx {

std::string TableName::to_sql() const {
  return (schema.empty() ? "" : quote_name(schema) + ".") + quote_name(name);
}
std::string TableName::key() const { return lower_ascii(to_sql()); }

bool Connection::is_locked(Setting setting) const { return locks_limits() && info_of(setting).is_limit; }

void Connection::check_limits(const Settings& settings) const {
  for (const auto& [setting, value] : settings.values()) {
    if (!is_locked(setting)) continue;
    const std::uint64_t most = Rules(settings_).count(setting);
    if (parse_integer<std::uint64_t>(value) > most) {
      fail("{} is {}, and on this connection a limit can only be lowered", info_of(setting).key, most);
    }
  }
}

void Connection::set_settings(Settings settings) {
  check_limits(settings);
  settings_ = std::move(settings);
  cache->shrink_to(Rules(settings_).count(Setting::kCacheSize));
  ++settings_version_;
}

void Connection::narrow_folders(Setting setting, std::string_view json) {
  const std::string_view key = info_of(setting).key;
  const std::optional<Json> list = parse_json(json, 1);
  const auto is_text = [](const Json& item) { return item.is == Json::Is::kString; };
  if (!list || list->is != Json::Is::kArray || !std::ranges::all_of(list->items, is_text))
    fail(R"({}: {} is not a JSON array of paths, such as ["inbox"])", key, quote_text(shorten(json, 80)));
  std::vector<std::string> paths;
  paths.reserve(list->items.size());
  for (const Json& item : list->items) paths.push_back(item.text);
  std::shared_ptr<const FolderList>& current = setting == Setting::kFolders ? folders_ : writable_folders_;
  const auto refuse = [&] { fail("{} can only be narrowed, and this list goes beyond it", key); };
  if (current &&
      std::ranges::any_of(paths, [&](const std::string& path) { return current->is_remote(path); }))
    refuse();
  const auto narrowed = about(key, [&] { return std::make_shared<const FolderList>(paths); });
  if (current && !narrowed->is_within(*current)) refuse();
  if (setting == Setting::kFolders) {
    writable_folders_ = writable_folders_
                            ? std::make_shared<const FolderList>(writable_folders_->shared_with(*narrowed))
                            : narrowed;
  }
  current = narrowed;
  ++settings_version_;
}

OwnedValue Connection::value_of(Setting setting, const Rules& rules) const {
  if (setting != Setting::kFolders && setting != Setting::kWritableFolders) return rules.value(setting);
  const auto& list = setting == Setting::kFolders ? folders_ : writable_folders_;
  if (!list) return {};
  return Value::of_text(to_json_array(list->paths()));
}

void Connection::reset_settings(std::optional<Setting> only) {
  Settings kept = settings_;
  for (const SettingInfo& info : all_settings()) {
    if (only.value_or(info.setting) == info.setting && !is_locked(info.setting)) kept.reset(info.setting);
  }
  set_settings(std::move(kept));
}

Connection::Overlay::Overlay(Connection& connection, const Settings& settings)
    : connection_(connection), below_(connection.settings_) {
  connection.set_settings(settings.over(below_));
}

Connection::Overlay::~Overlay() {
  connection_.settings_ = std::move(below_);
  ++connection_.settings_version_;
}

Reporter logging_reporter(std::shared_ptr<ProblemList> list, ProblemList::Phase phase, const Rules& rules) {
  const auto announce = [](const Problem& problem) {
    sqlite3_log(SQLITE_WARNING, "xlsx: %s", problem.to_text().c_str());
  };
  return {std::move(list), phase, rules, announce};
}

Limits Connection::limits(const Rules& rules) const {
  constexpr std::size_t kMostThreads = 64;
  Limits host;
  host.threads = kMostThreads;
  host.max_text = static_cast<std::uint32_t>(sqlite3_limit(db_, SQLITE_LIMIT_LENGTH, -1));
  host.allows_files = allows_files_;
  host.folders = folders_;
  host.writable_folders = writable_folders_;
  for (int index = 0; sqlite3_db_name(db_, index) != nullptr; ++index) {
    const char* path = sqlite3_db_filename(db_, sqlite3_db_name(db_, index));
    if (path != nullptr && *path != '\0') host.databases.emplace_back(path);
  }
  return rules.limits(locks_limits() ? Rules(settings_).limits(host) : host);
}

CacheUse Connection::cache_use(const Rules& rules, bool keeps_first_pass) const {
  std::uint64_t capacity = std::min(rules.count(Setting::kCacheSize), limits(rules).max_memory);
  if (locks_limits()) capacity = std::min(capacity, Rules(settings_).count(Setting::kCacheSize));
  if (capacity == 0) return {};
  return {cache, capacity, keeps_first_pass, cache->now()};
}

std::optional<Connection::Turn> Connection::turn() const {
  if (call_depth_ > 0) return Turn{settings_version_, outermost_calls_, {}};
  Turn turn{settings_version_, 0, {}};
  for (sqlite3_stmt* each = sqlite3_next_stmt(db_, nullptr); each != nullptr;
       each = sqlite3_next_stmt(db_, each)) {
    // SQLite adds to the count of steps only when sqlite3_step returns.
    if (sqlite3_stmt_busy(each) != 0 && sqlite3_stmt_readonly(each) == 0)
      turn.writers.emplace_back(each, sqlite3_stmt_status(each, SQLITE_STMTSTATUS_VM_STEP, 0));
  }
  return turn.writers.empty() ? std::nullopt : std::optional(std::move(turn));
}

void Connection::check_interrupt() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_interrupt_check_) return;
  // A check costs time, so they thin out once a pass has gone on for a while.
  constexpr int kEagerChecks = 8;
  if (now > next_interrupt_check_ + std::chrono::seconds(1)) checks_without_pause_ = 0;
  next_interrupt_check_ = now + std::chrono::milliseconds(checks_without_pause_ < kEagerChecks ? 20 : 200);
  checks_without_pause_ = std::min(checks_without_pause_ + 1, kEagerChecks);
  // SQLite 3.40 has no way to ask, and a progress handler is called only by a statement that takes as many
  // steps as its period. So this runs one of about 1,500 steps, every second time one of twice as many, and
  // so on. A statement that was kept would stop the connection from closing.
  constexpr int kMostDoublings = 10;
  const int rounds = 100 << std::min(std::countr_zero(++interrupt_checks_), kMostDoublings);
  const std::string sql = fmt::format(
      "WITH RECURSIVE xlsx_progress(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM xlsx_progress WHERE n < {}) "
      "SELECT 1 FROM xlsx_progress WHERE n = 0",
      rounds);
  if (sqlite3_exec(db_, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_INTERRUPT) throw Interrupted();
}

Job::Job(Connection& connection, std::shared_ptr<ProblemList> problems, const Settings& settings,
         ProblemList::Phase phase, std::chrono::system_clock::time_point start)
    : rules(settings.over(connection.settings())),
      resources(
          connection.limits(rules),
          [this, &connection] {
            connection.check_interrupt();
            if (progress) progress->tick();
          },
          connection.keyring),
      workbooks(resources, connection.cache_use(rules, phase == ProblemList::Phase::kCreate),
                reading_options(rules, start)),
      reporter(logging_reporter(std::move(problems), phase, rules)) {
  show_progress();
}

void Job::hide_progress() noexcept {
  resources.set_progress(nullptr);
  progress.reset();
}

void Job::show_progress() {
  if (progress || !rules.is_on(Setting::kProgress)) return;
  resources.set_progress(&progress.emplace([](const std::string& text) {
    // A read does not fail because its progress can't be shown.
    static_cast<void>(std::fputs(text.c_str(), stderr));
    static_cast<void>(std::fflush(stderr));
  }));
}

}  // namespace xlsx
