#include "core/source/read_ahead.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "core/base/error.h"
#include "core/format/open.h"
#include "core/source/kept_sheet.h"

namespace xlsx {
namespace {

std::atomic<std::uint64_t> forks_so_far = 0;

std::shared_ptr<const KeptSheet> pack_sheet(Workbook& workbook, const Sheet& sheet, Reservation& memory) {
  const auto rows = workbook.open_rows(sheet, {});
  auto kept = std::make_shared<KeptSheet>();
  // It throws where it would refuse.
  BlockPacker packer([&](std::size_t bytes) {
    memory.add(bytes);
    return true;
  });
  while (const Row* row = rows->next()) static_cast<void>(packer.add(*row));
  static_cast<void>(packer.finish(kept->rows));
  kept->outline = rows->outline()->basics();
  kept->lacks_styles = rows->lacks_styles();
  return kept;
}

/// `workbook` stays open for the next task, which may want another of its sheets.
FetchedSheets fetch_sheets(const ReadAhead::Task& task, std::unique_ptr<Workbook>& workbook,
                           std::uint64_t& fingerprint, Resources& resources, const ReadingOptions& options) {
  if (!workbook || workbook->source().path != task.source.path) {
    workbook.reset();
    std::unique_ptr<Workbook> opened = open_workbook(task.source, resources, {}, options);
    fingerprint = opened->file().take_fingerprint();
    workbook = std::move(opened);
  }
  FetchedSheets fetched{workbook->file().version, fingerprint};
  Reservation memory(resources, "the sheets that are read ahead");
  for (const Sheet* sheet : task.choose(*workbook)) {
    if (workbook->stored_size(*sheet) <= ReadAhead::kLargestSheet)
      fetched.sheets[sheet->position] = pack_sheet(*workbook, *sheet, memory);
  }
  if (fetched.sheets.empty()) throw Interrupted();
  workbook->verify_shared_parts();
  return fetched;
}

}  // namespace

class ReadAhead::Crew {
 public:
  Crew(std::vector<Task> tasks, std::size_t size, const Resources& resources, ReadingOptions options)
      : tasks_(std::move(tasks)),
        head_start_(size > 1 ? 2 : 4),
        lead_(head_start_ + 2 * size),
        limits_(resources.limits()),
        keyring_(resources.keyring()),
        options_(std::move(options)) {
    constexpr std::uint64_t kMostForATask = 64 << 20;
    limits_.max_memory = std::min(kMostForATask, limits_.max_memory / (2 * lead_));
    limits_.threads = 1;
    threads_.reserve(size);
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      is_stopping_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void add_thread() {
    threads_.emplace_back([this] { run(); });
  }

  std::optional<FetchedSheets> take(std::size_t task, const Resources& resources) {
    std::unique_lock lock(mutex_);
    next_ = std::max(next_, task + head_start_);
    current_ = task;
    std::erase_if(begun_, [&](const auto& entry) { return entry.first < task && entry.second.is_done; });
    changed_.notify_all();
    const auto found = begun_.find(task);
    if (found == begun_.end()) return std::nullopt;
    while (!changed_.wait_for(lock, std::chrono::milliseconds(20), [&] { return found->second.is_done; })) {
      lock.unlock();
      resources.check_interrupt();
      lock.lock();
    }
    return std::exchange(found->second.sheets, std::nullopt);
  }

 private:
  struct Outcome {
    bool is_done = false;
    std::optional<FetchedSheets> sheets;
  };

  [[nodiscard]] bool may_begin_next() const {
    constexpr std::uint64_t kMostWaiting = 64 << 20;
    std::uint64_t waiting = 0;
    for (const auto& entry : begun_) waiting += entry.second.sheets ? entry.second.sheets->bytes() : 0;
    return next_ < tasks_.size() && next_ <= current_ + lead_ && waiting < kMostWaiting;
  }

  void run() noexcept {
    try {
      work();
    } catch (const std::exception&) {
      return;  // Memory ran out between two tasks. The reader does the rest itself.
    }
  }

  void work() {
    const auto check_stop = [this] {
      if (is_stopping_) throw Interrupted();
    };
    Resources resources(limits_, check_stop, std::make_shared<Keyring>(keyring_));
    std::unique_ptr<Workbook> workbook;
    std::uint64_t fingerprint = 0;
    for (std::unique_lock lock(mutex_);;) {
      changed_.wait(lock, [&] { return is_stopping_ || may_begin_next(); });
      if (is_stopping_) return;
      const Task& task = tasks_[next_++];
      if (!task.choose) continue;
      Outcome& outcome = begun_[next_ - 1];
      lock.unlock();
      std::optional<FetchedSheets> sheets;
      try {
        sheets = fetch_sheets(task, workbook, fingerprint, resources, options_);
      } catch (const std::exception&) {
        workbook.reset();
      }
      lock.lock();
      outcome = {true, std::move(sheets)};
      changed_.notify_all();
    }
  }

  const std::vector<Task> tasks_;
  /// A thread begins a task only between these two distances from the reader. The reader does nearer ones
  /// itself, since it would otherwise soon have nothing to do but wait.
  const std::size_t head_start_;
  const std::size_t lead_;
  Limits limits_;
  const Keyring keyring_;
  const ReadingOptions options_;
  std::atomic<bool> is_stopping_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t current_ = 0;
  std::size_t next_ = head_start_;
  std::map<std::size_t, Outcome> begun_;
  std::vector<std::thread> threads_;
};

ReadAhead::ReadAhead(std::vector<Task> tasks, std::size_t thread_count, Resources& resources,
                     const ReadingOptions& options)
    : resources_(resources), forks_at_start_(forks_so_far) {
  static const bool is_ready_for_fork = os::call_around_fork([] {}, [] {}, [] { ++forks_so_far; });
  thread_count = is_ready_for_fork ? std::min(thread_count, tasks.size()) : 0;
  crew_ = std::make_unique<Crew>(std::move(tasks), thread_count, resources, options);
  try {
    while (thread_count-- > 0) crew_->add_thread();
  } catch (const std::system_error&) {
    return;  // The threads that did start, or else the reader, do the work.
  }
}

ReadAhead::~ReadAhead() {
  // A forked child has none of the threads, and may have what they left half done.
  if (forks_at_start_ != forks_so_far) static_cast<void>(crew_.release());
}

std::optional<FetchedSheets> ReadAhead::take(std::size_t task) {
  return forks_at_start_ == forks_so_far ? crew_->take(task, resources_) : std::nullopt;
}

}  // namespace xlsx
