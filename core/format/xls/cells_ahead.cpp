#include "core/format/xls/cells_ahead.h"

#include <exception>
#include <vector>

namespace xlsx {

struct CellsAhead::Stretches final : Batch {
  /// Its cells and formulas start where those of the one before end.
  struct End {
    std::uint32_t row;
    std::size_t cells;
    std::size_t formulas;
  };

  void clear() override {
    ends.assign(1, {});
    cells.clear();
    formulas.clear();
    text.clear();
  }
  const char* scan(std::string_view xml) override { return xml.data(); }

  /// The first stands for no row.
  std::vector<End> ends;
  std::vector<Cell> cells;
  std::vector<Formula> formulas;
  Arena text;
  /// What came after the last row.
  std::exception_ptr failure;
};

namespace {

/// Several blocks wait at a time, so each row may take only a share of the limit on memory.
Limits share_of(Limits limits) {
  limits.max_memory /= 16;
  return limits;
}

}  // namespace

bool CellsAhead::can_follow(CellRecords& so_far) {
  // With this much, the share refuses no real row.
  constexpr std::uint64_t kLeastMemory = 1 << 30;
  return so_far.stream().resources.limits().max_memory >= kLeastMemory && so_far.prepare_to_hand_over();
}

CellsAhead::CellsAhead(const CellRecords& so_far, Worker& worker)
    : hosts_resources_(so_far.stream().resources),
      resources_(share_of(hosts_resources_.limits())),
      stream_{so_far.stream().input,        resources_,
              so_far.stream().label,        so_far.stream().has_known_size,
              so_far.stream().version,      so_far.stream().encoding,
              so_far.stream().font_encoding},
      records_(so_far, stream_),
      bytes_(stream_of(stream_.input)),
      pipeline_(
          *bytes_, [this](Pipeline::Block& block) { produce(block); }, worker) {
  resources_.set_subject(stream_.label);
}

void CellsAhead::produce(Pipeline::Block& block) {
  constexpr std::size_t kFullSize = 96 << 10;
  if (!block.batch) block.batch = std::make_unique<Stretches>();
  auto& batch = static_cast<Stretches&>(*block.batch);
  batch.clear();
  block.is_last = true;
  try {
    for (std::size_t size = 0; size < kFullSize;) {
      if (!records_.read_stretch()) return;
      const Row row = records_.stretch();
      const bool has_own_bytes = records_.has_own_text() || !row.formulas.empty();
      size += has_own_bytes ? row.bytes() : row.cells.size_bytes();
      const auto added = batch.cells.insert(batch.cells.end(), row.cells.begin(), row.cells.end());
      for (auto cell = added; records_.has_own_text() && cell != batch.cells.end(); ++cell)
        cell->value = batch.text.keep(cell->value);
      for (const Formula& formula : row.formulas) batch.formulas.push_back(formula.kept_in(batch.text));
      batch.ends.push_back({row.number, batch.cells.size(), batch.formulas.size()});
    }
    block.is_last = false;
  } catch (...) {
    batch.failure = std::current_exception();
  }
}

bool CellsAhead::read_stretch(Row& row) {
  for (;;) {
    if (block_ != nullptr) {
      const auto& batch = static_cast<const Stretches&>(*block_->batch);
      if (next_ < batch.ends.size()) {
        const Stretches::End& start = batch.ends[next_ - 1];
        const Stretches::End& end = batch.ends[next_++];
        row.number = end.row;
        row.cells = std::span(batch.cells).subspan(start.cells, end.cells - start.cells);
        row.formulas = std::span(batch.formulas).subspan(start.formulas, end.formulas - start.formulas);
        return true;
      }
      if (batch.failure) std::rethrow_exception(batch.failure);
      if (block_->is_last) return false;
    }
    hosts_resources_.check_interrupt();
    block_ = &pipeline_.next();
    next_ = 1;
  }
}

}  // namespace xlsx
