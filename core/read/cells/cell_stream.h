#pragma once

#include <optional>
#include <string>

#include "core/policy/problem_log.h"
#include "core/read/cells/cell_cursor.h"
#include "core/read/cells/row_stream.h"
#include "core/read/cells/sheet_walk.h"

namespace xlsx {

/// The rows of `xlsx_cells`.
class CellStream final : public RowStream {
 public:
  enum Position : std::uint8_t {
    kSheet,
    kAddress,
    kRowNumber,
    kColumnNumber,
    kColumnLetter,
    kType,
    kValue,
    kNumberFormat,
    kFormula,
    kComment,
    kCommentAuthor,
    kLinkType,
    kLinkAddress,
    kLinkLabel,
    kMergedRange,
    kIsHidden,
    kCalculated,
    kCount,
  };

  CellStream(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet,
             const std::optional<std::string>& range, UsedColumns used, Reporter& reporter);
  bool next() override;

 private:
  bool begin_pass();
  void load_comments();
  void load_outline();
  [[nodiscard]] bool was_listed() const;
  void describe_cell();
  void describe_details();

  SheetWalk walk_;
  UsedColumns used_;
  bool uses_comments_;
  bool uses_links_;
  bool uses_details_;
  Reporter& reporter_;

  const SheetWalk::Stop* stop_ = nullptr;
  std::optional<Comments> comments_;
  std::optional<LinkTracker> links_;
  AreaFinder merges_;
  /// Links follow the rows. Unless a query asks about them, a large sheet is read a second time
  /// only if it turns out to have some, for the blank cells that they cover.
  bool is_second_pass_ = false;
  std::optional<CellCursor> cursor_;

  std::string address_;
  std::string formula_;
  std::optional<Link> link_;
  std::string merged_range_;
};

}  // namespace xlsx
