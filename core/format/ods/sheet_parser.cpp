#include "core/format/ods/sheet_parser.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/format/ods/table_elements.h"

namespace xlsx::ods {

namespace {

bool is_hidden(const Element& element) {
  const std::string_view visibility = element.get_local("visibility");
  return visibility == "collapse" || visibility == "filter";
}

std::string_view* fact_named(CellFacts& facts, std::string_view attribute) {
  if (attribute == "calcext:value-type") return &facts.extended_type;
  const std::string_view name = attribute.substr(attribute.find(':') + 1);
  return name == "value-type"      ? &facts.type
         : name == "value"         ? &facts.number
         : name == "date-value"    ? &facts.date
         : name == "time-value"    ? &facts.time
         : name == "boolean-value" ? &facts.boolean
         : name == "string-value"  ? &facts.string
         : name == "formula"       ? &facts.formula
                                   : nullptr;
}

}  // namespace

SheetParser::SheetParser(const StyleSheet& styles, SheetOutline& outline, Resources& resources,
                         std::string subject)
    : styles_(styles),
      outline_(outline),
      subject_(std::move(subject)),
      batch_(styles),
      cell_text_(styles, resources),
      comment_(styles, resources),
      row_memory_(resources, "a row"),
      batch_memory_(resources, "a row") {}

std::uint32_t SheetParser::default_style_of(const Element& element) const {
  const auto name = element.find_local("default-cell-style-name");
  return name ? styles_.cell_style(*name) : kInheritedStyle;
}

std::string_view SheetParser::keep(std::string_view text) {
  row_memory_.add(text.size());
  return row_cells_.text.copy(text);
}

void SheetParser::add_mark(CellMark mark) {
  row_memory_.add(2 * sizeof mark);
  mark.column = cell_.column;
  mark.count = cell_.count;
  row_cells_.marks.push_back(mark);
}

void SheetParser::add_columns(const Element& element) {
  const auto first = static_cast<std::uint32_t>(column_styles_.size() + 1);
  const std::uint32_t last =
      std::min(first + count_of(element, "number-columns-repeated", subject_) - 1, kLastColumn);
  const std::uint32_t style = default_style_of(element);
  column_styles_.resize(last, style == kInheritedStyle ? 0 : style);
  if (is_hidden(element)) outline_.hide_columns(first, last);
}

/// The group is the element's ancestor at that depth.
void SheetParser::enter_group(const Element& element, std::size_t depth) {
  group_ = depth > 0 ? element.name_at(depth) : "";
  group_depth_ = depth;
  nesting_ = {};
  for (; depth > 1; --depth) {
    nesting_.is_print_title |= element.name_at(depth) == "table-header-rows";
    if (element.name_at(depth) == "table-row-group" && nesting_.outline_level < Row::kDeepestLevel)
      ++nesting_.outline_level;
  }
}

void SheetParser::open_in_table(const Element& element) {
  if (element.name() == "table-row") {
    row_ = {count_of(element, "number-rows-repeated", subject_), default_style_of(element),
            is_hidden(element), nesting_};
    cell_.column = 1;
    level_ = Level::kRow;
  } else if (is_group(element.name())) {
    enter_group(element, element.depth());
  } else {
    if (element.name() == "table-column") add_columns(element);
    skipped_depth_ = element.depth();
  }
}

void SheetParser::begin_cell(const Element& element) {
  level_ = Level::kCell;
  level_depth_ = element.depth();
  const auto style = element.find_local("style-name");
  cell_ = {{},
           style ? styles_.cell_style(*style) : kInheritedStyle,
           cell_.column,
           count_of(element, "number-columns-repeated", subject_)};
  facts_ = {};
  link_.clear();
  cell_text_.clear();
  for (const char** pair = element.attributes(); *pair != nullptr; pair += 2) {
    if (std::string_view* fact = fact_named(facts_, pair[0])) *fact = keep(pair[1]);
  }
  if (const auto error = element.find_local("error-value")) {
    facts_.extended_type = "error";
    facts_.string = keep(*error);
  }
  const CellMark merge{.rows = count_of(element, "number-rows-spanned", subject_),
                       .columns = count_of(element, "number-columns-spanned", subject_)};
  if (element.name() == "table-cell" && (merge.rows > 1 || merge.columns > 1)) add_mark(merge);
  if (element.find_local("number-matrix-rows-spanned")) {
    add_mark({.is = CellMark::Is::kArray,
              .rows = count_of(element, "number-matrix-rows-spanned", subject_),
              .columns = count_of(element, "number-matrix-columns-spanned", subject_)});
  }
}

void SheetParser::open_in_cell(const Element& element) {
  const std::string_view name = element.name();
  if (paragraphs().is_open() ? !is_aside(name) : name == "p" || name == "h") {
    if (name == "a" && level_ == Level::kCell && link_.empty()) link_ = element.get_local("href");
    paragraphs().open(element);
  } else if (name == "annotation" && level_ == Level::kCell) {
    level_ = Level::kComment;
    level_depth_ = element.depth();
    author_ = element.get_local("author");
    comment_.clear();
  } else if (name == "creator" && level_ == Level::kComment) {
    level_ = Level::kAuthor;
  } else if (name != "list" && name != "list-item") {
    skipped_depth_ = element.depth();
  }
}

void SheetParser::open(const Element& element) {
  if (skipped_depth_ != 0 || element.depth() == 1) return;
  if (level_ == Level::kTable) {
    open_in_table(element);
  } else if (level_ == Level::kCell || level_ == Level::kComment) {
    open_in_cell(element);
  } else if (level_ == Level::kRow &&
             (element.name() == "table-cell" || element.name() == "covered-table-cell")) {
    begin_cell(element);
  } else {
    skipped_depth_ = element.depth();
  }
}

void SheetParser::text(const Element& /*element*/, std::string_view piece) {
  if (skipped_depth_ != 0) return;
  if (level_ == Level::kAuthor) {
    row_memory_.add(piece.size());
    author_ += piece;
  } else if (paragraphs().is_open()) {
    paragraphs().text(piece);
  }
}

void SheetParser::end_comment() {
  if (comment_.is_too_long())
    fail("{}: a comment in column {} is longer than SQLite's length limit", subject_,
         column_letters(cell_.column));
  add_mark({.is = CellMark::Is::kComment, .text = keep(comment_.finish().text), .name = keep(author_)});
  level_ = Level::kCell;
  level_depth_ = group_depth_ + 2;
}

void SheetParser::end_cell() {
  if (cell_text_.is_too_long())
    fail("{}: a text in column {} is longer than SQLite's length limit", subject_,
         column_letters(cell_.column));
  if (const JoinedText joined = cell_text_.finish(); joined.text.data() != nullptr) {
    facts_.text = keep(joined.text);
    facts_.raised_size = joined.raised_size;
  }
  cell_.value = stored_value(facts_);
  if (!facts_.formula.empty()) {
    row_cells_.formulas.push_back(facts_.formula);
    cell_.formula = static_cast<std::uint32_t>(row_cells_.formulas.size());
  }
  if (!cell_.value.is_blank() || cell_.formula != 0) {
    row_memory_.add(2 * sizeof cell_);
    row_cells_.cells.push_back(cell_);
  }
  if (!link_.empty()) add_mark({.is = CellMark::Is::kLink, .text = keep(link_)});
  cell_.column = advance(cell_.column, cell_.count);
  level_ = Level::kRow;
}

void SheetParser::end_row() {
  StoredRows& list = batch_.list;
  if (list.rows.empty()) batch_memory_.clear();
  for (CellRun cell : row_cells_.cells) {
    // Runs of spaces may make the texts of a block far larger than the block.
    batch_memory_.add(cell.value.size);
    cell.value = list.text.keep(cell.value);
    if (cell.formula != 0) {
      list.formulas.push_back(list.text.copy(row_cells_.formulas[cell.formula - 1]));
      cell.formula = static_cast<std::uint32_t>(list.formulas.size());
    }
    list.cells.push_back(cell);
  }
  for (CellMark mark : row_cells_.marks) {
    batch_memory_.add(mark.text.size());
    mark.text = list.text.copy(mark.text);
    mark.name = list.text.copy(mark.name);
    list.marks.push_back(mark);
  }
  list.end_row(row_);
  row_cells_.clear();
  row_memory_.clear();
  level_ = Level::kTable;
}

void SheetParser::close(const Element& element) {
  if (skipped_depth_ != 0) {
    if (element.depth() == skipped_depth_) skipped_depth_ = 0;
  } else if (level_ == Level::kTable) {
    enter_group(element, element.depth() - 1);
  } else if (level_ == Level::kRow) {
    end_row();
  } else if (level_ == Level::kAuthor) {
    level_ = Level::kComment;
  } else if (paragraphs().is_open()) {
    paragraphs().close();
  } else if (element.depth() == level_depth_) {
    level_ == Level::kComment ? end_comment() : end_cell();
  }
}

}  // namespace xlsx::ods
