#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "core/format/office/rich_text.h"
#include "core/model/cell_values.h"
#include "core/model/sheet_looks.h"

namespace xlsx {

/// A whole sheet in memory, for a format that is read in one pass. All of it counts against `max_memory`.
class HeldSheet {
 public:
  /// `subject` starts a message about the sheet.
  HeldSheet(Resources& resources, std::string subject)
      : resources_(resources), subject_(std::move(subject)), memory_(resources, "the cells") {}

  // A format's reader fills it in with these. Rows come from the top down, and cells from left to right.
  void begin_row(std::uint32_t number, bool is_hidden);
  /// A number is as it is stored, whatever its style. `formula` may be null.
  void add_cell(std::uint32_t column, const Value& value, std::uint32_t style,
                const Formula* formula = nullptr);
  /// For each cell that the file stores, with or without a value.
  void style_cell(std::uint32_t column, std::uint32_t style, RunTraits runs = {});
  void style_rows(std::uint32_t first, std::uint32_t last, std::uint32_t style) {
    add(styled_rows_, {first, last, style});
  }
  void style_columns(std::uint32_t first, std::uint32_t last, std::uint32_t style) {
    add(styled_columns_, {first, last, style});
  }
  void add_merge(const Area& area) { add(merges_, area); }
  void add_conditional_area(const Area& area) { add(conditional_areas_, area); }
  /// An address that starts with `#` is a place in the workbook.
  void add_link(const Area& area, std::string_view address) { add(links_, {area, keep(address)}); }
  void add_comment(Address address, std::string_view author, std::string_view text) {
    add(comments_, {address, keep(author), keep(text)});
  }
  void set_page_header(std::string_view text) { page_header_ = keep(text); }
  void set_page_footer(std::string_view text) { page_footer_ = keep(text); }
  SheetOutline::Basics& basics() { return basics_; }

  [[nodiscard]] const std::string& subject() const { return subject_; }
  [[nodiscard]] std::uint64_t size() const { return cells_.size() * sizeof(Cell); }
  [[nodiscard]] std::unique_ptr<RowSource> open_rows(const CellTyper& typer,
                                                     SheetOutline::Wanted wanted) const;
  void read_looks(SheetLooks& looks) const;
  void read_comments(Comments& comments) const;

 private:
  class Rows;

  struct StoredRow {
    std::uint32_t number;
    bool is_hidden;
    std::uint16_t cell_count = 0;
    std::uint16_t formula_count = 0;
  };
  struct Styled {
    std::uint32_t first;
    std::uint32_t last;
    std::uint32_t style;
  };
  struct StyledCells {
    std::uint32_t row;
    Styled columns;
    RunTraits runs;
  };
  struct HeldLink {
    Area area;
    std::string_view address;
  };
  struct HeldComment {
    Address address;
    std::string_view author;
    std::string_view text;
  };

  template <typename Item>
  void add(std::deque<Item>& items, const Item& item) {
    memory_.add(sizeof item);
    items.push_back(item);
  }
  std::string_view keep(std::string_view text);

  Resources& resources_;
  std::string subject_;
  Reservation memory_;
  Arena texts_;
  std::deque<StoredRow> rows_;
  std::deque<Cell> cells_;
  std::deque<Formula> formulas_;
  std::deque<StyledCells> styled_cells_;
  std::deque<Styled> styled_rows_;
  std::deque<Styled> styled_columns_;
  std::deque<Area> merges_;
  std::deque<Area> conditional_areas_;
  std::deque<HeldLink> links_;
  std::deque<HeldComment> comments_;
  std::string_view page_header_;
  std::string_view page_footer_;
  SheetOutline::Basics basics_;
};

/// The value of a text cell that was joined from runs.
inline Value joined_cell(const JoinedText& joined) {
  Value value = text_cell(joined.text);
  value.extra = joined.raised_size;
  return value;
}

/// From `#RRGGBB`.
std::optional<std::uint32_t> parse_web_color(std::string_view text);

}  // namespace xlsx
