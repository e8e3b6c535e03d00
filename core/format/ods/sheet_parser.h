#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/format/ods/paragraphs.h"
#include "core/format/ods/row_scanner.h"
#include "core/format/pipeline/list_reader.h"
#include "core/model/sheet_outline.h"

namespace xlsx::ods {

/// Reads a table from expat: its columns, and the rows that the scanner leaves.
class SheetParser final : public ListParser {
 public:
  SheetParser(const StyleSheet& styles, SheetOutline& outline, Resources& resources, std::string subject);

  [[nodiscard]] Names names() const override { return {group_, group_depth_, "table-row"}; }
  [[nodiscard]] std::unique_ptr<Batch> make_batch(std::string_view /*prefix*/) const override {
    return std::make_unique<RowScanner>(styles_);
  }
  Batch& parsed_batch() override { return batch_; }

  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

  /// The default style of each column, from the first.
  [[nodiscard]] const std::vector<std::uint32_t>& column_styles() const { return column_styles_; }
  [[nodiscard]] Nesting nesting() const { return nesting_; }

 private:
  enum class Level : std::uint8_t { kTable, kRow, kCell, kComment, kAuthor };

  void open_in_table(const Element& element);
  void enter_group(const Element& element, std::size_t depth);
  void open_in_cell(const Element& element);
  void add_columns(const Element& element);
  void begin_cell(const Element& element);
  void end_cell();
  void end_comment();
  void end_row();
  void add_mark(CellMark mark);
  std::string_view keep(std::string_view text);
  [[nodiscard]] std::uint32_t default_style_of(const Element& element) const;
  Paragraphs& paragraphs() { return level_ == Level::kComment ? comment_ : cell_text_; }

  const StyleSheet& styles_;
  SheetOutline& outline_;
  std::string subject_;
  RowScanner batch_;
  std::vector<std::uint32_t> column_styles_;
  /// The innermost element that holds rows.
  std::string group_ = "table";
  std::size_t group_depth_ = 1;
  Nesting nesting_;
  /// The depth of an element that is skipped with all that it holds; 0 if there is none.
  std::size_t skipped_depth_ = 0;
  std::size_t level_depth_ = 1;
  Level level_ = Level::kTable;

  /// A row joins the batch only when it is whole, because the batch may be cleared before that.
  StoredRows row_cells_;
  RowRun row_;
  CellRun cell_;
  CellFacts facts_;
  std::string link_;
  std::string author_;
  Paragraphs cell_text_;
  Paragraphs comment_;
  Reservation row_memory_;
  Reservation batch_memory_;
};

}  // namespace xlsx::ods
