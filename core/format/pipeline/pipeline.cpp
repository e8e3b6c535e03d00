#include "core/format/pipeline/pipeline.h"

#include <algorithm>
#include <cstring>

#include "core/base/text.h"
#include "core/xml/scanner.h"

namespace xlsx {
namespace {

/// Blocks start small, so that the first rows come soon.
constexpr std::size_t kFirstBlockSize = 16 << 10;
constexpr std::size_t kFullBlockSize = 256 << 10;
/// A block grows to hold one long item up to this size. A longer one goes to expat.
constexpr std::size_t kLargestBlockSize = 4 << 20;
constexpr std::size_t kSizeWorthAThread = 1 << 20;
constexpr std::size_t kBlocksBeforeAThread = 2;

using BlockState = Pipeline::Block::State;

void make_room(Pipeline::Block& block, std::size_t capacity) {
  if (capacity <= block.capacity) return;
  Bytes larger = allocate_bytes(capacity + kScanPadding);
  if (block.size > 0) std::memcpy(larger.get(), block.bytes.get(), block.size);
  block.bytes = std::move(larger);
  block.capacity = capacity;
}

/// Runs `job` unlocked. An exception is kept in the block, and thrown when the reader reaches that block.
template <typename Job>
void run_unlocked(std::unique_lock<std::mutex>& lock, Pipeline::Block& block, Job job) {
  lock.unlock();
  try {
    job();
  } catch (...) {
    block.failure = std::current_exception();
  }
  lock.lock();
}

}  // namespace

Pipeline::Pipeline(PartSlice stream, std::string head, ListMarkup markup, Worker& worker)
    : worker_(worker),
      markup_(std::move(markup)),
      stream_(stream),
      carry_(std::move(head)),
      block_size_(kFirstBlockSize),
      is_past_list_(markup_.item_start.empty()) {
  queue_.reserve(kDepth);
  for (Block& block : blocks_) spare_.push_back(&block);
}

Pipeline::~Pipeline() {
  Worker::Lock lock(worker_.mutex_);
  std::erase(worker_.pipelines_, this);
  worker_.changed_.wait(lock, [&] {
    return !is_inflating_ && std::none_of(queue_.begin(), queue_.end(), [](const Block* block) {
      return block->state == BlockState::kScanning;
    });
  });
}

Pipeline::Block& Pipeline::next() {
  Worker::Lock lock(worker_.mutex_);
  if (blocks_taken_ > 0) {
    spare_.push_back(queue_.front());
    queue_.erase(queue_.begin());
  }
  if (blocks_taken_++ == kBlocksBeforeAThread && stream_.claimed_size() >= kSizeWorthAThread)
    worker_.adopt(*this);
  worker_.changed_.notify_all();

  while (queue_.empty() || queue_.front()->state != BlockState::kReady) {
    if (queue_.empty()) {
      inflate_block(lock);
    } else if (!scan_block(lock) && !worker_.scan_any(lock) && !worker_.inflate_any(lock)) {
      worker_.changed_.wait(lock);
    }
  }
  Block& block = *queue_.front();
  if (block.failure) std::rethrow_exception(block.failure);
  return block;
}

void Pipeline::stop_scanning() {
  const Worker::Lock lock(worker_.mutex_);
  scans_ = false;
}

void Pipeline::inflate_block(Worker::Lock& lock) {
  Block& block = *spare_.back();
  spare_.pop_back();
  queue_.push_back(&block);
  block.state = BlockState::kInflating;
  is_inflating_ = true;
  run_unlocked(lock, block, [&] { produce_ ? produce_(block) : fill(block); });
  is_inflating_ = false;
  is_exhausted_ = block.is_last || block.failure;
  block.state = block.failure || !scans_ ? BlockState::kReady : BlockState::kInflated;
  worker_.changed_.notify_all();
}

bool Pipeline::scan_block(Worker::Lock& lock) {
  const auto waiting = std::find_if(queue_.begin(), queue_.end(),
                                    [](const Block* block) { return block->state == BlockState::kInflated; });
  if (waiting == queue_.end()) return false;
  Block& block = **waiting;
  block.state = BlockState::kScanning;
  run_unlocked(lock, block, [&] {
    if (!block.batch) block.batch = markup_.make_batch();
    block.batch->clear();
    block.scanned_size = static_cast<std::size_t>(block.batch->scan(block.text()) - block.bytes.get());
  });
  block.state = BlockState::kReady;
  worker_.changed_.notify_all();
  return true;
}

void Pipeline::fill(Block& block) {
  block.size = 0;
  std::size_t wanted = std::max(block_size_, carry_.size() + kFirstBlockSize);
  make_room(block, wanted);
  block.size = carry_.copy(block.bytes.get(), carry_.size());
  std::size_t cut = 0;
  for (; cut == 0; wanted *= 2) {
    make_room(block, wanted);
    block.size += stream_.read(block.bytes.get() + block.size, wanted - block.size);
    if (!stream_.at_end() && !is_past_list_) {
      cut = find_cut(block.text());
      is_past_list_ = cut == 0 && block.text().find(markup_.list_end) != std::string_view::npos;
    }
    if (cut == 0 && (stream_.at_end() || is_past_list_ || wanted >= kLargestBlockSize)) {
      cut = block.size;
      break;
    }
  }
  carry_ = block.text().substr(cut);
  block.size = cut;
  block.is_last = stream_.at_end();
  std::memset(block.bytes.get() + cut, 0, kScanPadding);
  block_size_ = std::min(2 * block_size_, kFullBlockSize);
}

std::size_t Pipeline::find_cut(std::string_view text) const {
  const std::string& start = markup_.item_start;
  for (std::size_t at = text.size(); (at = find_before(text, start, at)) != std::string_view::npos;) {
    const std::size_t after = at + start.size();
    if (after < text.size() && (text[after] == '>' || text[after] == '/' || text[after] <= ' ')) return at;
  }
  return 0;
}

}  // namespace xlsx
