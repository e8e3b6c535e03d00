#include "core/write/edit/draft.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/container/input.h"

namespace xlsx {
namespace {

/// A scratch that counts its bytes.
class MeasuredScratch final : public Output {
 public:
  explicit MeasuredScratch(const Output& beside) : bytes_(beside.make_scratch()) {}

  void write(std::uint64_t offset, std::string_view bytes) override {
    bytes_->write(offset, bytes);
    size_ = std::max<std::uint64_t>(size_, offset + bytes.size());
  }
  void read(std::uint64_t offset, char* out, std::size_t count) override { bytes_->read(offset, out, count); }
  [[nodiscard]] std::unique_ptr<Output> make_scratch() const override { return bytes_->make_scratch(); }
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  std::unique_ptr<Output> bytes_;
  std::uint64_t size_ = 0;
};

class ScratchInput final : public Input {
 public:
  ScratchInput(std::shared_ptr<const Input> named_after, std::unique_ptr<MeasuredScratch> scratch)
      : Input(std::move(named_after), scratch->size()), scratch_(std::move(scratch)) {}

 private:
  std::size_t read_within(std::uint64_t offset, char* out, std::size_t count,
                          std::error_code& error) const noexcept override {
    try {
      const std::lock_guard lock(mutex_);
      scratch_->read(offset, out, count);
      return count;
    } catch (const std::bad_alloc&) {
      error = std::make_error_code(std::errc::not_enough_memory);
    } catch (const std::exception&) {
      error = std::make_error_code(std::errc::io_error);
    }
    return 0;
  }

  std::unique_ptr<MeasuredScratch> scratch_;
  mutable std::mutex mutex_;
};

}  // namespace

Draft::Draft(OriginalWorkbook original, Output& output, std::optional<std::string> path, Reporter& reporter,
             Resources& resources)
    : output_(output),
      path_(std::move(path)),
      reporter_(reporter),
      resources_(resources),
      first_input_(original.input),
      original_(std::move(original)) {
  open();
}

void Draft::open() {
  package_.emplace(original_.package.get(), output_, resources_);
  book_.emplace(*package_, original_.workbook.get(), reporter_, path_);
}

void Draft::begin_step() {
  if (!first_input_)
    first_input_ =
        std::make_shared<const Input>(Source{"", std::make_shared<const std::string>()}, resources_.limits());
  auto scratch = std::make_unique<MeasuredScratch>(output_);
  book_->finish(*scratch);
  book_.reset();
  package_.reset();
  original_ = {};
  original_ =
      open_original(std::make_shared<const ScratchInput>(first_input_, std::move(scratch)), resources_);
  open();
}

}  // namespace xlsx
