#include "core/source/cached_rows.h"

#include <utility>

#include "core/base/error.h"
#include "core/base/progress.h"

namespace xlsx {
namespace {

class ReplayedRows final : public RowSource {
 public:
  ReplayedRows(std::shared_ptr<const KeptSheet> kept, Resources& resources, const FormulaSpeller* speller)
      : RowSource(resources, {}),
        kept_(std::move(kept)),
        reader_(kept_->rows, speller),
        resources_(resources) {
    outline()->set_basics(kept_->outline);
  }

  const Row* next() override {
    constexpr std::size_t kCellsBetweenChecks = 1 << 15;
    if (cells_since_check_ > kCellsBetweenChecks) {
      cells_since_check_ = 0;
      if (Progress* progress = resources_.progress())
        progress->set_share_replayed(static_cast<double>(last_given_) / kept_->rows.last_number());
      resources_.check_interrupt();
    }
    const Row* row = is_skipped_ ? nullptr : reader_.next();
    if (row == nullptr) return nullptr;
    cells_since_check_ += row->cells.size() + 1;
    last_given_ = row->number;
    return row;
  }
  void skip_rest() override { is_skipped_ = true; }
  [[nodiscard]] bool lacks_styles() const override { return kept_->lacks_styles; }

 private:
  std::shared_ptr<const KeptSheet> kept_;
  PackedRows::Reader reader_;
  Resources& resources_;
  std::size_t cells_since_check_ = 0;
  std::uint32_t last_given_ = 0;
  bool is_skipped_ = false;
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
        copy_(file.should_keep(sheet) ? std::make_shared<KeptSheet>() : nullptr) {}
  RecordedRows(const RecordedRows&) = delete;
  RecordedRows& operator=(const RecordedRows&) = delete;
  ~RecordedRows() override { abandon(); }

  const Row* next() override {
    try {
      const Row* row = stored_->next();
      if (row == nullptr) {
        finish();
      } else if (copy_) {
        record(*row);
      }
      return row;
    } catch (...) {
      abandon();
      throw;
    }
  }

  void skip_rest() override {
    try {
      while (copy_) next();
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

 private:
  void record(const Row& row) {
    if (const std::size_t growth = copy_->rows.growth_for(row); growth != 0) {
      if (!file_.claim(sheet_, growth, claimed_ + growth)) return abandon();
      claimed_ += growth;
      copy_->rows.grow(growth);
    }
    copy_->rows.add(row);
  }

  void finish() {
    file_.note_read(sheet_);
    if (!copy_) return;
    copy_->outline = outline()->basics();
    copy_->lacks_styles = stored_->lacks_styles();
    file_.keep(sheet_, copy_);
    copy_.reset();
    claimed_ = 0;
  }

  void abandon() noexcept {
    file_.release(std::exchange(claimed_, 0));
    copy_.reset();
  }

  CachedFile& file_;
  std::uint32_t sheet_;
  std::unique_ptr<RowSource> stored_;
  OpenRows reopen_;
  /// Null unless the rows are being kept.
  std::shared_ptr<KeptSheet> copy_;
  std::uint64_t claimed_ = 0;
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
