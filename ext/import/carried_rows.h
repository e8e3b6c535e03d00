#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ext/import/import_column.h"
#include "ext/import/import_read.h"
#include "ext/import/lacking_beneath.h"
#include "ext/import/upsert_key.h"
#include "ext/rows/rejected_rows.h"

namespace xlsx {

/// A row that has been carried, and waits to be written.
struct WaitingRow {
  std::vector<OwnedValue> values;
  /// For the table of rejects; empty if there is none.
  std::vector<OwnedValue> cells;
  std::vector<bool> is_lacking;
  Place place;
  std::uint32_t first_column;
  bool has_claimed_keys = false;
};

/// The source's rows as the target is to get them.
class CarriedRows final : public RowStream {
 public:
  struct Target {
    std::vector<TargetColumn> columns;
    /// Empty unless this is an upsert.
    std::vector<KeyPart> key;
    bool is_new;
  };

  /// It reads the first row at once, so that a snapshot is taken before the target is emptied. `settings` are
  /// those of the call.
  CarriedRows(ImportRead& read, bool takes_snapshot, Target target, const Settings& settings,
              RejectedRows& rejected);

  bool next() override;
  /// Rejects the current row, which the target has refused in these words. Its keys are free again.
  void reject_for_constraint(const std::string& words);

  /// Takes the current row and all that follow it. They count against `memory`.
  std::vector<WaitingRow> hold_the_rest(Reservation& memory);
  /// Makes `row` the current one. Returns false if it has been rejected for its key instead.
  bool resume(WaitingRow& row);

  [[nodiscard]] std::uint64_t read() const { return read_ + rejected_.count_by_readers(); }
  [[nodiscard]] Place place() const { return held_ != nullptr ? held_->place : source_->place(std::nullopt); }
  /// Whether the current row's sheet lacks a column.
  [[nodiscard]] bool lacks(std::size_t column) const {
    if (held_ != nullptr) return held_->is_lacking[column];
    return beneath_ ? beneath_->lacks(column, source_->values()[column]) : source_->lacks(column);
  }
  /// Throws an Error if an update from the current row might overwrite a column that its sheet lacks.
  void check_update() const;
  [[nodiscard]] bool may_lack_columns() const { return may_lack_columns_; }
  [[nodiscard]] const Target& target() const { return target_; }
  Resources& resources() { return job_.resources; }

 private:
  enum class State : std::uint8_t { kHoldingFirstRow, kReading, kAtEnd };

  bool advance_source();
  Value carry(std::size_t column, const Value& value);
  [[nodiscard]] Place place(std::size_t column) const;
  /// The leftmost column of the sheet that the current row is read from; 0 outside a workbook.
  [[nodiscard]] std::uint32_t first_column() const;
  [[nodiscard]] bool is_in_key(std::size_t column) const;
  void check_blanks();
  bool claim(RepeatedKeys& keys);
  void free_keys();
  /// Returns whether the row stays. `refusal` is what the target said of it.
  bool settle(const std::string& refusal = {});
  /// Adds the reason for a blank that the target forbids.
  void explain_blank(std::size_t column, const Place& place, Findings& findings) const;
  /// Adds what the target would have had against a row that its reader rejects.
  void take_rejected(TableReader& reader, const std::string& reasons);

  const Definition& definition_;
  Target target_;
  Job& job_;
  RejectedRows& rejected_;
  std::vector<ImportColumn> columns_;
  /// The same, but they reject what does not fit, and so only give reasons.
  std::vector<ImportColumn> examiners_;
  /// The NOT NULL columns that a sheet may lack in an upsert, with the policies for their blank cells.
  std::vector<std::pair<std::size_t, Policy>> lifted_;
  bool may_lack_columns_ = false;
  /// For an upsert from a view. It outlives source_, whose readers tell it of their sheets.
  std::optional<LackingBeneath> beneath_;
  /// Those of the upsert, and those of an xlsx table, which its reader no longer knows once rows are held.
  std::optional<RepeatedKeys> keys_;
  std::optional<RepeatedKeys> held_keys_;
  Policy key_policy_;
  Findings findings_;
  std::unique_ptr<SourceRows> source_;
  WaitingRow* held_ = nullptr;
  /// Whether the last keys that were claimed are the current row's.
  bool has_last_claim_ = false;
  bool is_holding_ = false;
  State state_ = State::kAtEnd;
  std::uint64_t read_ = 0;
};

}  // namespace xlsx
