#include "core/workbook/worker.h"

#include <system_error>

#include "core/workbook/pipeline.h"

namespace xlsx {

Worker::~Worker() {
  if (!thread_.joinable()) return;
  {
    const Lock lock(mutex_);
    is_stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::adopt(Pipeline& pipeline) {
  if (is_allowed_ && !thread_.joinable()) {
    try {
      thread_ = std::thread([this] { run(); });
    } catch (const std::system_error&) {
      is_allowed_ = false;  // The calling thread does all the work then.
    }
  }
  if (is_allowed_) pipelines_.push_back(&pipeline);
}

bool Worker::inflate_any(Lock& lock) {
  Pipeline* neediest = nullptr;
  for (Pipeline* pipeline : pipelines_) {
    if (pipeline->can_inflate() && (neediest == nullptr || pipeline->lead() < neediest->lead()))
      neediest = pipeline;
  }
  if (neediest != nullptr) neediest->inflate_block(lock);
  return neediest != nullptr;
}

bool Worker::scan_any(Lock& lock) {
  for (Pipeline* pipeline : pipelines_) {
    if (pipeline->scan_block(lock)) return true;
  }
  return false;
}

void Worker::run() {
  Lock lock(mutex_);
  while (!is_stopping_) {
    // Inflating comes first, because it is the one job that two threads can't share.
    if (!inflate_any(lock) && !scan_any(lock)) changed_.wait(lock);
  }
}

}  // namespace xlsx
