#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/format/office/look_book.h"
#include "core/format/xlsb/side_parts.h"
#include "core/format/xlsb/strings.h"
#include "core/model/workbook.h"
#include "core/opc/parts.h"

namespace xlsx::xlsb {

/// An xlsb package. Its styles, strings and tables are read on first use.
class Book final : public Workbook {
 public:
  Book(WorkbookFile file, std::unique_ptr<Package> package, const std::string& main_part);

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  const Styles& styles() override { return style_sheet().styles(); }
  void read_looks(const Sheet& sheet, SheetLooks& looks) override;
  void read_comments(const Sheet& sheet, Comments& comments) override;
  std::vector<ExcelTable> excel_tables(const Sheet& sheet) override;
  std::vector<Property> properties(PropertySet set) override;
  void verify_stored_parts() override {
    if (strings_) strings_->verify();
    package_->verify();
  }
  std::uint64_t stored_size(const Sheet& sheet) override {
    return package_->claimed_size(part_of(sheet).value_or(""));
  }

  // The readers of its sheets use these.
  [[nodiscard]] Package& package() const { return *package_; }
  Worker& worker() { return worker_; }
  /// Nothing for a sheet that names no part, which is empty.
  [[nodiscard]] const std::optional<std::string>& part_of(const Sheet& sheet) const {
    return sheet_parts_[sheet.position - 1];
  }
  /// Whether it names a styles part that it lacks.
  [[nodiscard]] bool has_lost_styles() const;
  const StyleSheet& style_sheet();
  StringTable& strings();
  const FormulaContext& formula_context();

 private:
  struct StoredName {
    std::string name;
    std::uint32_t scope;
    std::string tokens;
    std::string extra;
  };

  [[nodiscard]] std::string find_part(std::string_view type) const;
  void read_global(Record& record, std::vector<StoredName>& names);
  void read_sheet_entry(Record& record);
  void read_name(Record& record, std::vector<StoredName>& names);
  void read_supporting_book(Record& record);
  void read_sheet_spans(Record& record);
  std::vector<TablePart> read_tables(const Sheet& sheet, Reservation& memory);

  std::unique_ptr<Package> package_;
  Worker worker_{resources().limits().allows_worker()};
  Relationships relationships_;
  std::vector<std::optional<std::string>> sheet_parts_;
  std::unique_ptr<LookBook> look_book_;
  std::optional<StyleSheet> style_sheet_;
  std::optional<StringTable> strings_;
  FormulaContext context_;
  /// The part of each of the context's books; empty if it has none.
  std::vector<std::string> link_parts_;
  bool is_context_complete_ = false;
  Reservation names_memory_;
  Reservation context_memory_;
};

}  // namespace xlsx::xlsb
