#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/format/pipeline/pipeline.h"
#include "core/format/xlsx/cell_decoder.h"
#include "core/format/xlsx/cell_text.h"
#include "core/format/xlsx/row_list.h"
#include "core/xml/scanner.h"

namespace xlsx {

/// The scanner for `sheetData`. It first tries the very bytes that Excel writes, and reads any
/// other spelling tag by tag.
class RowBatch final : public Batch {
 public:
  RowBatch(const CellTyper& typer, std::string_view prefix);

  void clear() override { list.clear(); }
  const char* scan(std::string_view xml) override;

  RowList list;

 private:
  const char* scan_row(const char* at);
  const char* scan_row_tag(const char* at, bool& is_empty);
  // These are compiled twice, because tags without a prefix can be compared with constants.
  template <bool kHasPrefix>
  const char* scan_usual_cells(const char* at);
  template <bool kHasPrefix>
  const char* scan_usual_content(const char* at, Cell& cell, bool& is_text);
  template <bool kHasPrefix>
  const char* scan_usual_inline_text(const char* at, Value& value);
  const char* scan_unusual_inline_text(const char* at, Value& value);
  const char* scan_any_cell(const char* at, const Tag& start);
  std::string_view keep(std::string_view text);

  CellTyper typer_;
  TextScanner text_;
  KnownBytes row_start_, row_end_, cell_start_, value_start_, value_end_, inline_start_, inline_end_,
      cell_end_;

  /// What followed the number in the last row's tag, which most rows repeat.
  std::string row_tail_;
  RowList::Marks row_tail_marks_;
  /// The row's number and a quote, as they end each address of the row.
  std::uint64_t address_end_ = 0;
  std::uint64_t address_end_mask_ = 0;
  std::size_t address_end_size_ = 0;
  const char* end_ = nullptr;
  /// The last column of any row so far. Cells beyond it are read tag by tag.
  std::uint32_t widest_ = 64;
};

}  // namespace xlsx
