#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "core/model/shown.h"
#include "core/read/cells/cell_cursor.h"
#include "core/read/cells/look_reader.h"
#include "core/read/cells/row_stream.h"
#include "core/read/cells/sheet_walk.h"

namespace xlsx {

/// The rows of `xlsx_styles`.
class StyleStream final : public RowStream {
 public:
  StyleStream(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet,
              const std::optional<std::string>& range, UsedColumns used, Reporter& reporter);
  bool next() override;

 private:
  enum Position : std::uint8_t {
    kSheet,
    kAddress,
    kRowNumber,
    kColumnNumber,
    kColumnLetter,
    kValue,
    kShown,
    kFirstPart
  };
  static constexpr std::array kParts{Origin::kFillColor, Origin::kFontColor, Origin::kIsBold,
                                     Origin::kIsItalic,  Origin::kIsStruck,  Origin::kIndent};

  bool begin_sheet();
  void find_next_value();
  /// `cell` is null for a cell that has only a fill.
  void describe(Address address, const Cell* cell);

  SheetWalk walk_;
  UsedColumns used_;
  Reporter& reporter_;
  std::optional<CellShower> shower_;
  const SheetWalk::Stop* stop_ = nullptr;
  std::optional<LookReader> looks_;
  std::optional<CellCursor> cursor_;
  /// The next cell with a value, on which the cursor stands, and the next with a fill.
  std::optional<Address> with_value_;
  std::optional<Address> with_fill_;
  bool was_value_given_ = false;
  std::string address_;
  std::array<OwnedValue, kParts.size()> parts_;
};

}  // namespace xlsx
