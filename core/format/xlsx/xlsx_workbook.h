#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/format/office/look_book.h"
#include "core/format/xlsx/shared_strings.h"
#include "core/model/workbook.h"
#include "core/opc/parts.h"

namespace xlsx {

/// An xlsx, xlsm, xltx or xltm package. Its styles and strings are read on first use.
class XlsxWorkbook final : public Workbook {
 public:
  XlsxWorkbook(WorkbookFile file, std::unique_ptr<Package> package, Scanning scanning = Scanning::kOn);

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  const Styles& styles() override;
  void read_looks(const Sheet& sheet, SheetLooks& looks) override;
  void read_comments(const Sheet& sheet, Comments& comments) override;
  std::vector<ExcelTable> excel_tables(const Sheet& sheet) override;
  std::vector<Property> properties(PropertySet set) override;
  void verify_stored_parts() override {
    strings_.verify();
    package_->verify();
  }
  std::uint64_t stored_size(const Sheet& sheet) override {
    return package_->claimed_size(part_of(sheet).value_or(""));
  }

 private:
  friend class SheetReader;

  [[nodiscard]] std::string find_main_part() const;
  [[nodiscard]] std::string find_part(std::string_view type) const;
  void read_main_part();
  void read_sheet_entry(const Element& element);
  /// Nothing for a sheet that names no part, which is empty. One that names a part which is not there is
  /// damaged.
  [[nodiscard]] const std::optional<std::string>& part_of(const Sheet& sheet) const {
    return sheet_parts_[sheet.position - 1];
  }
  /// Whether it names a styles part that it lacks.
  [[nodiscard]] bool has_lost_styles() const;

  std::unique_ptr<Package> package_;
  Worker worker_;
  Scanning scanning_;
  Relationships package_relationships_;
  std::string main_part_;
  Relationships relationships_;
  SharedStrings strings_;
  std::unique_ptr<Styles> styles_;
  std::vector<std::optional<std::string>> sheet_parts_;
  std::unique_ptr<LookBook> look_book_;
};

}  // namespace xlsx
