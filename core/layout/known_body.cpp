#include "core/layout/known_body.h"

#include <algorithm>
#include <any>
#include <utility>

#include "core/base/progress.h"
#include "core/source/kept_sheet.h"

namespace xlsx {

KnownBody::KnownBody(BodyPremises premises) : premises_(std::move(premises)), bytes_(sizeof *this) {
  for (const HeaderName& name : premises_.header.names) bytes_ += 2 * (sizeof name + name.name.size());
}

bool KnownBody::grow_by(std::size_t bytes) {
  constexpr std::size_t kMostBytes = 2 << 20;
  return (bytes_ += bytes) <= kMostBytes;
}

bool KnownBody::begin_run(std::uint32_t first) {
  runs_.push_back({first, 0, notes_.size()});
  return grow_by(2 * sizeof(Run));
}

bool KnownBody::add(const Note& note) {
  if (!grow_by(note.bytes())) return false;
  notes_.push_back(note);
  next_number_ = 0;
  return true;
}

std::shared_ptr<const KnownBody> KnownBody::find_like(CachedFile& cached, const Sheet& sheet) const {
  for (const SheetCache::Memo& memo : cached.memos(sheet.position)) {
    auto body = std::any_cast<std::shared_ptr<const KnownBody>>(memo.content);
    if (body->premises_ == premises_) return body;
  }
  return nullptr;
}

void KnownBody::keep(Workbook& workbook, const Sheet& sheet) && {
  CachedFile& cached = *workbook.file().cached;
  if (find_like(cached, sheet)) return;
  const auto body = std::make_shared<const KnownBody>(std::move(*this));
  cached.keep_memo(sheet.position, {body, body->bytes_});
}

std::unique_ptr<KnownBody::Replay> KnownBody::find_replay(Workbook& workbook, const Sheet& sheet,
                                                          std::uint32_t last_read, Reporter& reporter) const {
  CachedFile& cached = *workbook.file().cached;
  std::shared_ptr<const KeptSheet> kept = cached.find(sheet.position);
  std::shared_ptr<const KnownBody> body = find_like(cached, sheet);
  if (!kept || !body) return nullptr;
  return std::make_unique<Replay>(std::move(body), std::move(kept), workbook, last_read, reporter);
}

KnownBody::Replay::Replay(std::shared_ptr<const KnownBody> body, std::shared_ptr<const KeptSheet> kept,
                          Workbook& workbook, std::uint32_t last_read, Reporter& reporter)
    : body_(std::move(body)),
      kept_(std::move(kept)),
      resources_(workbook.resources()),
      reporter_(reporter),
      area_(body_->premises_.area),
      last_read_(last_read),
      block_(kept_->rows.blocks.data()),
      reader_(workbook.formula_speller()) {
  if (const BodyPremises& premises = body_->premises_; premises.is_bounded_by_table && premises.table) {
    area_.left = std::max(area_.left, premises.table->area.left);
    area_.right = std::min(area_.right, premises.table->area.right);
  }
}

void KnownBody::Replay::log_notes_before(std::size_t end) {
  while (next_note_ < end) Note(body_->notes_[next_note_++]).give_to(reporter_);
}

bool KnownBody::Replay::next_stretch() {
  index_ = end_;
  if (rest_of_run_ == 0) {
    if (next_run_ == body_->runs_.size()) {
      log_notes_before(body_->notes_.size());
      return false;
    }
    const Run& run = body_->runs_[next_run_++];
    log_notes_before(run.notes);
    number_ = run.first;
    rest_of_run_ = run.count;
  }
  const CellBlock* const before = block_;
  for (; block_->last_number() < number_; ++block_) index_ = 0;
  while (block_->number_of(index_) < number_) ++index_;
  const std::size_t count = std::min(rest_of_run_, block_->row_count() - index_);
  rest_of_run_ -= count;
  end_ = index_ + count;

  if (Progress* progress = resources_.progress()) {
    const std::size_t counted = last_read_ < number_ ? 0 : last_read_ - number_ + 1;
    progress->add_rows(count - std::min(count, counted));
    progress->set_share_replayed(static_cast<double>(number_) / kept_->rows.blocks.back().last_number());
  }
  if (block_ == before) return true;
  if (prefetches_ && block_ != &kept_->rows.blocks.back()) prefetcher_ = {block_[1], block_->row_count()};
  resources_.check_interrupt();
  return true;
}

const Row& KnownBody::Replay::row() {
  if (row_.number != number_) row_ = reader_.row(*block_, index_).clipped(area_.left, area_.right);
  return row_;
}

}  // namespace xlsx
