#include "core/write/report/totals_row.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/write/edit/cell_styles.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {

TotalsRow::TotalsRow(const ExportRequest& request, DateSystem system) : request_(request), system_(system) {
  for (const std::size_t column : std::set(request.totals.begin(), request.totals.end()))
    sums_.push_back({column});
}

void TotalsRow::add(const Value* row) {
  for (Sum& sum : sums_) {
    const Value& value = row[sum.column];
    if (value.kind == Kind::kText) {
      const std::string_view text = trim(value.text());
      if (!text.empty()) ++sum.others;
      if (Decimal::parse(text)) ++sum.numerals;
    } else if (value.kind == Kind::kBoolean) {
      ++sum.others;
    } else if (!value.is_blank()) {
      ++sum.terms;
      const double term = cell_number(value, system_);
      const double next = sum.number + term;
      sum.lost +=
          std::abs(sum.number) >= std::abs(term) ? sum.number - next + term : term - next + sum.number;
      sum.number = next;
      sum.has_clock_values |= kClockKinds.has(value.kind);
    }
  }
}

void TotalsRow::check(Reporter& reporter, const Place& sheet, const Area& data) const {
  for (const Sum& sum : sums_) {
    Place place = sheet;
    place.row = data.bottom + 1;
    place.column = data.left + static_cast<std::uint32_t>(sum.column);
    place.column_name = request_.columns[sum.column].name;
    if (sum.others > sum.terms) {
      fail(
          "{}: totals needs a numeric column, and this one has mostly text or booleans; give it a numeric "
          "type, such as DOUBLE, in types",
          place.to_text());
    }
    if (sum.numerals == 0) continue;
    reporter.warn(
        Code::kAmbiguous, Action::kSkipped, std::move(place),
        advised(fmt::format("the total leaves out {} written as text", counted(sum.numerals, "number")),
                "; give the column a numeric type, such as DOUBLE, in types"));
  }
}

Value TotalsRow::value_of(const Sum& sum) const {
  const double number = sum.number + sum.lost;
  if (!std::isfinite(number)) return Value::of(Kind::kError, "#NUM!");
  if (const auto time = sum.has_clock_values ? to_milliseconds(number, kDay) : std::nullopt)
    return Value::of(Kind::kDuration, *time);
  // Exact decimals have an exact sum, which their doubles miss by a little.
  const bool is_exact = request_.columns[sum.column].scale && std::abs(number) < 1e15;
  return Value::of_real(is_exact ? Decimal::from_double_as_shown(number).to_double().value_or(number)
                                 : number);
}

std::vector<Value> TotalsRow::values() const {
  std::vector<Value> row(request_.columns.size());
  for (const Sum& sum : sums_) row[sum.column] = value_of(sum);
  const auto other =
      std::find_if(row.begin(), row.end(), [](const Value& value) { return value.is_blank(); });
  if (other != row.end()) *other = Value::of_text("Total");
  return row;
}

std::string TotalsRow::spell(StyleBook& styles, const Area& data, SheetEdit& edit) const {
  const std::uint32_t base =
      request_.is_plain ? 0 : styles.derive(0, {.is_bold = true, .line_above = "thin"});
  CellStyles cell_styles(styles, request_.columns);
  const std::string digits = std::to_string(data.bottom + 1);
  const std::vector<Value> row = values();
  std::string xml = fmt::format(R"(<row r="{}">)", digits);
  for (std::uint32_t i = 0; i < row.size(); ++i) {
    const Value& value = row[i];
    const std::string letters = column_letters(data.left + i);
    const bool is_sum = !value.is_blank() && value.kind != Kind::kText;
    const std::uint32_t style = is_sum ? cell_styles.style_for(i, value, base) : base;
    if (value.is_blank() && style == 0) continue;
    edit.cover({data.bottom + 1, data.left + i, data.bottom + 1, data.left + i});
    if (!is_sum || data.bottom < data.top) {
      append_cell(xml, letters, digits, value, style, system_);
      continue;
    }
    const bool is_error = value.kind == Kind::kError;
    xml += fmt::format(R"(<c r="{0}{1}" s="{2}"{3}><f>SUBTOTAL(109,{0}{4}:{0}{5})</f><v>{6}</v></c>)",
                       letters, digits, style, is_error ? R"( t="e")" : "", data.top, data.bottom,
                       is_error ? std::string(value.text()) : fmt::to_string(cell_number(value, system_)));
  }
  return xml += "</row>";
}

}  // namespace xlsx
