#include "core/format/ods/look_parser.h"

#include "core/format/ods/table_elements.h"
#include "core/formula/open_document.h"

namespace xlsx::ods {

std::optional<std::uint32_t> LookParser::style_of(const Element& element, std::string_view attribute) const {
  const auto name = element.find_local(attribute);
  return name ? std::optional(styles_.cell_style(*name)) : std::nullopt;
}

void LookParser::add_conditional_areas(std::string_view addresses) {
  for (const Area& area : syntax::areas_of_open_addresses(addresses)) looks_.add_conditional_area(area);
}

void LookParser::open_in_table(const Element& element) {
  const std::string_view name = element.name();
  if (name == "table-row") {
    grid_.begin_rows(count_of(element, "number-rows-repeated", subject_),
                     style_of(element, "default-cell-style-name"));
    is_in_row_ = true;
  } else if (!is_group(name) && name != "conditional-formats") {
    if (name == "table-column") {
      grid_.add_columns(count_of(element, "number-columns-repeated", subject_),
                        style_of(element, "default-cell-style-name").value_or(0));
    }
    if (name == "conditional-format") add_conditional_areas(element.get_local("target-range-address"));
    skipped_depth_ = element.depth();
  }
}

void LookParser::open_in_cell(const Element& element) {
  const std::string_view name = element.name();
  if (spans_.empty() ? name == "p" || name == "h" : !is_aside(name)) {
    const StatedTraits outer = spans_.empty() ? StatedTraits() : spans_.back();
    const StatedTraits own =
        name == "span" ? styles_.text_traits(element.get_local("style-name")) : StatedTraits();
    spans_.push_back({static_cast<std::uint8_t>(own.stated | outer.stated), own.over(outer.on)});
    if (name == "s" || name == "tab") add_run();
  } else if (name != "list" && name != "list-item") {
    skipped_depth_ = element.depth();
  }
}

void LookParser::open(const Element& element) {
  if (skipped_depth_ != 0 || element.depth() == 1) return;
  if (cell_) {
    open_in_cell(element);
  } else if (!is_in_row_) {
    open_in_table(element);
  } else if (element.name() == "table-cell" || element.name() == "covered-table-cell") {
    cell_ = OpenCell{count_of(element, "number-columns-repeated", subject_), style_of(element, "style-name"),
                     !element.find_local("value-type") && !element.find_local("formula")};
  } else {
    skipped_depth_ = element.depth();
  }
}

void LookParser::add_run() {
  if (!cell_) return;
  cell_->is_empty = false;
  if (spans_.back().stated == 0) {
    cell_->runs.add_run(std::nullopt);
  } else {
    const Look& look = styles_.looks()[cell_->style.value_or(grid_.next_inherited_style())];
    cell_->runs.add_run(spans_.back().over(look.traits));
  }
}

void LookParser::text(const Element& /*element*/, std::string_view piece) {
  // expat gives a line break as a piece of its own, and then the white space that indents the next tag.
  const bool is_indentation = piece.find_first_not_of(" \t\n") == std::string_view::npos &&
                              (piece.starts_with('\n') || is_after_line_break_);
  is_after_line_break_ = piece.ends_with('\n');
  if (skipped_depth_ == 0 && !spans_.empty() && !is_indentation) add_run();
}

void LookParser::close(const Element& element) {
  if (skipped_depth_ != 0) {
    if (element.depth() == skipped_depth_) skipped_depth_ = 0;
  } else if (!spans_.empty()) {
    spans_.pop_back();
  } else if (cell_) {
    if (element.name() == "list" || element.name() == "list-item") return;
    grid_.add_cells(cell_->count, cell_->style, cell_->is_empty, cell_->runs);
    cell_.reset();
  } else if (is_in_row_) {
    grid_.end_rows();
    is_in_row_ = false;
  }
}

void LookParser::finish() {
  // LibreOffice lists the ranges. Other programs only put conditions in the cells' styles.
  if (looks_.conditional_areas().empty()) grid_.give_conditional_areas(looks_);
  looks_.set_styles(styles_.looks());
  grid_.give_styles(looks_);
}

}  // namespace xlsx::ods
