#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/layout/header/header.h"
#include "core/layout/rows/notes.h"
#include "core/source/cell_block.h"
#include "core/source/sheet_cache.h"

namespace xlsx {

/// All that the rules for the rows below a header depend on, besides the sheet's cells.
struct BodyPremises {
  Options options;
  Calculate calculate;
  bool trims;
  std::optional<bool> has_sections;
  bool is_one_of_many;
  std::size_t values_to_fill;
  Area area;
  std::optional<ExcelTable> table;
  bool is_bounded_by_table;
  std::uint32_t totals_row;
  Header header;
  std::vector<std::uint32_t> header_rows;
  std::uint32_t main_header_row;
  bool has_advised_other_header;
  std::uint32_t row_above;

  bool operator==(const BodyPremises&) const = default;
};

/// What those rules made of a sheet that is in the cache: which rows they gave, and what they logged between
/// them. A later read under the same premises need not ask them again.
class KnownBody {
 public:
  explicit KnownBody(BodyPremises premises);

  /// Each is false if the body is not worth keeping after all.
  [[nodiscard]] bool add(const Row& row) {
    if (row.cells.empty()) return false;
    if (row.number != next_number_ && !begin_run(row.number)) return false;
    ++runs_.back().count;
    next_number_ = row.number + 1;
    return true;
  }
  [[nodiscard]] bool add(const Note& note);

  /// Puts a body that was read to its end in the cache, beside its sheet, unless the cache has its like.
  void keep(Workbook& workbook, const Sheet& sheet) &&;

  /// Gives the same rows again from the cache, and logs the same notes at the same moments.
  class Replay {
   public:
    Replay(std::shared_ptr<const KnownBody> body, std::shared_ptr<const KeptSheet> kept, Workbook& workbook,
           std::uint32_t last_read, Reporter& reporter);

    /// For a caller that reads most of the columns.
    void prefetch_blocks() { prefetches_ = true; }
    /// Moves to the next row. False at the end.
    bool next() {
      prefetcher_.step();
      ++number_;
      return ++index_ < end_ || next_stretch();
    }
    [[nodiscard]] std::uint32_t number() const { return number_; }
    /// Where the row is stored. Only the columns of area() belong to it.
    [[nodiscard]] const CellBlock& block() const { return *block_; }
    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] const Area& area() const { return area_; }
    /// Valid until the next move.
    const Row& row();

   private:
    /// Moves to the next rows that adjoin each other in one block.
    bool next_stretch();
    void log_notes_before(std::size_t end);

    std::shared_ptr<const KnownBody> body_;
    std::shared_ptr<const KeptSheet> kept_;
    Resources& resources_;
    Reporter& reporter_;
    Area area_;
    std::uint32_t last_read_;

    std::size_t next_run_ = 0;
    std::size_t next_note_ = 0;
    /// How many rows of the current run lie beyond the current stretch.
    std::size_t rest_of_run_ = 0;
    const CellBlock* block_;
    std::size_t index_ = 0;
    std::size_t end_ = 0;
    std::uint32_t number_ = 0;
    CellBlock::Reader reader_;
    bool prefetches_ = false;
    CellBlock::Prefetcher prefetcher_;
    Row row_;
  };
  /// Null unless the cache has the sheet, and a body with the same premises. The rows down to `last_read`
  /// have been counted for the progress line.
  std::unique_ptr<Replay> find_replay(Workbook& workbook, const Sheet& sheet, std::uint32_t last_read,
                                      Reporter& reporter) const;

 private:
  /// Rows that follow each other without a gap or a note.
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
    /// How many notes come before it.
    std::size_t notes;
  };

  std::shared_ptr<const KnownBody> find_like(CachedFile& cached, const Sheet& sheet) const;
  bool begin_run(std::uint32_t first);
  bool grow_by(std::size_t bytes);

  BodyPremises premises_;
  std::vector<Run> runs_;
  std::vector<Note> notes_;
  /// The row that would add to the last run, or 0.
  std::uint32_t next_number_ = 0;
  std::size_t bytes_;
};

}  // namespace xlsx
