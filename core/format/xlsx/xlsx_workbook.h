#pragma once

#include <memory>
#include <vector>

#include "core/format/office/office_workbook.h"
#include "core/format/xlsx/shared_strings.h"

namespace xlsx {

/// An xlsx, xlsm, xltx or xltm package. Its styles and strings are read on first use.
class XlsxWorkbook final : public OfficeWorkbook {
 public:
  XlsxWorkbook(WorkbookFile file, std::unique_ptr<Package> zip, Scanning scanning = Scanning::kOn);

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  const Styles& styles() override;
  std::vector<ExcelTable> excel_tables(const Sheet& sheet) override;
  void verify_stored_parts() override {
    strings_.verify();
    package().verify();
  }

 private:
  friend class SheetReader;

  void read_main_part();
  void read_sheet_entry(const Element& element);

  Worker worker_{resources().limits().allows_worker()};
  Scanning scanning_;
  SharedStrings strings_;
  std::unique_ptr<Styles> styles_;
};

}  // namespace xlsx
