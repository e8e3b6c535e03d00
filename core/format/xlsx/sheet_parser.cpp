#include "core/format/xlsx/sheet_parser.h"

#include "core/base/error.h"
#include "core/opc/escapes.h"

namespace xlsx {
namespace {

constexpr std::size_t kRowDepth = 3;
constexpr std::size_t kCellDepth = 4;
constexpr std::size_t kContentDepth = 5;

bool is_in_row(const Element& element) {
  return element.depth() >= kRowDepth && element.name_at(2) == "sheetData" &&
         element.name_at(kRowDepth) == "row";
}

bool is_in_cell(const Element& element) {
  return element.depth() >= kCellDepth && is_in_row(element) && element.name_at(kCellDepth) == "c";
}

bool is_in_inline_text(const Element& element) {
  return element.depth() >= kContentDepth && element.name_at(kContentDepth) == "is";
}

}  // namespace

SheetParser::SheetParser(const CellTyper& typer, XmlHandler& outline, Resources& resources,
                         std::string subject)
    : typer_(typer),
      outline_(outline),
      subject_(std::move(subject)),
      max_text_(resources.limits().max_text),
      parsed_(typer, ""),
      runs_(kContentDepth),
      memory_(resources, "a row") {}

void SheetParser::open(const Element& element) {
  if (is_in_cell(element)) {
    open_in_cell(element);
  } else if (!is_in_row(element)) {
    outline_.open(element);
  } else if (element.depth() == kRowDepth) {
    row_.clear();
    memory_.clear();
    const auto marks = make_marks(element.get("hidden"), element.get("ht"), element.get("outlineLevel"));
    if (!row_.begin_row(element.find("r").value_or(std::string_view()), marks)) {
      fail("{}: the workbook is damaged: impossible row number {}", subject_,
           quote_text(shorten(element.get("r"), 20)));
    }
  }
}

void SheetParser::open_in_cell(const Element& element) {
  if (element.depth() == kCellDepth) {
    if (!row_.begin_cell(element.find("r").value_or(std::string_view()))) {
      fail("{}: the workbook is damaged: impossible address {}", subject_,
           element.find("r") ? quote_text(shorten(element.get("r"), 20)) : "after column XFD");
    }
    cell_ = {};
    cell_.type = element.get("t");
    cell_.style = parse_integer<std::uint32_t>(element.get("s")).value_or(0);
    cell_.has_cell_metadata = !element.get("cm").empty();
    cell_.has_value_metadata = !element.get("vm").empty();
  } else if (is_in_inline_text(element)) {
    runs_.open(element);
  } else if (element.depth() == kContentDepth && element.name() == "f") {
    cell_.formula_type = element.get("t");
    cell_.shared_index = element.get("si");
    cell_.formula_area = element.get("ref");
    memory_.add(cell_.formula_area.size());
  }
  text_.clear();
}

void SheetParser::text(const Element& element, std::string_view piece) {
  if (!is_in_cell(element)) {
    outline_.text(element, piece);
  } else if (is_in_inline_text(element) || element.depth() == kContentDepth) {
    memory_.add(piece.size());
    if (is_in_inline_text(element)) {
      runs_.text(element, piece);
    } else {
      text_ += piece;
    }
    // Decoding shrinks a text to a seventh at most, so one of this size is certain to be too long.
    if (const std::size_t size = text_.size() + runs_.size(); size / 7 > max_text_ || size > kLongestText) {
      fail("{}!{}: the cell's text is longer than SQLite's length limit ({} bytes)", subject_,
           to_text(Address{row_.open_row.number, row_.open_cell.column}), max_text_);
    }
  }
}

void SheetParser::close(const Element& element) {
  if (is_in_cell(element)) {
    close_in_cell(element);
  } else if (!is_in_row(element)) {
    outline_.close(element);
  } else if (element.depth() == kRowDepth) {
    close_row();
  }
}

void SheetParser::close_in_cell(const Element& element) {
  if (element.depth() == kCellDepth) {
    close_cell();
  } else if (is_in_inline_text(element)) {
    runs_.close(element);
    if (element.depth() == kContentDepth) close_inline_text();
  } else if (element.depth() == kContentDepth && element.name() == "v") {
    cell_.value = row_.text.copy(unescaped(text_));
  } else if (element.depth() == kContentDepth && element.name() == "f") {
    cell_.formula = make_formula(cell_.formula_type, cell_.shared_index, row_.text.copy(cell_.formula_area),
                                 row_.text.copy(unescaped(text_)), cell_.has_cell_metadata);
  }
  text_.clear();
}

void SheetParser::close_inline_text() {
  cell_.inline_text = runs_.finish();
  if (std::string_view& text = cell_.inline_text.text; text.data() != nullptr) text = row_.text.copy(text);
  runs_.clear();
}

void SheetParser::close_cell() {
  const StoredCell stored{cell_.type, cell_.style, cell_.value, cell_.inline_text.text};
  const Value value = annotated(decode_cell(stored, typer_), cell_.inline_text, cell_.has_value_metadata);
  if (!row_.end_cell(value, cell_.style, cell_.formula)) {
    const Address address{row_.open_cell.row > 0 ? row_.open_cell.row : row_.open_row.number,
                          row_.open_cell.column};
    fail("{}!{}: the workbook is damaged: impossible address: the cell is repeated or out of place in row {}",
         subject_, to_text(address), row_.open_row.number);
  }
}

void SheetParser::close_row() {
  row_.end_row();
  RowList& list = parsed_.list;
  list.begin_row(row_.open_row.number, row_.open_row.marks);
  for (Cell cell : row_.cells) {
    cell.value = list.text.keep(cell.value);
    list.add(cell);
  }
  for (const Formula& formula : row_.formulas) list.formulas.push_back(formula.kept_in(list.text));
  list.style_bits |= row_.style_bits;
  list.end_row();
}

}  // namespace xlsx
