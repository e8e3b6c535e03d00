#include "core/format/xlsx/outline_parser.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/opc/escapes.h"

namespace xlsx {

void OutlineParser::open(const Element& element) {
  if (element.is("worksheet", "autoFilter")) filter_ = parse_area(element.get("ref"));
  if (element.is("sheetView", "pane")) read_pane(element);
  if (element.depth() != 3) return;
  if (element.is("autoFilter", "filterColumn") && filter_) outline_.add_active_filter(*filter_);
  if (element.is("cols", "col") && (element.is_set("hidden") || is_xml_zero(element.get("width")))) {
    const std::uint32_t first = parse_integer<std::uint32_t>(element.get("min")).value_or(0);
    outline_.hide_columns(first, parse_integer<std::uint32_t>(element.get("max")).value_or(first));
  } else if (element.is("mergeCells", "mergeCell") && outline_.wanted().merges) {
    if (const auto area = parse_area(element.get("ref"))) outline_.add_merge(*area);
  } else if (element.is("hyperlinks", "hyperlink")) {
    add_link(element);
  } else if (element.is("sheetViews", "sheetView")) {
    rows_above_view_ = parse_address(element.get("topLeftCell")).value_or(Address{1, 1}).row - 1;
  } else if (element.is("sheetPr", "outlinePr") && !is_xml_true(element.find("summaryBelow").value_or("1"))) {
    outline_.put_summaries_above();
  }
}

void OutlineParser::read_pane(const Element& element) {
  const double count = parse_double(element.get("ySplit")).value_or(0);
  if (element.get("state").starts_with("frozen") && count >= 1 && count < kLastRow)
    outline_.freeze_rows(rows_above_view_ + static_cast<std::uint32_t>(count));
}

void OutlineParser::add_link(const Element& element) {
  const auto area = parse_area(element.get("ref"));
  if (!area) return;
  if (outline_.wanted().links && !relationships_) relationships_.emplace(package_, part_);
  const Relationship* relationship =
      relationships_ ? relationships_->find(element.relationship_id()) : nullptr;
  outline_.add_link(*area, relationship != nullptr ? relationship->target() : "",
                    unescaped(element.get("location")), unescaped(element.get("display")));
}

void OutlineParser::text(const Element& element, std::string_view piece) {
  if (!outline_.wanted().page_texts || element.depth() != 3 || element.parent() != "headerFooter") return;
  memory_.add(piece.size());
  page_text_ += piece;
}

void OutlineParser::close(const Element& element) {
  if (element.depth() != 3 || page_text_.empty()) return;
  if (element.name() == "oddHeader") outline_.set_page_header(unescaped(page_text_));
  if (element.name() == "oddFooter") outline_.set_page_footer(unescaped(page_text_));
  page_text_.clear();
  memory_.clear();
}

}  // namespace xlsx
