#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/layout/header/header.h"
#include "core/layout/header/header_matcher.h"
#include "core/write/edit/fill_cells.h"
#include "core/write/edit/request.h"
#include "core/write/edit/sheet_edit.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// The sheet that is being filled, and what with.
struct FillSite {
  WorkbookEdit& book;
  const WorkbookEdit::SheetEntry& sheet;
  const ExportRequest& request;
  SheetEdit& edit;
  BackgroundStyles background;

  /// The same sheet, for reading.
  [[nodiscard]] const Sheet& original() const { return book.original()->sheet_named(sheet.name); }
  /// Throws an Error that names the file, the sheet and any cell.
  [[noreturn]] void refuse(const std::string& message, Address cell = {}) const;
};

/// Where the rows go among a sheet's cells, and what becomes of those that are there.
struct FillPlan {
  /// The look of a row that new ones take.
  struct Model {
    /// From `left` to `right`.
    std::vector<std::uint32_t> styles;
    /// For a row that the sheet does not store yet.
    std::string row_attributes;
  };
  struct Calculated {
    /// As it reads in the row `calculated_row`.
    std::string formula;
    bool is_array;
  };

  /// The first row that is written, and the block's columns.
  std::uint32_t top = 1;
  std::uint32_t left = 1;
  std::uint32_t right = 1;
  /// The sheet's column for each of the source's.
  std::vector<std::uint32_t> columns{};
  bool writes_header = false;
  /// Blank rows make up for any that the source lacks.
  std::uint32_t least_rows = 0;
  /// Without one, each cell keeps its own style.
  std::optional<Model> model{};

  /// The old cells that give way, whether the block reaches them or not.
  std::optional<Area> cleared{};
  /// Why a filled cell in the block, outside `cleared`, is an error. Empty if it is replaced.
  std::string if_filled{};
  /// Down to this row, the block has only formulas and cells of spaces, and the latter give way.
  std::uint32_t last_blank_row = 0;

  /// The rest is for an Excel table, which owns all the cells of its rows, and leaves no style where it
  /// shrinks.
  std::optional<Area> table{};
  std::map<std::uint32_t, Calculated> calculated{};
  std::uint32_t calculated_row = 0;
  /// The cells of its totals row by column, which follow the last row.
  std::optional<std::map<std::uint32_t, Node>> totals{};
  /// Whether a filter hid rows in `cleared` for values that are now gone.
  bool shows_hidden_rows = false;
};

/// The columns of the source, side by side from `corner`.
FillPlan plan_block(const FillSite& site, Address corner);

/// `row` is null if the sheet does not store it.
FillPlan::Model model_of_row(const FillSite& site, const FillPlan& plan, Node* row);

HeaderMatcher matcher_of(const ExportRequest& request);
/// The sheet's column for each of the source's, by name. `owner` is what has the header, for a message.
std::vector<std::uint32_t> match_columns(const FillSite& site, const Header& header, std::string_view owner);

bool area_holds(const Area& outer, const Area& inner);

}  // namespace xlsx
