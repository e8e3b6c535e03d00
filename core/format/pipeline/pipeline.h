#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/arena.h"
#include "core/format/pipeline/part_slice.h"
#include "core/format/pipeline/worker.h"

namespace xlsx {

/// The items (rows or strings) found in one stretch of XML.
class Batch {
 public:
  virtual ~Batch() = default;
  virtual void clear() = 0;
  /// Takes whole items from `xml`, which kScanPadding follows, and returns where the first thing
  /// starts that it leaves to expat. The items may point into `xml`. It runs on either thread.
  virtual const char* scan(std::string_view xml) = 0;
};

/// How a part's list is cut into blocks and scanned.
struct ListMarkup {
  /// How an item starts, such as `<row`. If it is empty, blocks are cut anywhere and not scanned.
  std::string item_start;
  std::string list_end;
  std::function<std::unique_ptr<Batch>()> make_batch;
};

/// Turns a part into a sequence of blocks, each inflated, cut before an item, and scanned.
/// For a large part the worker runs up to kDepth blocks ahead, and whichever thread is idle scans.
class Pipeline {
 public:
  struct Block {
    [[nodiscard]] std::string_view text() const { return {bytes.get(), size}; }

    Bytes bytes;
    std::size_t capacity = 0;
    std::size_t size = 0;
    std::unique_ptr<Batch> batch;
    /// How many bytes of the block the scanner turned into the batch.
    std::size_t scanned_size = 0;
    bool is_last = false;

    enum class State : std::uint8_t { kInflating, kInflated, kScanning, kReady } state = State::kInflating;
    std::exception_ptr failure;
  };

  /// `head` is text that was taken from `stream` already.
  Pipeline(PartSlice stream, std::string head, ListMarkup markup, Worker& worker);
  /// For text that can be cut only by scanning it. `produce` makes each block whole, on either thread.
  Pipeline(PartSlice stream, std::function<void(Block&)> produce, Worker& worker)
      : Pipeline(stream, "", {}, worker) {
    produce_ = std::move(produce);
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// The next block, valid until the next call. Do not call it after the last block or an exception.
  Block& next();
  /// Blocks that are not yet inflated will have no batch.
  void stop_scanning();

 private:
  friend class Worker;
  static constexpr std::size_t kDepth = 8;

  [[nodiscard]] std::size_t lead() const { return queue_.size(); }
  [[nodiscard]] bool can_inflate() const { return !is_inflating_ && !is_exhausted_ && !spare_.empty(); }
  void inflate_block(Worker::Lock& lock);
  bool scan_block(Worker::Lock& lock);

  void fill(Block& block);
  [[nodiscard]] std::size_t find_cut(std::string_view text) const;

  Worker& worker_;
  const ListMarkup markup_;
  std::vector<Block> blocks_{kDepth};

  // Guarded by the worker's mutex.
  std::vector<Block*> spare_;
  std::vector<Block*> queue_;
  std::size_t blocks_taken_ = 0;
  bool is_inflating_ = false;
  bool is_exhausted_ = false;
  bool scans_ = !markup_.item_start.empty();

  // Used only by the thread that inflates.
  std::function<void(Block&)> produce_;
  PartSlice stream_;
  std::string carry_;
  std::size_t block_size_;
  bool is_past_list_;
};

}  // namespace xlsx
