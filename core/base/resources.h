#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "core/base/keyring.h"

namespace xlsx {

class Archive;
class FolderList;
class Progress;

struct Limits {
  std::uint64_t max_memory = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t max_part_size = std::numeric_limits<std::uint64_t>::max();
  /// The longest text that the host can take.
  std::uint32_t max_text = 1'000'000'000;
  /// With the calling thread.
  std::size_t threads = 2;
  bool allows_files = true;
  /// The paths of the connection's databases, which FileGate keeps closed.
  std::vector<std::string> databases{};
  /// What may be read, and what may be written. Null allows everything.
  std::shared_ptr<const FolderList> folders{};
  std::shared_ptr<const FolderList> writable_folders{};

  [[nodiscard]] bool allows_worker() const { return threads > 1; }
};

/// What one read may spend. It outlives everything that the read opens, and only the calling
/// thread may use it.
class Resources {
 public:
  /// `check_interrupt` throws Interrupted when the host wants to stop. It must be cheap.
  explicit Resources(Limits limits = {}, std::function<void()> check_interrupt = {},
                     std::shared_ptr<Keyring> keyring = std::make_shared<Keyring>())
      : limits_(std::move(limits)),
        check_interrupt_(std::move(check_interrupt)),
        keyring_(std::move(keyring)) {}
  Resources(const Resources&) = delete;
  Resources& operator=(const Resources&) = delete;

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] Keyring& keyring() const { return *keyring_; }

  void check_interrupt() const {
    if (check_interrupt_) check_interrupt_();
  }

  /// Null unless progress is shown.
  [[nodiscard]] Progress* progress() const { return progress_; }
  void set_progress(Progress* progress) { progress_ = progress; }

  /// Keeps the workbooks that are opened during its life from starting a thread, if it `applies`.
  class OnOneThread {
   public:
    OnOneThread(Resources& resources, bool applies) : limits_(resources.limits_), threads_(limits_.threads) {
      if (applies) limits_.threads = 1;
    }
    OnOneThread(const OnOneThread&) = delete;
    OnOneThread& operator=(const OnOneThread&) = delete;
    ~OnOneThread() { limits_.threads = threads_; }

   private:
    Limits& limits_;
    std::size_t threads_;
  };

  /// The zip that a path last went on into. It stays open, so that its directory is read once for all its
  /// files.
  std::shared_ptr<Archive>& last_archive() { return last_archive_; }

  /// Names the file that an error about memory is to blame.
  void set_subject(std::string subject) { subject_ = std::move(subject); }

 private:
  friend class Reservation;

  Limits limits_;
  std::function<void()> check_interrupt_;
  std::shared_ptr<Keyring> keyring_;
  Progress* progress_ = nullptr;
  std::string subject_;
  std::uint64_t reserved_ = 0;
  std::shared_ptr<Archive> last_archive_;
};

/// Bytes that count against `max_memory` for as long as this object lives.
class Reservation {
 public:
  /// `purpose` is a literal that completes "holding ...", such as "the shared strings".
  Reservation(Resources& resources, const char* purpose) : resources_(resources), purpose_(purpose) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { clear(); }

  /// Throws an Error if the limit is passed.
  void add(std::size_t bytes) {
    bytes_ += bytes;
    resources_.reserved_ += bytes;
    if (resources_.reserved_ > resources_.limits_.max_memory) refuse();
  }
  void remove(std::size_t bytes) {
    bytes_ -= bytes;
    resources_.reserved_ -= bytes;
  }
  void clear() { remove(bytes_); }

 private:
  [[noreturn]] void refuse() const;

  Resources& resources_;
  const char* purpose_;
  std::size_t bytes_ = 0;
};

}  // namespace xlsx
