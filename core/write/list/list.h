#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/layout/header/header.h"
#include "core/write/list/body_survey.h"

namespace xlsx {

/// A header, if there is one, and a body of rows below it.
struct List {
  List(const Area& cells, std::string called) : body(cells), title(std::move(called)) {}

  /// With no row, its bottom is above its top.
  Area body;
  BodySurvey survey{};
  Header header{};
  /// The sheet's column for each of the source's.
  std::vector<std::uint32_t> columns{};
  /// The header is written anew, and the list then has just the source's columns.
  bool writes_header = false;
  /// What messages call it.
  std::string title;

  std::optional<ExcelTable> table{};
  Node* table_root = nullptr;
  /// The `definedName` that it is named by, if that covers it.
  Node* name = nullptr;

  /// Its columns once it is written.
  [[nodiscard]] std::uint32_t new_right() const;
};

/// The list that a request names in an old sheet or, if its rows are a block, the first cell of that.
struct Destination {
  std::optional<List> list;
  Address corner{1, 1};
};

/// It is an Error if the source's columns do not suit the list, or if_exists does not allow it to be written.
Destination find_destination(const FillSite& site);

/// The table that a read finds in a sheet which is to be written anew.
struct OldTable {
  Header header;
  Area records;
  bool has_records;
  std::uint32_t totals_row;
};

/// Nothing if the sheet has no values, or can't be read.
std::optional<OldTable> find_old_table(Workbook& workbook, const Sheet& sheet);

}  // namespace xlsx
