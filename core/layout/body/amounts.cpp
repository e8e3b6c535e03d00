#include "core/layout/body/amounts.h"

#include <algorithm>
#include <array>

#include "core/value/number_text.h"
#include "core/value/plain_spellings.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

constexpr std::ptrdiff_t kColumnsFromEachSide = 8;
constexpr double kCent = 0.01;

bool parse_amount(std::string_view text, bool has_decimal_comma, TypedNumber& number) {
  static const std::array<Marks, 4> kMarks{{{".", ","}, {".", "'"}, {",", "."}, {",", " "}}};
  const std::size_t first = has_decimal_comma ? 2 : 0;
  return parse_number_text(text, kMarks.at(first), number) ||
         parse_number_text(text, kMarks.at(first + 1), number);
}

/// What the first rows hold in a column.
struct AmountSample {
  bool has_numbers = false;
  bool has_durations = false;
  bool has_marked_text = false;
  bool has_codes = false;
  bool has_fractions = false;
  bool has_percentages = false;
  bool needs_comma = false;

  void add(const Cell& cell, const Styles& styles) {
    has_percentages |= styles.format_code(cell.style).find('%') != std::string_view::npos;
    has_numbers |= kNumberKinds.has(cell.value.kind);
    has_durations |= kClockKinds.has(cell.value.kind);
    has_fractions |= cell.value.kind == Kind::kReal;
    if (cell.value.kind != Kind::kText) return;
    TypedNumber number;
    const std::string_view text = trim(cell.value.text());
    if (!parse_amount(text, false, number)) {
      if (!parse_amount(text, true, number)) return;
      needs_comma = true;
    }
    has_marked_text |= number.has_marks || !number.sign_of_unit.empty();
    has_codes |= number.is_code;
    has_fractions |= number.has_fraction;
    has_percentages |= number.sign_of_unit == "%";
  }
};

}  // namespace

double AmountColumn::other_amount_of(const Value& value) const {
  PlainNumber plain;
  if (value.kind == Kind::kText &&
      plain.read(value.text(), has_decimal_comma ? PlainMarks{',', '.'} : PlainMarks()))
    return plain.to_double();
  return unusual_amount_of(value);
}

[[gnu::noinline]] double AmountColumn::unusual_amount_of(const Value& value) const {
  if (kClockKinds.has(value.kind)) return static_cast<double>(value.integer);
  if (value.kind != Kind::kText && value.kind != Kind::kDecimal) return 0;
  TypedNumber number;
  const bool is_number =
      parse_amount(trim(value.text()), has_decimal_comma && value.kind == Kind::kText, number);
  return is_number ? number.value.to_double().value_or(0) : 0;
}

std::vector<AmountColumn> find_amount_columns(const TableShape& shape, const RowQueue& rows,
                                              const Header& header, const Styles& styles) {
  std::vector<std::pair<std::uint32_t, AmountSample>> samples;
  std::uint32_t first_label = 0;
  bool has_numbers = false;
  bool needs_comma = false;
  for (const TableShape::Column& column : shape.columns()) {
    if (!column.holds_values()) {
      if (first_label == 0 && column.words > 0 && shape.is_mostly_filled(column)) first_label = column.column;
      continue;
    }
    AmountSample sample;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (const Cell* cell = rows.at(i).find(column.column)) sample.add(*cell, styles);
    }
    if (column.numbers + column.years == 0 && !sample.has_durations) continue;
    has_numbers |= sample.has_numbers;
    needs_comma |= sample.needs_comma;
    samples.emplace_back(column.column, sample);
  }
  std::vector<AmountColumn> columns;
  for (const auto& [column, sample] : samples) {
    // Beside true numbers, digits that were kept as text are codes.
    const bool is_text = !sample.has_numbers && !sample.has_durations;
    if (is_text && (sample.has_codes || (has_numbers && !sample.has_marked_text))) continue;
    const HeaderName* name = header.find(column);
    const bool is_key = column < first_label && samples.back().first > first_label;
    const bool is_rate = sample.has_percentages || (name != nullptr && names_a_rate(name->name));
    AmountColumn& added = columns.emplace_back();
    added.column = column;
    added.is_exempt = is_key || is_rate;
    added.has_decimal_comma = needs_comma;
    added.unit = sample.has_fractions ? kCent : 1;
  }
  if (std::ssize(columns) > 2 * kColumnsFromEachSide)
    columns.erase(columns.begin() + kColumnsFromEachSide, columns.end() - kColumnsFromEachSide);
  return columns;
}

}  // namespace xlsx
