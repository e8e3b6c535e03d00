#pragma once

#include <optional>
#include <string>

#include "core/format/pipeline/list_reader.h"
#include "core/format/xlsx/row_batch.h"

namespace xlsx {

/// A worksheet for ListReader: the rows that expat is left with, and the outline around them.
class SheetParser final : public ListParser {
 public:
  /// `subject` names the file and the sheet, for messages.
  SheetParser(const CellTyper& typer, XmlHandler& outline, Resources& resources, std::string subject);

  [[nodiscard]] Names names() const override { return {"sheetData", 2, "row"}; }
  [[nodiscard]] std::unique_ptr<Batch> make_batch(std::string_view prefix) const override {
    return std::make_unique<RowBatch>(typer_, prefix);
  }
  Batch& parsed_batch() override { return parsed_; }

  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

 private:
  struct OpenCell {
    std::string type;
    std::uint32_t style = 0;
    std::string_view value;
    JoinedText inline_text;
    bool has_cell_metadata = false;
    bool has_value_metadata = false;
    std::optional<Formula> formula;
    std::string formula_type, shared_index, formula_area;
  };

  void open_in_cell(const Element& element);
  void close_in_cell(const Element& element);
  void close_inline_text();
  void close_cell();
  void close_row();

  const CellTyper typer_;
  XmlHandler& outline_;
  std::string subject_;
  std::uint32_t max_text_;
  RowBatch parsed_;
  /// A row may span blocks, so it is built apart and moved to the batch whole.
  RowList row_;
  OpenCell cell_;
  std::string text_;
  RunParser runs_;
  Reservation memory_;
};

}  // namespace xlsx
