#pragma once

#include "core/model/workbook.h"
#include "core/source/calculated_rows.h"
#include "core/source/sheet_cache.h"

namespace xlsx {

/// A format's workbook as a read uses it. open_stored_rows() gives whole sheets, from memory where it can.
/// open_rows() adds the results of formulas, the preview's cut and the count for the progress line.
class PooledWorkbook final : public Workbook {
 public:
  explicit PooledWorkbook(std::unique_ptr<Workbook> stored)
      : Workbook(stored.get()), stored_(std::move(stored)) {}

  /// Gives these sheets from memory, in place of any before, unless they are of another version of the file.
  void adopt(FetchedSheets fetched);
  /// From now on, a sheet seems to end after so many rows that hold something, and nothing is verified.
  void read_only_tops(std::uint32_t rows) { top_rows_ = rows; }
  /// The last row that was given, if a read has come to such an end and the sheet goes on.
  std::optional<std::uint32_t> row_before_cut(const Sheet& sheet) {
    return rows_before_cuts_[sheet.position];
  }

  std::unique_ptr<RowSource> open_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  std::shared_ptr<const SheetOutline> read_outline(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  std::string why_declined(const Sheet& sheet, Address cell) override;
  Value recalculated(const Sheet& sheet, std::uint32_t row, const Cell& cell) override;

  const Styles& styles() override { return stored_->styles(); }
  [[nodiscard]] const FormulaSpeller* formula_speller() const override { return stored_->formula_speller(); }
  void read_looks(const Sheet& sheet, SheetLooks& looks) override { stored_->read_looks(sheet, looks); }
  void read_comments(const Sheet& sheet, Comments& comments) override {
    stored_->read_comments(sheet, comments);
  }
  std::vector<ExcelTable> excel_tables(const Sheet& sheet) override { return stored_->excel_tables(sheet); }
  std::vector<Property> properties(PropertySet set) override { return stored_->properties(set); }
  std::optional<Address> find_guessed_text(const Sheet& sheet, const Area& area) override {
    return stored_->find_guessed_text(sheet, area);
  }
  [[nodiscard]] bool guesses_encoding() const override { return stored_->guesses_encoding(); }
  [[nodiscard]] const Delimiter* delimiter() const override { return stored_->delimiter(); }
  std::uint64_t stored_size(const Sheet& sheet) override { return stored_->stored_size(sheet); }

 private:
  void verify_stored_parts() override;

  Calculation& calculation() {
    return file().options.calculate == Calculate::kAlways ? from_constants_ : from_saved_results_;
  }

  std::unique_ptr<Workbook> stored_;
  Calculation from_saved_results_{*this, true};
  Calculation from_constants_{*this, false};
  std::optional<FetchedSheets> fetched_;
  std::optional<std::uint32_t> top_rows_;
  /// By the sheet's position.
  std::unordered_map<std::uint32_t, std::optional<std::uint32_t>> rows_before_cuts_;
};

}  // namespace xlsx
