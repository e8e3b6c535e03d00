#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/format/xml2003/style_parser.h"

namespace xlsx::xml2003 {

/// Reads the `Table` of one worksheet, and all that lies within it.
class TableParser final : public XmlHandler {
 public:
  TableParser(HeldWorkbook& book, HeldSheet& sheet, const StyleParser& styles)
      : book_(book), sheet_(sheet), styles_(styles), memory_(book.resources(), "a text") {}

  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

 private:
  struct OpenCell {
    Area area;
    std::uint32_t style;
    std::optional<std::string> formula{};
    std::string array_area{};
    std::string type{};
    bool has_data = false;
    std::optional<std::string> comment{};
    std::string author{};
    RunTraits traits{};
  };

  /// From an element's `Index`, or else after `last`, and on over as many more as `span` says.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> place(const Element& element, std::string_view span,
                                                              std::uint32_t last, std::uint32_t limit) const;
  void add_columns(const Element& element);
  void begin_row(const Element& element);
  void end_row();
  void begin_cell(const Element& element);
  void end_cell(const OpenCell& cell);
  void add_run(const Element& element, std::string_view piece, OpenCell& cell);
  Value value_of(const OpenCell& cell, const JoinedText& joined);
  Value moment_of(std::string_view text, std::uint32_t style);

  HeldWorkbook& book_;
  HeldSheet& sheet_;
  const StyleParser& styles_;
  std::uint32_t table_style_ = 0;
  /// By column, from 0.
  std::vector<std::uint32_t> column_styles_;
  std::uint32_t row_ = 0;
  /// The last row that the open element spans.
  std::uint32_t last_row_ = 0;
  bool is_row_hidden_ = false;
  std::optional<std::uint32_t> row_style_;
  std::uint32_t last_column_ = 0;
  std::optional<OpenCell> cell_;
  RunJoiner runs_;
  Reservation memory_;
};

}  // namespace xlsx::xml2003
