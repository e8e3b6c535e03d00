#include "core/source/cached_rows.h"

#include <span>
#include <utility>

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/source/kept_sheet.h"
#include "core/source/sheet_recorder.h"

namespace xlsx {
namespace {

class ReplayedRows final : public RowSource {
 public:
  ReplayedRows(std::shared_ptr<const KeptSheet> kept, Resources& resources, const FormulaSpeller* speller)
      : RowSource(resources, {}),
        kept_(std::move(kept)),
        rest_(kept_->rows.blocks),
        reader_(speller),
        resources_(resources) {
    outline()->set_basics(kept_->outline);
  }

  const Row* next() override {
    if (!rest_.empty() && index_ == rest_.front().row_count()) leave_block();
    prefetcher_.step();
    return rest_.empty() ? nullptr : &reader_.row(rest_.front(), index_++);
  }
  void skip_rest() override { rest_ = {}; }
  [[nodiscard]] bool lacks_styles() const override { return kept_->lacks_styles; }
  [[nodiscard]] bool is_as_cached() const override { return true; }

 private:
  void leave_block() {
    const double share = static_cast<double>(rest_.front().last_number()) / rest_.back().last_number();
    rest_ = rest_.subspan(1);
    index_ = 0;
    if (rest_.empty()) return;
    if (rest_.size() > 1) prefetcher_ = {rest_[1], rest_[0].row_count()};
    if (Progress* progress = resources_.progress()) progress->set_share_replayed(share);
    resources_.check_interrupt();
  }

  std::shared_ptr<const KeptSheet> kept_;
  /// The current block, and those after it.
  std::span<const CellBlock> rest_;
  std::size_t index_ = 0;
  CellBlock::Reader reader_;
  CellBlock::Prefetcher prefetcher_;
  Resources& resources_;
};

/// Passes a format's rows on, and tells the cache of them.
class RecordedRows final : public RowSource {
 public:
  RecordedRows(CachedFile& file, std::uint32_t sheet, std::unique_ptr<RowSource> stored, OpenRows reopen)
      : RowSource(stored->outline()),
        file_(file),
        sheet_(sheet),
        stored_(std::move(stored)),
        reopen_(std::move(reopen)),
        recorder_(file, sheet) {}

  const Row* next() override {
    try {
      const Row* row = stored_->next();
      if (row == nullptr) {
        finish();
      } else if (recorder_.is_packing()) {
        recorder_.add(*row);
      }
      return row;
    } catch (...) {
      recorder_.stop();
      throw;
    }
  }

  void skip_rest() override {
    try {
      while (recorder_.is_packing()) next();
    } catch (const Error&) {
      // Rows that are skipped are checked less closely than rows that are given. Keeping them must not turn
      // a read that would have passed into an error.
      stored_ = reopen_();
    }
    stored_->skip_rest();
    outline()->set_basics(stored_->outline()->basics());
    finish();
  }

  [[nodiscard]] bool lacks_styles() const override { return stored_->lacks_styles(); }
  [[nodiscard]] bool is_as_cached() const override { return recorder_.is_packing() || is_kept_; }

 private:
  void finish() {
    file_.note_read(sheet_);
    recorder_.end(*this);
    is_kept_ = recorder_.keep() || is_kept_;
  }

  CachedFile& file_;
  std::uint32_t sheet_;
  std::unique_ptr<RowSource> stored_;
  OpenRows reopen_;
  SheetRecorder recorder_;
  bool is_kept_ = false;
};

}  // namespace

std::unique_ptr<RowSource> replay_rows(std::shared_ptr<const KeptSheet> kept, Resources& resources,
                                       const FormulaSpeller* speller) {
  return std::make_unique<ReplayedRows>(std::move(kept), resources, speller);
}

std::unique_ptr<RowSource> open_cached_rows(CachedFile& file, std::uint32_t sheet, Resources& resources,
                                            OpenRows open_stored, const FormulaSpeller* speller) {
  if (auto kept = file.find(sheet)) return replay_rows(std::move(kept), resources, speller);
  std::unique_ptr<RowSource> stored = open_stored();
  return std::make_unique<RecordedRows>(file, sheet, std::move(stored), std::move(open_stored));
}

}  // namespace xlsx
