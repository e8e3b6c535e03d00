#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/format/xls/globals.h"

namespace xlsx {

/// A formula that is stored once for many cells.
struct FormulaGroup {
  enum class Is : std::uint8_t { kShared, kArray, kDataTable };

  Is is = Is::kShared;
  Area area;
  std::string tokens;
  std::string extra;
};

/// What must be known of a sheet before its first row is given, since records may come in any order. It takes
/// a quick pass that decodes no cell, and which finds a sheet that is cut short.
class SheetSurvey {
 public:
  using Groups = std::map<Address, FormulaGroup>;

  /// It is quick for cells that come in order.
  class GroupFinder {
   public:
    explicit GroupFinder(const SheetSurvey& survey) : groups_(survey.groups_), last_(groups_.end()) {}
    /// Null if no group starts at that cell.
    const FormulaGroup* find(Address anchor);

   private:
    const Groups& groups_;
    Groups::const_iterator last_;
  };

  SheetSurvey(const RecordStream& stream, const Globals& globals, const SheetEntry& sheet);

  /// A reader that stands on the sheet's BOF record.
  [[nodiscard]] RecordReader open() const;
  /// Moves such a reader to the sheet's next record. False at its end.
  bool advance(RecordReader& reader) const { return reader.next_of_sheet(end_); }

  [[nodiscard]] const SheetEntry& sheet() const { return sheet_; }
  /// Of its records, in bytes.
  [[nodiscard]] std::uint64_t size() const { return end_ - std::min(end_, sheet_.start.value_or(end_)); }
  [[nodiscard]] bool are_rows_in_order() const { return are_rows_in_order_; }
  [[nodiscard]] bool has_links() const { return has_links_; }
  /// From the top down, each once.
  [[nodiscard]] const std::vector<std::uint32_t>& hidden_rows() const { return hidden_rows_; }
  [[nodiscard]] const std::vector<std::pair<std::uint32_t, std::uint32_t>>& hidden_columns() const {
    return hidden_columns_;
  }
  [[nodiscard]] std::uint8_t outline_level(std::uint32_t row) const {
    return row < outline_levels_.size() ? outline_levels_[row] : 0;
  }
  [[nodiscard]] std::uint32_t frozen_rows() const { return frozen_rows_; }
  [[nodiscard]] bool has_summaries_above() const { return has_summaries_above_; }
  [[nodiscard]] const FormulaContext& formula_context() const {
    return own_context_ ? *own_context_ : globals_.formula_context();
  }
  /// Null if the sheet has a context of its own, which its rows may outlive.
  [[nodiscard]] const DeferredFormulas* deferred_formulas() const {
    return own_context_ ? nullptr : &globals_.deferred_formulas();
  }

 private:
  void read_record(RecordReader& reader);
  void read_row(const RecordReader& reader);
  void read_view_record(const RecordReader& reader);
  void hide_columns(std::uint32_t first, std::uint32_t last);
  void read_group(RecordReader& reader, FormulaGroup::Is is);
  FormulaContext& own_context();

  const RecordStream& stream_;
  const Globals& globals_;
  const SheetEntry& sheet_;
  std::uint64_t end_ = 0;
  bool are_rows_in_order_ = true;
  bool has_links_ = false;
  bool has_summaries_above_ = false;
  /// How many rows lie above the last window, if its panes are frozen.
  std::optional<std::uint32_t> rows_above_frozen_;
  std::uint32_t frozen_rows_ = 0;
  /// By the row's number, up to the last row that is in a group.
  std::vector<std::uint8_t> outline_levels_;
  /// The last row that the sheet says it has.
  std::optional<std::uint32_t> stated_rows_;
  Address last_formula_;
  std::vector<std::uint32_t> hidden_rows_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> hidden_columns_;
  Groups groups_;
  /// Before BIFF 8 each sheet numbers the books that it refers to.
  std::optional<FormulaContext> own_context_;
  Reservation memory_;
};

}  // namespace xlsx
