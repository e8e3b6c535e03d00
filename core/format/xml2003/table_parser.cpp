#include "core/format/xml2003/table_parser.h"

#include <algorithm>
#include <tuple>

#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/formula/r1c1.h"

namespace xlsx::xml2003 {
namespace {

// Workbook, Worksheet, Table, Row, Cell, Data.
constexpr std::size_t kRowDepth = 4;
constexpr std::size_t kCellDepth = 5;
constexpr std::size_t kDataDepth = 6;

}  // namespace

void TableParser::open(const Element& element) {
  const std::string_view name = element.name();
  if (element.depth() < kRowDepth) {
    table_style_ = styles_.style_of(element).value_or(0);
    if (table_style_ != 0) sheet_.style_columns(1, kLastColumn, table_style_);
  } else if (element.depth() == kRowDepth) {
    if (name == "Column") add_columns(element);
    if (name == "Row") begin_row(element);
  } else if (element.depth() == kCellDepth && element.is("Row", "Cell")) {
    begin_cell(element);
  } else if (cell_ && element.depth() == kDataDepth) {
    if (name == "Data") std::tie(cell_->has_data, cell_->type) = std::pair(true, element.get_local("Type"));
    if (name == "Comment")
      std::tie(cell_->comment, cell_->author) = std::pair("", element.get_local("Author"));
  } else if (equals_ignoring_case(name, "br")) {
    text(element, "\n");
  }
}

void TableParser::close(const Element& element) {
  if (element.depth() == kRowDepth && element.name() == "Row") end_row();
  if (element.depth() != kCellDepth || !cell_) return;
  end_cell(*cell_);
  cell_.reset();
  runs_.clear();
  memory_.clear();
}

void TableParser::text(const Element& element, std::string_view piece) {
  if (!cell_ || element.depth() < kDataDepth) return;
  memory_.add(2 * piece.size());
  if (element.name_at(kDataDepth) == "Data") return add_run(element, piece, *cell_);
  if (cell_->comment && element.name_at(kDataDepth) == "Comment" && element.depth() > kDataDepth)
    cell_->comment->append(piece);
}

void TableParser::add_run(const Element& element, std::string_view piece, OpenCell& cell) {
  if (runs_.size() + piece.size() > kLongestText)
    fail("{}!{}: the cell's text is too long", sheet_.subject(), to_text(cell.area));
  std::uint8_t traits = 0;
  runs_.reset_alignment();
  for (std::size_t depth = kDataDepth + 1; depth <= element.depth(); ++depth) {
    const std::string_view name = element.name_at(depth);
    if (name == "B") traits |= Look::kBold;
    if (name == "I") traits |= Look::kItalic;
    if (name == "S") traits |= Look::kStruck;
    if (name == "Sup" || name == "Sub") runs_.align(name == "Sup" ? "superscript" : "subscript");
  }
  cell.traits.add_run(element.depth() > kDataDepth ? std::optional(traits) : std::nullopt);
  runs_.append_verbatim(piece);
}

std::pair<std::uint32_t, std::uint32_t> TableParser::place(const Element& element, std::string_view span,
                                                           std::uint32_t last, std::uint32_t limit) const {
  const auto index = element.find_local("Index");
  const std::uint32_t first = index ? parse_integer<std::uint32_t>(trim(*index)).value_or(0) : last + 1;
  if (first <= last || first > limit) {
    fail("{}: the workbook is damaged: impossible address: {} {} follows {}, in or after row {}",
         sheet_.subject(), element.name(), index ? quote_text(shorten(*index, 20)) : std::to_string(first),
         last, std::max(row_, 1U));
  }
  return {first, first + std::min(parse_integer<std::uint32_t>(trim(element.get_local(span))).value_or(0),
                                  limit - first)};
}

void TableParser::add_columns(const Element& element) {
  const auto [first, last] =
      place(element, "Span", static_cast<std::uint32_t>(column_styles_.size()), kLastColumn);
  const std::uint32_t style = styles_.style_of(element).value_or(table_style_);
  column_styles_.resize(first - 1, table_style_);
  column_styles_.resize(last, style);
  if (style != table_style_) sheet_.style_columns(first, last, style);
  if (!is_xml_true(element.get_local("Hidden")) && !is_xml_zero(element.get_local("Width"))) return;
  for (std::uint32_t column = first; column <= last; ++column) sheet_.basics().hidden_columns[column] = true;
}

void TableParser::begin_row(const Element& element) {
  std::tie(row_, last_row_) = place(element, "Span", last_row_, kLastRow);
  is_row_hidden_ = is_xml_true(element.get_local("Hidden")) ||
                   (is_xml_zero(element.get_local("Height")) && element.get_local("AutoFitHeight") == "0");
  row_style_ = styles_.style_of(element);
  last_column_ = 0;
  sheet_.begin_row(row_, is_row_hidden_);
  if (row_style_) sheet_.style_rows(row_, last_row_, *row_style_);
}

void TableParser::end_row() {
  while (is_row_hidden_ && row_ < last_row_) sheet_.begin_row(++row_, true);
}

void TableParser::begin_cell(const Element& element) {
  const auto [left, right] = place(element, "MergeAcross", last_column_, kLastColumn);
  const std::uint32_t more_rows =
      parse_integer<std::uint32_t>(trim(element.get_local("MergeDown"))).value_or(0);
  const std::uint32_t inherited =
      row_style_.value_or(left <= column_styles_.size() ? column_styles_[left - 1] : table_style_);
  OpenCell& cell = cell_.emplace(OpenCell{{row_, left, row_ + std::min(more_rows, kLastRow - row_), right},
                                          styles_.style_of(element).value_or(inherited)});
  last_column_ = right;
  if (!cell.area.is_one_cell()) sheet_.add_merge(cell.area);
  if (const std::string_view link = element.get_local("HRef"); !link.empty())
    sheet_.add_link({row_, left, row_, left}, link);
  std::string_view formula = trim(element.get_local("Formula"));
  consume(formula, "of:");
  consume(formula, "=");
  if (formula.empty()) return;
  cell.formula = syntax::from_r1c1(formula, {row_, left});
  if (const auto area = parse_area(syntax::from_r1c1(element.get_local("ArrayRange"), {row_, left})))
    cell.array_area = to_text(*area);
}

void TableParser::end_cell(const OpenCell& cell) {
  const std::uint32_t column = cell.area.left;
  const Value value = cell.has_data ? value_of(cell, runs_.finish()) : Value();
  if (cell.formula) {
    const Formula formula{.text = *cell.formula, .array_area = cell.array_area};
    sheet_.add_cell(column, value, cell.style, &formula);
  } else if (!value.is_blank()) {
    sheet_.add_cell(column, value, cell.style);
  }
  sheet_.style_cell(column, cell.style, cell.traits);
  if (cell.comment) sheet_.add_comment({row_, column}, cell.author, *cell.comment);
}

/// Data that does not fit its type stays text.
Value TableParser::value_of(const OpenCell& cell, const JoinedText& joined) {
  const std::string_view text = trim(joined.text);
  if (cell.type == "String" || cell.type.empty()) return joined_cell(joined);
  if (text.empty()) return {};
  if (cell.type == "Number") return parse_number_cell(text).value_or(joined_cell(joined));
  if (cell.type == "DateTime") return moment_of(text, cell.style);
  if (cell.type == "Error") return Value::of(Kind::kError, text);
  if (cell.type == "Boolean" && (text == "0" || text == "1" || is_truth_word(text)))
    return Value::of_boolean(is_xml_true(lower_ascii(text)));
  return joined_cell(joined);
}

/// Excel writes any number under a format of dates or times as a moment, so that format tells what it stands
/// for.
Value TableParser::moment_of(std::string_view text, std::uint32_t style) {
  constexpr std::int64_t kLastOf1899 = -25'568 * kDay;
  const std::span<const StyleClass> classes = book_.styles().classes();
  Value moment = CellTyper(classes, book_.date_system()).from_iso(text, style);
  if (!kCalendarKinds.has(moment.kind)) return moment;
  const std::int64_t time = time_of_day(moment.integer);
  const bool is_bare_time =
      moment.integer - time == kLastOf1899 || moment.integer - time == kLastOf1899 - kDay;
  const double days =
      static_cast<double>(is_bare_time ? time : to_serial(moment.integer, book_.date_system())) / kDay;
  const FormatClass format = classes[style].of(days);
  if (format == FormatClass::kNumber || format == FormatClass::kZeroPadded) {
    if (is_bare_time) return Value::of(Kind::kTime, time);
    if (time == 0) moment.kind = Kind::kDate;
    return moment;
  }
  if (is_bare_time && format != FormatClass::kElapsed && format != FormatClass::kTime && time > 0)
    return Value::of(Kind::kTime, time);
  return days >= 0 ? number_cell(days) : moment;
}

}  // namespace xlsx::xml2003
