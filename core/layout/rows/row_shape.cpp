#include "core/layout/rows/row_shape.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/intl/unicode.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

/// Numbers that may be years, and those that may be one in `2019.12`.
constexpr int kFirstYear = 1800;
constexpr int kLastYear = 2200;
constexpr int kFirstYearOfMonth = 1950;

std::optional<int> year_of(const Value& value) {
  const std::int64_t number = value.kind == Kind::kInteger ? value.integer
                              : value.kind == Kind::kText ? parse_integer<int>(trim(value.text())).value_or(0)
                                                          : 0;
  return number >= kFirstYear && number <= kLastYear ? std::optional(static_cast<int>(number)) : std::nullopt;
}

/// The year of a label such as `2019 (p)` or `2019年`, or 0.
int marked_year_of(const Value& value) {
  constexpr std::size_t kLongestMarkedYear = 14;
  const std::string_view text = value.kind == Kind::kText ? trim(value.text()) : "";
  if (text.size() <= 4 || text.size() > kLongestMarkedYear || (is_digit(text[4]) && !text.ends_with(')')))
    return 0;
  return year_of(Value::of_text(text.substr(0, 4))).value_or(0);
}

/// `31.12.2019`, `2019.12.31` or `2019.12`. The groups of a number have three digits.
bool is_dotted_date(std::string_view text) {
  const std::size_t first = text.find('.');
  if (first == std::string_view::npos) return false;
  const std::size_t last = text.rfind('.');
  if (first < last) return last - first <= 3;
  const int month = text.size() - first == 3 ? parse_integer<int>(text.substr(first + 1)).value_or(0) : 0;
  return month >= 1 && month <= 12 &&
         year_of(Value::of_text(text.substr(0, first))).value_or(0) >= kFirstYearOfMonth;
}

/// Spans such as `2021-22` and `18-24` head columns, so they count as labels.
Content content_of_text(std::string_view text) {
  // Letters alone, such as `x` or `Missing`, may well name a column.
  if (!std::all_of(text.begin(), text.end(), is_letter) && (is_dash(text) || is_placeholder(text)))
    return Content::kPlaceholder;
  text.remove_prefix(leading_currency_sign(text).size());
  if (text.ends_with("€")) text.remove_suffix(std::string_view("€").size());
  text = trim(text);
  if (text.find_first_not_of("0123456789.,+-/:%() 'T") != std::string_view::npos || text.starts_with('T') ||
      std::none_of(text.begin(), text.end(), is_digit)) {
    return Content::kLabel;
  }
  const auto inner = [&](char c) { return std::count(text.begin() + 1, text.end(), c); };
  if (inner('-') >= 2 || inner('/') >= 2 || inner(':') >= 1 || is_dotted_date(text)) return Content::kMoment;
  const bool is_label = (inner('-') == 1 && !text.ends_with('-')) || inner('/') == 1 || inner('+') > 0 ||
                        (text.ends_with(')') && !text.starts_with('('));
  return is_label ? Content::kLabel : Content::kNumber;
}

bool stands_for_value(const Value& value) {
  constexpr std::size_t kLongestFlag = 4;
  if (value.kind != Kind::kText) return false;
  const std::string_view text = trim(value.text());
  if (is_missing_mark(text) || is_placeholder(text)) return true;
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,<>( "), text.size());
  const std::string_view flag = text.substr(end);
  return end > 1 && flag.size() <= kLongestFlag && std::none_of(flag.begin(), flag.end(), is_digit) &&
         std::any_of(text.begin(), text.end(), is_digit);
}

}  // namespace

RowShape shape_of(const Row& row) {
  RowShape shape;
  shape.number = row.number;
  std::string_view last_label;
  for (const Cell& cell : row.cells) {
    // A formula without a result is a value of some kind, and an error stands where one would.
    if (!is_filled(cell) && !cell.value.is_blank()) continue;
    const Content content = content_of(cell.value);
    if (shape.spots.empty() && content == Content::kLabel)
      shape.starts_with_caption = trim(cell.value.text()).ends_with(':');
    shape.spots.push_back(
        {cell.column, content,
         content == Content::kLabel ? marked_year_of(cell.value) : year_of(cell.value).value_or(0),
         stands_for_value(cell.value)});
    if (content != Content::kLabel) continue;
    ++shape.labels;
    shape.repeats_labels |= std::exchange(last_label, cell.value.text()) == cell.value.text();
  }
  return shape;
}

Content content_of(const Value& value) {
  if (year_of(value)) return Content::kYear;
  if (value.kind == Kind::kText) return content_of_text(trim(value.text()));
  if (value.kind == Kind::kBoolean) return Content::kBoolean;
  return kCalendarKinds.has(value.kind) || kClockKinds.has(value.kind) ? Content::kMoment : Content::kNumber;
}

bool RowShape::has_names_only() const {
  return std::all_of(spots.begin(), spots.end(), [](const Spot& spot) {
    return spot.content == Content::kLabel || spot.content == Content::kYear ||
           spot.content == Content::kMoment;
  });
}

bool RowShape::has_values() const {
  return std::any_of(spots.begin(), spots.end(), std::mem_fn(&Spot::is_value));
}

bool RowShape::has_run_of_years() const {
  std::vector<int> years;
  for (const Spot& spot : spots) {
    if (spot.year != 0) years.push_back(spot.year);
  }
  if (years.empty()) return false;
  const int span =
      *std::max_element(years.begin(), years.end()) - *std::min_element(years.begin(), years.end());
  constexpr int kDecade = 10;
  return span > 0 && span <= kDecade * static_cast<int>(years.size() - 1);
}

const RowShape::Spot* RowShape::find(std::uint32_t column) const {
  const auto found = std::partition_point(spots.begin(), spots.end(),
                                          [&](const Spot& spot) { return spot.column < column; });
  return found != spots.end() && found->column == column ? &*found : nullptr;
}

const RowShape* TopRows::at(std::size_t index) {
  while (shapes_.size() <= index) {
    const Row* row = rows_.peek(shapes_.size());
    if (row == nullptr) return nullptr;
    shapes_.push_back(shape_of(*row));
  }
  return &shapes_[index];
}

std::size_t TopRows::block_length(std::size_t index, std::size_t most) {
  std::size_t length = 0;
  for (; length < most && at(index + length + 1) != nullptr; ++length) {
    if (length > 0 && at(index + length + 1)->number != at(index + length)->number + 1) break;
  }
  return length;
}

TopRows::Below TopRows::below(std::size_t index, std::uint32_t column, std::size_t count) {
  Below below;
  for (std::size_t i = index + 1; i <= index + count && at(i) != nullptr; ++i) {
    const RowShape::Spot* spot = at(i)->find(column);
    if (spot == nullptr || spot->content == Content::kPlaceholder) continue;
    ++(spot->content == Content::kLabel    ? below.labels
       : spot->content == Content::kNumber ? below.numbers
       : spot->content == Content::kYear   ? below.years
                                           : below.others);
  }
  return below;
}

}  // namespace xlsx
