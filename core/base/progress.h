#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>

namespace xlsx {

/// How far a read has come, as one line that is drawn over and over once the read has lasted a second.
class Progress {
 public:
  /// It must not throw.
  using Write = std::function<void(const std::string&)>;

  explicit Progress(Write write) : write_(std::move(write)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Adds a file to those that the read will come to, unless it is among them.
  void expect_file(const std::string& path, std::uint64_t size);
  /// `bytes_read` counts what was ever read of the file.
  void begin_file(const std::string& path, std::uint64_t size, std::function<std::uint64_t()> bytes_read);
  /// The read goes over its sources once more.
  void restart();

  void add_rows(std::uint64_t count) { rows_ += count; }
  /// For rows from the cache, which take no bytes from the file.
  void set_share_replayed(double share) { share_replayed_ = share; }
  /// Bytes that were read between these two calls bring the end no nearer.
  void begin_detour() { detour_start_ = bytes_read_(); }
  void end_detour() { bytes_not_counted_ += bytes_read_() - detour_start_; }
  /// The last file's sheet may be the last of all, after which the host prints its results.
  void end_sheet() noexcept;

  /// Draws the line if that is due.
  void tick();

 private:
  using Clock = std::chrono::steady_clock;
  struct File {
    std::size_t files_before = 0;
    std::uint64_t bytes_before = 0;
    std::uint64_t size = 0;
  };

  void clear() noexcept;

  Write write_;
  const std::string blank_line_ = '\r' + std::string(kWidth, ' ') + '\r';
  std::unordered_map<std::string, File> files_;
  std::uint64_t total_bytes_ = 0;
  File current_;
  std::function<std::uint64_t()> bytes_read_ = [] { return std::uint64_t{0}; };
  std::uint64_t bytes_not_counted_ = 0;
  std::uint64_t detour_start_ = 0;
  double share_replayed_ = 0;
  std::uint64_t rows_ = 0;
  Clock::time_point next_drawing_ = Clock::now() + std::chrono::seconds(1);
  bool is_drawn_ = false;

  static constexpr std::size_t kWidth = 70;
  static constexpr std::chrono::milliseconds kBetweenDrawings{200};
};

}  // namespace xlsx
