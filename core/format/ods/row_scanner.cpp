#include "core/format/ods/row_scanner.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/base/calendar.h"
#include "core/base/iso.h"
#include "core/model/cell_values.h"
#include "core/xml/number_scanner.h"
#include "core/xml/scanner.h"

namespace xlsx::ods {

namespace {

/// As skip_literal, for one that may be longer than the padding after the text.
template <std::size_t kSize>
[[gnu::always_inline]] inline bool skip_long(const char*& at,
                                             const char (&literal)[kSize]) {  // NOLINT(*-c-arrays)
  constexpr std::size_t kFirst = kScanPadding;
  static_assert(kSize > kFirst && kSize <= 2 * kFirst);
  if (std::memcmp(at, literal, kFirst) != 0 ||
      std::memcmp(at + kFirst, literal + kFirst, kSize - 1 - kFirst) != 0)
    return false;
  at += kSize - 1;
  return true;
}

std::string_view between(const char* start, const char* end) {
  return {start, static_cast<std::size_t>(end - start)};
}

/// The end of letters, digits and the like, which need no further check.
[[gnu::always_inline]] inline const char* skip_word(const char* at) {
  while (static_cast<signed char>(*at) > '&' && *at != '<') ++at;
  return at;
}

/// Reads `2024-03-01` or `2024-03-01T06:30:00`, up to a quote.
const char* scan_date(const char* at, Value& value) {
  std::string_view text = between(at, skip_word(at));
  const char* end = text.data() + text.size();
  const auto field = [&](std::string_view before) {
    return consume(text, before) ? consume_digits(text, 2, 2) : -1;
  };
  const int year = consume_digits(text, 4, 4);
  const int month = field("-");
  const int day = field("-");
  const auto midnight = (year | month | day) < 0
                            ? std::nullopt
                            : from_civil({year, static_cast<unsigned>(month), static_cast<unsigned>(day)});
  if (!midnight) return nullptr;
  value = Value::of(Kind::kDate, *midnight);
  if (text.empty()) return end;
  const int hours = field("T");
  const int minutes = field(":");
  const int seconds = field(":");
  if ((hours | minutes | seconds) < 0 || hours > 23 || minutes > 59 || seconds > 59 || !text.empty())
    return nullptr;
  value = Value::of(Kind::kTimestamp, *midnight + hours * kHour + minutes * kMinute + seconds * kSecond);
  return end;
}

/// Leaves `count` as it is if the attribute is absent. False if it is no count.
bool read_count(std::string_view text, std::uint32_t& count) {
  if (text.data() == nullptr) return true;
  count = parse_count(text).value_or(0);
  return count != 0;
}

}  // namespace

const char* RowScanner::scan(std::string_view xml) {
  const char* const end = xml.data() + xml.size();
  for (const char* start = xml.data();;) {
    const char* at = skip_xml_space(start);
    if (at == end) return end;
    if (!skip_literal(at, "<table:table-row") || (at = scan_row(at)) == nullptr) return start;
    start = at;
  }
}

std::uint32_t RowScanner::style_named(std::string_view name) {
  if (name.empty() || name.size() > sizeof(std::uint64_t)) return styles_.cell_style(name);
  std::uint64_t word = 0;
  for (const char c : name) word = word << 8U | static_cast<unsigned char>(c);
  KnownStyle& known = known_styles_[(word * 0x9E3779B97F4A7C15U) >> 58U];
  if (known.name != word) known = {word, styles_.cell_style(name)};
  return known.index;
}

const char* RowScanner::scan_value(const char* at, std::string_view& value) {
  // An attribute that is given twice is malformed.
  if (value.data() != nullptr) return nullptr;
  const char* start = at;
  bool has_reference = false;
  bool is_wide = false;
  for (; *(at = skip_word(at)) != '"'; ++at) {
    if (*at == '<' || static_cast<unsigned char>(*at) < ' ') return nullptr;
    has_reference |= *at == '&';
    is_wide |= !is_ascii(*at);
  }
  value = between(start, at);
  if (is_wide) {
    joined_.assign("  ").append(value).append("<").append(kScanPadding, '\0');
    if (bool is_encoded = false; scan_text(joined_.data() + 2, is_encoded) == nullptr) return nullptr;
  }
  if (has_reference) {
    joined_.clear();
    if (!append_decoded(joined_, value)) return nullptr;
    value = list.text.copy(joined_);
  }
  return at + 1;
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): the chain of conditions is a flat table
const char* RowScanner::scan_row(const char* at) {
  std::string_view row_style;
  std::string_view repeats;
  std::string_view visibility;
  std::string_view cell_style;
  while (*at == ' ') {
    std::string_view* value = skip_literal(at, " table:style-name=\"")                ? &row_style
                              : skip_literal(at, " table:number-rows-repeated=\"")    ? &repeats
                              : skip_literal(at, " table:visibility=\"")              ? &visibility
                              : skip_literal(at, " table:default-cell-style-name=\"") ? &cell_style
                                                                                      : nullptr;
    if (value == nullptr || (at = scan_value(at, *value)) == nullptr) return nullptr;
  }
  RowRun row;
  if (!read_count(repeats, row.count)) return nullptr;
  if (cell_style.data() != nullptr) row.style = style_named(cell_style);
  row.is_hidden = visibility == "collapse" || visibility == "filter";
  column_ = 1;
  if (!skip_literal(at, "/>")) {
    if (!skip_literal(at, ">")) return nullptr;
    do {
      at = skip_xml_space(at);
      if (skip_literal(at, "<table:table-cell")) {
        const char* end = scan_usual_cell(at);
        at = end != nullptr ? end : scan_cell(at, false);
      } else if (skip_literal(at, "</table:table-row>")) {
        break;
      } else {
        at = skip_literal(at, "<table:covered-table-cell") ? scan_cell(at, true) : nullptr;
      }
    } while (at != nullptr);
  }
  // The cells of a row that is declined stay behind the last row's, where nobody looks.
  if (at != nullptr) list.end_row(row);
  return at;
}

/// Compares the very bytes that LibreOffice writes for a number, a text or a date.
[[gnu::always_inline]] inline const char* RowScanner::scan_usual_cell(const char* at) {
  // It is filled in place, and counts only once it is whole.
  list.cells.make_room(1);
  CellRun& cell = *list.cells.end() = {};
  if (skip_literal(at, " table:style-name=\"")) {
    const char* start = std::exchange(at, skip_word(at));
    cell.style = style_named(between(start, at));
    if (*at++ != '"') return nullptr;
  }
  if (!skip_literal(at, " office:value-type=\"")) return nullptr;
  if (skip_literal(at, "float\" office:value=\"")) {
    if ((at = scan_number(at, cell.value)) == nullptr ||
        !skip_long(at, R"(" calcext:value-type="float"><text:p>)"))
      return nullptr;
  } else if (skip_literal(at, "date\" office:date-value=\"")) {
    if ((at = scan_date(at, cell.value)) == nullptr ||
        !skip_long(at, R"(" calcext:value-type="date"><text:p>)"))
      return nullptr;
  } else if (!skip_long(at, R"(string" calcext:value-type="string"><text:p>)")) {
    return nullptr;
  }
  bool is_encoded = false;
  const char* start = at;
  if ((at = scan_text(at, is_encoded)) == nullptr || is_encoded) return nullptr;
  if (cell.value.is_blank()) cell.value = text_cell(between(start, at));
  if (!skip_literal(at, "</text:p></table:table-cell>")) return nullptr;
  cell.column = std::exchange(column_, advance(column_, 1));
  list.cells.end_at(&cell + 1);
  return at;
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): the chain of conditions is a flat table
const char* RowScanner::scan_cell(const char* at, bool is_covered) {
  CellFacts facts;
  std::string_view style;
  std::string_view repeats;
  std::string_view rows;
  std::string_view columns;
  std::string_view currency;
  std::string_view validation;
  while (*at == ' ') {
    std::string_view* value = skip_literal(at, " table:style-name=\"")                ? &style
                              : skip_literal(at, " table:number-columns-repeated=\"") ? &repeats
                              : skip_literal(at, " office:value-type=\"")             ? &facts.type
                              : skip_literal(at, " calcext:value-type=\"")            ? &facts.extended_type
                              : skip_literal(at, " office:value=\"")                  ? &facts.number
                              : skip_literal(at, " office:date-value=\"")             ? &facts.date
                              : skip_literal(at, " office:time-value=\"")             ? &facts.time
                              : skip_literal(at, " office:boolean-value=\"")          ? &facts.boolean
                              : skip_literal(at, " office:string-value=\"")           ? &facts.string
                              : skip_literal(at, " table:formula=\"")                 ? &facts.formula
                              : skip_literal(at, " office:currency=\"")               ? &currency
                              : skip_literal(at, " table:number-rows-spanned=\"")     ? &rows
                              : skip_literal(at, " table:number-columns-spanned=\"")  ? &columns
                              : skip_literal(at, " table:content-validation-name=\"") ? &validation
                                                                                      : nullptr;
    if (value == nullptr || (at = scan_value(at, *value)) == nullptr) return nullptr;
  }
  if (!skip_literal(at, "/>")) {
    if (!skip_literal(at, ">") || (at = scan_paragraphs(at, facts.text)) == nullptr) return nullptr;
    if (!(is_covered ? skip_literal(at, "</table:covered-table-cell>")
                     : skip_literal(at, "</table:table-cell>")))
      return nullptr;
  }
  CellMark merge{CellMark::Is::kMerge, column_};
  if (!read_count(repeats, merge.count) || !read_count(rows, merge.rows) ||
      !read_count(columns, merge.columns))
    return nullptr;
  if (!is_covered && (merge.rows > 1 || merge.columns > 1)) list.marks.push_back(merge);
  CellRun cell{stored_value(facts), style.data() != nullptr ? style_named(style) : kInheritedStyle, column_,
               merge.count};
  if (!facts.formula.empty()) {
    list.formulas.push_back(facts.formula);
    cell.formula = static_cast<std::uint32_t>(list.formulas.size());
  }
  if (!cell.value.is_blank() || cell.formula != 0) list.cells.push_back(cell);
  column_ = advance(column_, cell.count);
  return at;
}

const char* RowScanner::scan_paragraphs(const char* at, std::string_view& text) {
  // A longer run of spaces is left to expat, which counts it against the limit on memory.
  constexpr std::uint32_t kMostSpaces = 99;
  joined_.clear();
  for (bool is_first = true;; is_first = false) {
    at = skip_xml_space(at);
    const bool is_empty = skip_literal(at, "<text:p/>");
    if (!is_empty && !skip_literal(at, "<text:p>")) {
      if (!is_first) text = list.text.copy(joined_);
      return at;
    }
    if (!is_first) joined_ += '\n';
    while (!is_empty && !skip_literal(at, "</text:p>")) {
      if (skip_literal(at, "<text:s/>")) {
        joined_ += ' ';
      } else if (skip_literal(at, "<text:s text:c=\"")) {
        const char* start = std::exchange(at, skip_word(at));
        const auto count = parse_count(between(start, at));
        if (!count || *count > kMostSpaces || !skip_literal(at, "\"/>")) return nullptr;
        joined_.append(*count, ' ');
      } else {
        bool is_encoded = false;
        const char* start = std::exchange(at, scan_text(at, is_encoded));
        const std::size_t size = joined_.size();
        // Text that starts a line may be indentation.
        if (at == nullptr || at == start || !append_decoded(joined_, between(start, at)) ||
            joined_[size] == '\n')
          return nullptr;
      }
    }
  }
}

}  // namespace xlsx::ods
