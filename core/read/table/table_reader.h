#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/read/cells/row_stream.h"
#include "core/read/cells/single_cell.h"
#include "core/read/table/binding.h"
#include "core/read/table/details.h"
#include "core/read/table/fill_down.h"
#include "core/read/table/key_set.h"
#include "core/read/table/plain_columns.h"
#include "core/read/table/sheet_sequence.h"

namespace xlsx {

/// One read of a table: its sheets as a stream of rows that are converted and judged.
class TableReader final : public RowStream {
 public:
  /// The positions of the values. The definition's columns follow.
  enum Position : std::uint8_t { kFile, kSheet, kRow, kFirstColumn };

  /// Is told of each row that a policy rejects, while it is the reader's current row.
  using OnRejected = std::function<void(TableReader& reader, const std::string& reasons)>;

  /// Is told of each sheet, once its columns are found.
  using OnSheet = std::function<void(const TableReader& reader)>;

  struct Request {
    std::shared_ptr<const Definition> definition;
    Scope scope;
    /// The settings below the table's.
    Settings connection;
    UsedColumns used{};
    /// Rows of a higher number are not wanted.
    std::uint32_t last_row = kLastTextRow;
    OnRejected on_rejected{};
    OnSheet on_sheet{};
  };

  TableReader(Request request, WorkbookPool& workbooks, Reporter& reporter);
  ~TableReader() override;

  bool next() override;

  [[nodiscard]] std::uint64_t rejected_rows() const { return rejected_rows_; }
  /// Where the current row is, and the cell of one of the definition's columns in it.
  [[nodiscard]] Place place() const;
  [[nodiscard]] Place place(std::size_t column) const;
  [[nodiscard]] const Definition& definition() const { return *definition_; }
  /// What each of the definition's columns has read in the current row, as a column of type ANY would give
  /// it.
  std::vector<OwnedValue> cells_as_any();
  /// Whether the current sheet lacks one of the definition's columns.
  [[nodiscard]] bool lacks(std::size_t column) const { return bound_->is_missing[column]; }
  [[nodiscard]] bool uses(std::size_t column) const { return used_.has(kFirstColumn + column); }
  /// Leaves the key of the row that next() has just given to a later row.
  void free_key() { keys_.undo_add(); }

 private:
  /// A column that reads values, as the loop over a row's cells needs it.
  struct Slot {
    std::uint32_t sheet_column;
    std::uint32_t index;
    Policy::Shortcuts shortcuts;
    /// 1 if the next slot reads a later cell, and 0 if it reads the same.
    std::uint32_t step = 1;
  };
  /// A column that reads something other than a cell's value, or a NOT NULL column that the sheet lacks.
  struct DetailColumn {
    std::size_t index;
    /// The constant, or the current row's detail.
    OwnedValue input;
    bool takes_trimmed_text;
  };
  /// A column with `fill_down`.
  struct FilledSlot {
    Slot slot;
    FillDown cells;
  };

  bool next_row();
  /// Each is false at the end of the rows that are wanted of the sheet.
  bool next_of_table();
  bool next_of_replay();
  bool next_form();
  bool begin_sheet();
  void plan_replay();
  void finish_sheet();
  void plan_column(std::size_t index);
  [[nodiscard]] bool is_idle(std::size_t index) const;
  [[nodiscard]] bool wants_more() const {
    return values_[kRow].integer < last_row_ || last_row_ == kLastTextRow;
  }
  void move_to(std::uint32_t row);
  bool take(const Row& row);
  /// Judges the columns whose values do not come from an unpivoted cell.
  void take_shared(const Row& row);
  /// Returns whether some cell went unread.
  bool take_values(const Row& row);
  Value judge_cell(const Slot& slot, const Row& row, const Cell* cell);
  Value judge_detail(std::size_t index, const Value& detail);
  void take_details(const Row& row);
  /// Returns whether the row stays.
  bool settle_row();
  void claim_key();

  /// Starts to unpivot a row. Returns whether one of its cells has become the current row.
  bool take_cells(const Row& row);
  bool makes_a_row(const Cell& cell);
  const Cell& take_waiting_cell();
  void judge_unpivoted(const Cell& cell);
  bool next_cell();
  Value label_for(std::size_t index);

  /// Logs the findings. Returns whether the row stays.
  bool settle_findings();
  void note_rejected();
  Cell cell_read_by(std::size_t index);

  std::shared_ptr<const Definition> definition_;
  Settings inherited_;
  UsedColumns used_;
  std::uint32_t last_row_;
  Reporter& reporter_;
  OnRejected on_rejected_;
  OnSheet on_sheet_;
  bool has_failed_ = false;
  /// Why the last row was rejected, if somebody is told of it.
  std::string reasons_;
  /// An error from `on_rejected_` says nothing of the source.
  bool is_telling_of_rejection_ = false;
  std::optional<Policy> any_policy_;
  std::vector<Policy> policies_;
  std::vector<std::size_t> key_columns_;
  std::vector<Value> key_;
  KeySet keys_;
  SheetSequence sheets_;
  ColumnBinder binder_;
  Findings findings_;
  std::uint64_t rejected_rows_ = 0;
  /// For each column, the text of a number that is shown padded.
  std::vector<std::string> padded_;
  /// The columns that read `unpivot(...)`, and the first of them that reads the cell itself.
  std::vector<std::size_t> unpivoted_columns_;
  std::size_t value_column_ = 0;

  // The members below belong to the current sheet.
  SheetTable* table_ = nullptr;
  std::int64_t first_rowid_ = 0;
  std::optional<BoundSheet> bound_;
  std::vector<Slot> slots_;
  std::vector<DetailColumn> detail_columns_;
  std::vector<FilledSlot> filled_slots_;
  std::optional<ExtraColumns> extras_;
  std::optional<LongRecords> long_records_;
  std::optional<ResultChecker> results_;
  /// Both are set if the rows come straight from the cache.
  std::unique_ptr<KnownBody::Replay> replay_;
  std::optional<PlainColumns> plain_;
  /// Null in a form, and where the row was taken without being made.
  const Row* row_ = nullptr;
  /// The sheet column of the unpivoted cell that is the current row.
  std::uint32_t unpivoted_column_ = 0;
  /// The labels that were read, by the table's column and the sheet's.
  std::unordered_map<std::size_t, OwnedValue> labels_;
};

}  // namespace xlsx
