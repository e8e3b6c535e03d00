#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/format/office/office_workbook.h"
#include "core/format/xlsb/side_parts.h"
#include "core/format/xlsb/strings.h"

namespace xlsx::xlsb {

/// An xlsb package. Its styles, strings and tables are read on first use.
class Book final : public OfficeWorkbook {
 public:
  Book(WorkbookFile file, std::unique_ptr<Package> zip);

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  const Styles& styles() override { return style_sheet().styles(); }
  std::vector<ExcelTable> excel_tables(const Sheet& sheet) override;
  void verify_stored_parts() override {
    if (strings_) strings_->verify();
    package().verify();
  }

  // The readers of its sheets use these.
  Worker& worker() { return worker_; }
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

  void read_calculation_flags(unsigned flags);
  void read_global(Record& record, std::vector<StoredName>& names);
  void read_sheet_entry(Record& record);
  void read_name(Record& record, std::vector<StoredName>& names);
  void read_supporting_book(Record& record);
  void read_sheet_spans(Record& record);
  std::vector<TablePart> read_tables(const Sheet& sheet, Reservation& memory);

  Worker worker_{resources().limits().allows_worker()};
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
