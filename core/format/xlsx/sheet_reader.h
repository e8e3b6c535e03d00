#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/format/xlsx/outline_parser.h"
#include "core/format/xlsx/sheet_parser.h"
#include "core/format/xlsx/xlsx_workbook.h"

namespace xlsx {

/// The rows of a worksheet's part.
class SheetReader final : public RowSource {
 public:
  SheetReader(XlsxWorkbook& workbook, const Sheet& sheet, SheetOutline::Wanted wanted);

  const Row* next() override;
  void skip_rest() override;
  [[nodiscard]] bool lacks_styles() const override {
    return workbook_.has_lost_styles() || (style_bits_ != 0 && workbook_.styles().classes().empty());
  }

 private:
  /// Makes sure that a row element is at hand. False at the end.
  bool has_element() { return (list_ != nullptr && next_element_ < list_->heads.size()) || read_element(); }
  bool read_element();
  [[nodiscard]] std::uint32_t next_number() const;
  void take_element();
  void join_elements();
  /// Puts in the shared strings of the list's cells, at least up to `end_of_row`.
  void prepare_cells(std::size_t end_of_row);
  void prepare_easy_cells();
  [[noreturn]] void fail_at(std::uint32_t column, std::string_view why) const;

  XlsxWorkbook& workbook_;
  SharedStrings& strings_;
  std::string subject_;
  std::uint32_t max_text_;
  OutlineParser outline_parser_;
  SheetParser parser_;
  /// None for a sheet that names no part.
  std::optional<ListReader> reader_;
  RowList* list_ = nullptr;
  std::size_t next_element_ = 0;
  /// How many of the list's cells, and of its texts, need no more work.
  std::size_t ready_cells_ = 0;
  std::size_t ready_texts_ = 0;
  std::uint32_t style_bits_ = 0;
  std::uint32_t last_given_ = 0;
  Row row_;
  HeldRow joined_;
  Reservation joined_memory_;
  /// An error that was met while looking ahead. It is thrown after the current row has been given.
  std::exception_ptr failure_;
};

}  // namespace xlsx
