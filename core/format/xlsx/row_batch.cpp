#include "core/format/xlsx/row_batch.h"

#include <utility>

#include "core/xml/number_scanner.h"

namespace xlsx {
namespace {

bool is_capital(char c) { return static_cast<unsigned char>(c - 'A') < 26; }

/// Reads the one to three capitals of a column. The caller must refuse a column past the last.
[[gnu::always_inline]] inline const char* scan_column(const char* at, std::uint32_t& column) {
  if (!is_capital(at[0])) return nullptr;
  column = static_cast<std::uint32_t>(at[0] - 'A' + 1);
  if (!is_capital(at[1])) return at + 1;
  column = column * 26 + static_cast<std::uint32_t>(at[1] - 'A' + 1);
  if (!is_capital(at[2])) return at + 2;
  column = column * 26 + static_cast<std::uint32_t>(at[2] - 'A' + 1);
  return at + 3;
}

/// Reads the digits of a style and the closing quote.
[[gnu::always_inline]] inline const char* scan_style(const char* at, std::uint32_t& style) {
  const char* limit = at + 6;
  for (; is_digit(*at) && at < limit; ++at) style = style * 10 + static_cast<std::uint32_t>(*at - '0');
  return *at == '"' ? at + 1 : nullptr;
}

/// Skips markup that is `bare` where tags have no prefix, and `prefixed` otherwise.
template <bool kHasPrefix, std::size_t kSize>
[[gnu::always_inline]] inline bool skip_markup(const char*& at, const KnownBytes& prefixed,
                                               const char (&bare)[kSize]) {  // NOLINT(*-c-arrays)
  return kHasPrefix ? prefixed.skip(at) : skip_literal(at, bare);
}

}  // namespace

RowBatch::RowBatch(const CellTyper& typer, std::string_view prefix) : typer_(typer), text_(prefix) {
  const std::string open = "<" + std::string(prefix);
  const std::string close = "</" + std::string(prefix);
  row_start_ = KnownBytes(open + "row r=\"");
  row_end_ = KnownBytes(close + "row>");
  cell_start_ = KnownBytes(open + "c r=\"");
  cell_end_ = KnownBytes(close + "c>");
  value_start_ = KnownBytes(">" + open + "v>");
  value_end_ = KnownBytes(close + "v>" + close + "c>");
  inline_start_ = KnownBytes(">" + open + "is>" + open + "t");
  inline_end_ = KnownBytes(close + "t>" + close + "is>");
}

const char* RowBatch::scan(std::string_view xml) {
  end_ = xml.data() + xml.size();
  const char* at = xml.data();
  while (const char* next = scan_row(at = skip_xml_space(at))) at = next;
  return at;
}

const char* RowBatch::scan_row(const char* at) {
  bool is_empty = false;
  if ((at = scan_row_tag(at, is_empty)) == nullptr) return nullptr;
  while (!is_empty) {
    at = text_.prefix().empty() ? scan_usual_cells<false>(at) : scan_usual_cells<true>(at);
    if (row_end_.skip(at)) break;
    Tag tag;
    if ((at = scan_tag(at, text_.prefix(), tag)) == nullptr) return nullptr;
    if (tag.is_end && tag.name == "row") break;
    if (tag.is_end || tag.name != "c" || (at = scan_any_cell(at, tag)) == nullptr) return nullptr;
    at = skip_xml_space(at);
  }
  widest_ = std::max(widest_, list.open_cell.column);
  list.end_row();
  return at;
}

const char* RowBatch::scan_row_tag(const char* at, bool& is_empty) {
  std::string_view number;
  std::uint64_t parsed = 0;
  const char* tail = at;
  if (row_start_.skip(tail)) {
    const char* digits = std::exchange(tail, scan_digits(tail, parsed));
    if (*tail == '"') number = {digits, static_cast<std::size_t>(tail - digits)};
  }
  if (!number.empty() && !row_tail_.empty() &&
      std::string_view(tail, static_cast<std::size_t>(end_ - tail)).starts_with(row_tail_)) {
    at = tail + row_tail_.size();
  } else {
    Tag tag;
    at = scan_tag(at, text_.prefix(), tag);
    if (at == nullptr || tag.is_end || tag.name != "row") return nullptr;
    row_tail_ = number.empty() ? "" : std::string_view(tail, static_cast<std::size_t>(at - tail));
    row_tail_marks_ = make_marks(tag.get("hidden"), tag.get("ht"), tag.get("outlineLevel"));
    number = tag.get("r");
    parsed = 0;
  }
  is_empty = at[-2] == '/';

  // If the row has no number, or one of eight digits, no address matches and its cells are read tag by tag.
  const bool has_usual_number =
      !number.empty() && number.size() < sizeof address_end_ && number.end()[0] == '"';
  address_end_size_ = number.size() + 1;
  address_end_mask_ = has_usual_number ? ~std::uint64_t{0} >> (64 - 8 * address_end_size_) : 0;
  address_end_ = has_usual_number ? load_word(number.data()) & address_end_mask_ : 1;
  if (!has_usual_number || parsed < 1 || parsed > kLastRow)
    return list.begin_row(number, row_tail_marks_) ? at : nullptr;
  list.begin_row(static_cast<std::uint32_t>(parsed), row_tail_marks_);
  return at;
}

/// Reads what follows the start of an inline string's `t`, to the end of the cell.
template <bool kHasPrefix>
[[gnu::always_inline]] inline const char* RowBatch::scan_usual_inline_text(const char* at, Value& value) {
  if (!skip_literal(at, ">") && !skip_literal(at, " xml:space=\"preserve\">")) return nullptr;
  const char* start = std::exchange(at, find_special(at));
  std::string_view text(start, static_cast<std::size_t>(at - start));
  if (*at == '<' && !text.empty() && text.front() != ' ' && text.back() != ' ') {
    value = Value::of_text(text);
  } else if ((at = scan_unusual_inline_text(start, value)) == nullptr) {
    return nullptr;
  }
  if (!kHasPrefix) return skip_literal(at, "</t></is></c>") ? at : nullptr;
  return inline_end_.skip(at) && cell_end_.skip(at) ? at : nullptr;
}

const char* RowBatch::scan_unusual_inline_text(const char* at, Value& value) {
  bool is_encoded = false;
  const char* end = scan_text(at, is_encoded);
  if (end == nullptr) return nullptr;
  std::string_view text(at, static_cast<std::size_t>(end - at));
  if (is_encoded && !text_.decode(text)) return nullptr;
  value = text_cell(is_encoded ? keep(text) : text);
  return end;
}

/// Reads what follows a cell's address and style, to the end of the cell. Sets `is_text` for a string.
template <bool kHasPrefix>
[[gnu::always_inline]] inline const char* RowBatch::scan_usual_content(const char* at, Cell& cell,
                                                                       bool& is_text) {
  // Skips the cell's type, and the markup up to its value.
  const auto skip_up_to_value = [&](const auto& type, const auto& bare) __attribute__((always_inline)) {
    const char* next = at;
    if (!(kHasPrefix ? skip_literal(next, type) && value_start_.skip(next) : skip_literal(next, bare)))
      return false;
    at = next;
    return true;
  };
  if (skip_up_to_value("", "><v>") || skip_up_to_value(R"( t="n")", R"( t="n"><v>)")) {
    if ((at = scan_number(at, cell.value)) == nullptr) return nullptr;
    typer_.apply_style(cell.value, cell.style);
  } else if (skip_up_to_value(R"( t="s")", R"( t="s"><v>)")) {
    std::uint64_t index = 0;
    const char* digits = std::exchange(at, scan_digits(at, index));
    if (at == digits || at - digits > 18) return nullptr;
    cell.value = Value::of(Kind::kSharedString, static_cast<std::int64_t>(index));
    is_text = true;
  } else if (skip_up_to_value(R"( t="b")", R"( t="b"><v>)")) {
    if ((*at | 1) != '1') return nullptr;
    cell.value = Value::of_boolean(*at++ == '1');
  } else {
    is_text = skip_literal(at, R"( t="inlineStr")") && skip_markup<kHasPrefix>(at, inline_start_, "><is><t");
    return is_text ? scan_usual_inline_text<kHasPrefix>(at, cell.value) : nullptr;
  }
  return skip_markup<kHasPrefix>(at, value_end_, "</v></c>") ? at : nullptr;
}

/// Takes cells for as long as they are spelled the usual way, and returns where that ends.
template <bool kHasPrefix>
const char* RowBatch::scan_usual_cells(const char* at) {
  std::uint32_t last_column = list.open_cell.column;
  std::uint32_t last_filled_column = list.last_filled_column;
  // Columns only grow, so a bound on them is one on the count of cells.
  list.cells.make_room(widest_);
  list.texts.make_room(widest_);
  const std::uint32_t column_limit = widest_;
  auto position = static_cast<std::uint32_t>(list.cells.size());
  Cell* cell = list.cells.end();
  std::uint32_t* text = list.texts.end();
  for (const char* next = at; skip_markup<kHasPrefix>(next, cell_start_, "<c r=\""); at = next) {
    std::uint32_t column = 0;
    std::uint32_t style = 0;
    next = scan_column(next, column);
    if (next == nullptr || (load_word(next) & address_end_mask_) != address_end_) break;
    next += address_end_size_;
    if (column <= last_filled_column || column > column_limit) break;
    if (skip_literal(next, " s=\"") && (next = scan_style(next, style)) == nullptr) break;
    if (!skip_literal(next, "/>")) {
      cell->style = style;
      cell->column = static_cast<std::uint16_t>(column);
      cell->formula = 0;
      bool is_text = false;
      if ((next = scan_usual_content<kHasPrefix>(next, *cell, is_text)) == nullptr) break;
      if (is_text) *text++ = position;
      ++cell;
      ++position;
      last_filled_column = column;
      if (style != 0) list.style_bits |= style;
    }
    last_column = column;
  }
  list.cells.end_at(cell);
  list.texts.end_at(text);
  list.open_cell.column = last_column;
  list.last_filled_column = last_filled_column;
  return at;
}

const char* RowBatch::scan_any_cell(const char* at, const Tag& start) {
  if (!list.begin_cell(start.get("r"))) return nullptr;
  StoredCell cell{start.get("t"), parse_integer<std::uint32_t>(start.get("s")).value_or(0), {}, {}};
  std::optional<Formula> formula;
  JoinedText inline_text;
  for (Tag tag; !start.is_empty;) {
    if ((at = scan_tag(at, text_.prefix(), tag)) == nullptr) return nullptr;
    if (tag.is_end) {
      if (tag.name != "c") return nullptr;
      break;
    }
    if (tag.name == "is") {
      inline_text = {};
      if (!tag.is_empty && (at = text_.rich(at, "is", inline_text)) == nullptr) return nullptr;
      if (inline_text.text.data() != nullptr) inline_text.text = list.text.copy(inline_text.text);
      continue;
    }
    std::string_view text = "";  // NOLINT(readability-redundant-string-init): null data would mean absent
    if (!tag.is_empty && (at = text_.plain(at, tag.name, text)) == nullptr) return nullptr;
    if (tag.name == "v") {
      cell.value = keep(text);
    } else if (tag.name == "f") {
      formula =
          make_formula(tag.get("t"), tag.get("si"), tag.get("ref"), keep(text), !start.get("cm").empty());
    }
  }
  cell.inline_text = inline_text.text;
  const Value value = annotated(decode_cell(cell, typer_), inline_text, !start.get("vm").empty());
  return list.end_cell(value, cell.style, formula) ? at : nullptr;
}

std::string_view RowBatch::keep(std::string_view text) {
  return text_.is_borrowed(text) ? list.text.copy(text) : text;
}

}  // namespace xlsx
