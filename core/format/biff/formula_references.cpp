#include "core/format/biff/formula_references.h"

#include <algorithm>
#include <optional>

#include "core/base/text.h"
#include "core/formula/sheets.h"
#include "core/formula/table_reference.h"

namespace xlsx {

namespace {

constexpr std::string_view kDeletedReference = "#REF!";

std::optional<std::vector<std::string>> table_row_words(std::uint32_t rows) {
  using Words = std::vector<std::string>;
  switch (rows) {
    case 0: return Words{};
    case 1: return Words{"[#All]"};
    case 2: return Words{"[#Headers]"};
    case 4: return Words{"[#Data]"};
    case 6: return Words{"[#Headers]", "[#Data]"};
    case 8: return Words{"[#Totals]"};
    case 12: return Words{"[#Data]", "[#Totals]"};
    case 16: return Words{"[#This Row]"};
    default: return std::nullopt;
  }
}

}  // namespace

std::uint32_t ReferenceWriter::last_row() const {
  if (context_.version == BiffVersion::k12) return kLastRow - 1;
  return context_.version == BiffVersion::k8 ? 0xFFFF : 0x3FFF;
}

ReferenceWriter::Corner ReferenceWriter::corner(std::uint32_t row, std::uint32_t column,
                                                bool has_offsets) const {
  const std::uint32_t flags = context_.version < BiffVersion::k8 ? row : column;
  const bool is_row_relative = (flags & 0x8000U) != 0;
  const bool is_column_relative = (flags & 0x4000U) != 0;
  if (has_offsets && is_row_relative) row += cell_.row - 1;
  if (has_offsets && is_column_relative) column += cell_.column - 1;
  return {row & last_row(), column & last_column(), is_row_relative, is_column_relative};
}

void ReferenceWriter::append_corner(const Corner& corner, bool has_column, bool has_row) {
  if (has_column && !corner.is_column_relative) text_ += '$';
  if (has_column) text_ += column_letters(corner.column + 1);
  if (has_row && !corner.is_row_relative) text_ += '$';
  if (has_row) text_ += std::to_string(corner.row + 1);
}

void ReferenceWriter::cells(bool is_area, bool has_offsets) {
  const std::uint32_t top = bytes_.number(row_size());
  if (!is_area) {
    append_corner(corner(top, bytes_.number(column_size()), has_offsets), true, true);
    return;
  }
  const std::uint32_t bottom = bytes_.number(row_size());
  const Corner first = corner(top, bytes_.number(column_size()), has_offsets);
  const Corner last = corner(bottom, bytes_.number(column_size()), has_offsets);
  const bool is_whole_rows = first.column == 0 && last.column == last_column();
  const bool is_whole_columns = !is_whole_rows && first.row == 0 && last.row == last_row();
  append_corner(first, !is_whole_rows, !is_whole_columns);
  text_ += ':';
  append_corner(last, !is_whole_rows, !is_whole_columns);
}

void ReferenceWriter::deleted_cells(bool is_area) {
  bytes_.take((row_size() + column_size()) * (is_area ? 2 : 1));
  text_ += kDeletedReference;
}

std::string ReferenceWriter::book_mark(std::size_t book) const {
  const auto end = context_.books.begin() + static_cast<std::ptrdiff_t>(book);
  const auto before = std::count_if(context_.books.begin(), end, [](const FormulaContext::Book& other) {
    return !other.is_own && !other.sheets.empty();
  });
  return '[' + std::to_string(before + 1) + ']';
}

bool ReferenceWriter::append_sheets(std::string_view mark, const std::vector<std::string>& sheets,
                                    std::int32_t first, std::int32_t last) {
  constexpr std::int32_t kWholeBook = -2;
  if (first == kWholeBook) {
    text_.append(mark) += '!';
    return true;
  }
  if (first < 0 || last < 0) {
    text_.append(mark) += kDeletedReference;
    return true;
  }
  if (static_cast<std::size_t>(std::max(first, last)) >= sheets.size()) return false;
  const std::string& from = sheets[static_cast<std::size_t>(first)];
  const std::string& to = sheets[static_cast<std::size_t>(last)];
  std::string names = std::string(mark) + from;
  if (first != last) names += ':' + to;
  text_ += sheet_needs_quotes(from) || (first != last && sheet_needs_quotes(to)) ? quote_text(names) : names;
  text_ += '!';
  return true;
}

bool ReferenceWriter::sheets_of_span(std::size_t index) {
  if (index >= context_.spans.size() || context_.spans[index].book >= context_.books.size()) return false;
  const FormulaContext::SheetSpan& span = context_.spans[index];
  const FormulaContext::Book& book = context_.books[span.book];
  return book.is_own ? append_sheets("", context_.sheets, span.first, span.last)
                     : append_sheets(book_mark(span.book), book.sheets, span.first, span.last);
}

bool ReferenceWriter::cells_of_sheets(bool is_area, bool has_offsets, bool is_deleted) {
  const std::size_t start = text_.size();
  const std::uint32_t index = bytes_.number(2);
  if (context_.version < BiffVersion::k8) {
    bytes_.take(8);
    const auto first = static_cast<std::int16_t>(bytes_.number(2));
    const auto last = static_cast<std::int16_t>(bytes_.number(2));
    const bool is_own = static_cast<std::int16_t>(index) < 0;
    if (!(is_own ? append_sheets("", context_.sheets, first, last) : sheets_of_span(index - 1))) return false;
  } else if (!sheets_of_span(index)) {
    return false;
  }
  // Of a reference to a deleted sheet, xlsx keeps the error alone.
  const bool has_no_sheet = std::string_view(text_).substr(start) == kDeletedReference;
  if (has_no_sheet) text_.resize(start);
  if (is_deleted || has_no_sheet) {
    deleted_cells(is_area);
  } else {
    cells(is_area, has_offsets);
  }
  return true;
}

bool ReferenceWriter::append_name(const std::vector<std::string>& names, std::uint32_t number) {
  if (number == 0 || number > names.size() || names[number - 1].empty()) return false;
  text_ += names[number - 1];
  return true;
}

bool ReferenceWriter::name() {
  const std::uint32_t number = bytes_.number(row_size());
  switch (context_.version) {
    case BiffVersion::k2: bytes_.take(5); break;
    case BiffVersion::k3:
    case BiffVersion::k4: bytes_.take(8); break;
    case BiffVersion::k5: bytes_.take(12); break;
    case BiffVersion::k8: bytes_.take(2); break;
    case BiffVersion::k12: break;
  }
  return append_name(context_.names, number);
}

bool ReferenceWriter::name_of_book() {
  std::size_t index = bytes_.number(2);
  std::uint32_t number = 0;
  if (context_.version < BiffVersion::k8) {
    bytes_.take(8);
    number = bytes_.number(2);
    bytes_.take(12);
    if (static_cast<std::int16_t>(index) < 0) return append_name(context_.names, number);
    --index;
  } else {
    number = bytes_.number(4);
  }
  if (index >= context_.spans.size() || context_.spans[index].book >= context_.books.size()) return false;
  const FormulaContext::SheetSpan& span = context_.spans[index];
  const FormulaContext::Book& book = context_.books[span.book];
  if (span.first >= 0 && (book.is_own || !book.sheets.empty())) {
    if (!sheets_of_span(index)) return false;
  } else if (!book.is_own && !book.sheets.empty()) {
    text_ += book_mark(span.book) + '!';
  }
  return append_name(book.is_own ? context_.names : book.names, number);
}

bool ReferenceWriter::part_of_table() {
  constexpr std::uint32_t kSpaceInBrackets = 0x80;
  constexpr std::uint32_t kSpaceAfterComma = 0x100;
  constexpr std::uint32_t kIsDeleted = 0x1000;
  constexpr std::uint32_t kIsInOtherBook = 0x2000;
  bytes_.take(2);
  const std::uint32_t flags = bytes_.number(2);
  const std::uint32_t id = bytes_.number(4);
  const std::uint32_t first = bytes_.number(2);
  const std::uint32_t last = bytes_.number(2);
  if ((flags & kIsInOtherBook) != 0) return false;
  if ((flags & kIsDeleted) != 0) {
    text_ += kDeletedReference;
    return true;
  }
  const auto table = std::find_if(context_.tables.begin(), context_.tables.end(),
                                  [&](const FormulaContext::Table& other) { return other.id == id; });
  auto parts = table_row_words((flags >> 2U) & 0x1FU);
  if (table == context_.tables.end() || !parts) return false;
  const bool has_one_column = (flags & 3U) == 1;
  const bool has_two_columns = (flags & 3U) == 2;
  bool needs_outer_brackets = has_two_columns;
  if (has_one_column || has_two_columns) {
    if (first >= table->columns.size() || (has_two_columns && last >= table->columns.size())) return false;
    const std::string& column = table->columns[first];
    parts->push_back(syntax::bracketed_column(column));
    if (has_two_columns) parts->back() += ':' + syntax::bracketed_column(table->columns[last]);
    needs_outer_brackets |= column.starts_with(' ') || column.ends_with(' ');
  }
  const std::string inner = join(*parts, (flags & kSpaceAfterComma) != 0 ? ", " : ",");
  const std::string padding = (flags & kSpaceInBrackets) != 0 ? " " : "";
  text_ += table->name;
  text_ += needs_outer_brackets || parts->size() != 1 ? '[' + padding + inner + padding + ']' : inner;
  return true;
}

}  // namespace xlsx
