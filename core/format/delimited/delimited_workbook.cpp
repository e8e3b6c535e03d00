#include "core/format/delimited/delimited_workbook.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/format/delimited/dialect.h"
#include "core/format/delimited/record_scanner.h"
#include "core/xml/scanner.h"

namespace xlsx::delimited {
namespace {

/// Cuts the text into blocks of whole records. Only scanning shows where one ends, so it does both.
class BlockMaker {
 public:
  BlockMaker(TextStream& text, Dialect dialect, std::uint64_t max_memory)
      : text_(text), dialect_(std::move(dialect)), max_memory_(max_memory) {}

  void make(Pipeline::Block& block) {
    if (block.capacity > kLargestKept) drop_memory(block);
    if (!block.batch) {
      block.batch = std::make_unique<RecordScanner>(
          dialect_, [this, &block](const char* place, const std::string& why) { refuse(block, place, why); });
    }
    auto& scanner = static_cast<RecordScanner&>(*block.batch);
    std::size_t wanted = carry_.size() + block_size_;
    block.size = 0;
    grow(block, wanted);
    block.size = carry_.copy(block.bytes.get(), carry_.size());
    for (;; grow(block, wanted)) {
      block.size += text_.read(block.bytes.get() + block.size, wanted - block.size);
      std::memset(block.bytes.get() + block.size, '\n', kScanPadding);
      block.is_last = text_.at_end();
      scanner.clear();
      if (block.is_last) scanner.expect_end();
      block.scanned_size = static_cast<std::size_t>(scanner.scan(block.text()) - block.bytes.get());
      if (block.is_last || block.scanned_size > 0) break;
      wanted = size_for_long_record(block);
    }
    carry_ = block.text().substr(block.scanned_size);
    block_size_ = std::min(2 * block_size_, kFullSize);
  }

 private:
  /// Blocks start small, so that the first rows come soon.
  static constexpr std::size_t kFirstSize = 16 << 10;
  static constexpr std::size_t kFullSize = 128 << 10;
  static constexpr std::size_t kLargestKept = 1 << 20;

  static void drop_memory(Pipeline::Block& block) {
    block.bytes.reset();
    block.batch.reset();
    block.capacity = 0;
  }

  static void grow(Pipeline::Block& block, std::size_t capacity) {
    if (capacity <= block.capacity) return;
    capacity += capacity / 16;
    Bytes larger = allocate_bytes(capacity + kScanPadding);
    block.text().copy(larger.get(), block.size);
    block.bytes = std::move(larger);
    block.capacity = capacity;
  }

  /// The reader makes copies of a row, and other blocks may be as large, so one gets a part of `max_memory`.
  [[nodiscard]] std::size_t size_for_long_record(const Pipeline::Block& block) const {
    const std::uint64_t most = std::max<std::uint64_t>(max_memory_ / 4, 2 * kFullSize);
    if (block.size >= most) {
      refuse(
          block, block.bytes.get(),
          fmt::format(
              "the record is too long for max_memory ({} bytes); look for a quote that is never closed, or "
              "raise `max_memory`",
              max_memory_));
    }
    return std::min<std::uint64_t>(2 * block.size, most);
  }

  [[noreturn]] void refuse(const Pipeline::Block& block, const char* place, const std::string& why) const {
    fail("{}: in line {}, {}", text_.subject(), text_.line_of({place, block.bytes.get() + block.size}), why);
  }

  TextStream& text_;
  Dialect dialect_;
  std::uint64_t max_memory_;
  /// The start of a record that the last block cut short.
  std::string carry_;
  std::size_t block_size_ = kFirstSize;
};

class RecordRows final : public RowSource {
 public:
  RecordRows(std::unique_ptr<TextStream> text, Dialect dialect, Worker& worker, Resources& resources)
      : RowSource(resources, {}),
        resources_(resources),
        text_(std::move(text)),
        maker_(*text_, std::move(dialect), resources.limits().max_memory),
        pipeline_(
            *text_, [this](Pipeline::Block& block) { maker_.make(block); }, worker) {}

  const Row* next() override {
    while (next_ == end_) {
      if (!next_block()) return nullptr;
    }
    row_.number = records_before_ + next_->number;
    row_.cells = {row_.cells.data() + row_.cells.size(), scanner_->cells() + next_->end_of_cells};
    ++next_;
    return &row_;
  }

  void skip_rest() override {
    while (next_block()) {
    }
    next_ = end_;
  }

 private:
  bool next_block() {
    if (failure_) std::rethrow_exception(failure_);
    if (is_last_) return false;
    resources_.check_interrupt();
    records_before_ = records_so_far_;
    next_ = end_;
    try {
      const Pipeline::Block& block = pipeline_.next();
      is_last_ = block.is_last;
      scanner_ = static_cast<const RecordScanner*>(block.batch.get());
      if (scanner_->record_count() > kLastTextRow - records_before_)
        fail("{}: the text has more than {}, which is the limit", text_->subject(),
             counted(kLastTextRow, "record"));
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
    records_so_far_ += scanner_->record_count();
    next_ = scanner_->records().data();
    end_ = next_ + scanner_->records().size();
    row_.cells = {scanner_->cells(), std::size_t{0}};
    return true;
  }

  Resources& resources_;
  std::unique_ptr<TextStream> text_;
  BlockMaker maker_;
  Pipeline pipeline_;
  const RecordScanner* scanner_ = nullptr;
  const RecordScanner::Record* next_ = nullptr;
  const RecordScanner::Record* end_ = nullptr;
  std::uint32_t records_before_ = 0;
  std::uint32_t records_so_far_ = 0;
  bool is_last_ = false;
  std::exception_ptr failure_;
  Row row_;
};

}  // namespace

DelimitedWorkbook::DelimitedWorkbook(WorkbookFile file, TextFile text, Resources& resources)
    : Workbook(std::move(file), resources),
      text_(std::move(text)),
      styles_(resources),
      worker_(resources.limits().allows_worker()) {
  const ReadingOptions& options = this->file().options;
  const SeparatorLine line = find_separator_line(text_.head());
  text_.skip(line.size);
  delimiter_.used = options.delimiter.empty() ? line.delimiter : options.delimiter;
  if (delimiter_.used.empty()) delimiter_ = find_delimiter(text_.head(), text_.is_head_all(), options.quote);
  if (!options.quote.empty() && delimiter_.used == options.quote)
    fail("{}: the delimiter and the quote are both {}; set another quote, or `quote=''`", label(),
         quote_text(options.quote));
  add_sheet("Sheet1", SheetKind::kWorksheet, Visibility::kVisible);
}

std::unique_ptr<RowSource> DelimitedWorkbook::open_stored_rows(const Sheet& /*sheet*/,
                                                               SheetOutline::Wanted /*wanted*/) {
  return std::make_unique<RecordRows>(
      text_.open(), Dialect{delimiter_.used, file().options.quote, resources().limits().max_text}, worker_,
      resources());
}

}  // namespace xlsx::delimited
