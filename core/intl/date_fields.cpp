#include "core/intl/date_fields.h"

#include <algorithm>
#include <array>

#include "core/base/calendar.h"
#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

constexpr std::string_view kPatternLetters = "GyYuUrQqMLwWdDFgEecabBhHkKmsSAzZOvVXx";
constexpr std::string_view kHourLetters = "hHkK";
constexpr std::size_t kLongestDatePattern = 200;

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

bool consume_ignoring_case(std::string_view& text, std::string_view word) {
  if (!equals_ignoring_case(text.substr(0, word.size()), word)) return false;
  text.remove_prefix(word.size());
  return true;
}

/// A space in the pattern takes any run of spaces.
bool consume_literal(std::string_view& text, std::string_view literal) {
  for (std::size_t at = 0; at < literal.size(); ++at) {
    if (literal[at] != ' ') {
      if (text.empty() || to_lower(text[0]) != to_lower(literal[at])) return false;
      text.remove_prefix(1);
    } else if (at == 0 || literal[at - 1] != ' ') {
      if (space_length(text) == 0) return false;
      while (const std::size_t length = space_length(text)) text.remove_prefix(length);
    }
  }
  return true;
}

}  // namespace

struct DateFields::Parts {
  int century_start = 0;
  int year = 0;
  int month = 1;
  int day = 1;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int millisecond = 0;
  bool is_afternoon = false;
};

int consume_month_name(std::string_view& text) {
  static constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                            "may",       "june",     "july",     "august",
                                                            "september", "october",  "november", "december"};
  for (std::size_t i = 0; i < kMonths.size() && text.size() >= 3; ++i) {
    if (to_lower(text[0]) != kMonths[i][0] || !consume_ignoring_case(text, kMonths[i].substr(0, 3))) continue;
    if (!consume_ignoring_case(text, kMonths[i].substr(3)) && kMonths[i] == "september") {
      consume_ignoring_case(text, "t");
    }
    return static_cast<int>(i) + 1;
  }
  return -1;
}

bool DateFields::Field::is_number() const {
  return is_one_of(letter, "ydHhmsS") || (letter == 'M' && width < 3);
}

DateFields::DateFields(std::string_view pattern) {
  if (pattern.size() > kLongestDatePattern) fail("a pattern may have at most {} bytes", kLongestDatePattern);
  split(pattern);
  if (!has_any(kPatternLetters))
    fail("{} is not a date or time pattern such as 'dd.MM.yyyy'", quote_text(pattern));
  respell();
  find_kind();
  has_half_days_ = has_any("abB");
  for (std::size_t i = 1; i < fields_.size(); ++i) {
    if (fields_[i - 1].is_number() && fields_[i].is_number())
      fields_[i - 1].is_packed = fields_[i].is_packed = true;
  }
  find_digit_places();
}

void DateFields::find_digit_places() {
  if (fields_.size() != 5 || !has_any("y") || !has_any("M") || !has_any("d")) return;
  DigitPlaces places;
  std::size_t at = 0;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    if (i % 2 == 1) {
      if (field.literal.size() != 1 || !is_one_of(field.literal[0], "/.-")) return;
      places.separators.at(i / 2) = at++;
    } else {
      if (!field.is_number()) return;
      (field.letter == 'y' ? places.year : field.letter == 'M' ? places.month : places.day) = at;
      at += field.letter == 'y' ? 4 : 2;
    }
  }
  places_ = places;
}

void DateFields::split(std::string_view pattern) {
  bool is_quoted = false;
  for (std::string_view rest = pattern; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest[0];
    if (c == '\'' && !rest.starts_with("''")) {
      is_quoted = !is_quoted;
      continue;
    }
    const char letter = is_letter(c) && !is_quoted ? c : '\0';
    if (letter != 0 && !is_one_of(letter, kPatternLetters)) {
      fail("the pattern {} has the unknown letter {}; put literal text in single quotes", quote_text(pattern),
           c);
    }
    if (fields_.empty() || fields_.back().letter != letter) fields_.push_back({letter, 0, "", false});
    ++fields_.back().width;
    if (letter == 0) fields_.back().literal += c;
    if (c == '\'') rest.remove_prefix(1);
  }
  if (is_quoted) fail("the pattern {} lacks a closing quote", quote_text(pattern));
}

void DateFields::respell() {
  std::vector<Field*> lettered;
  for (Field& field : fields_) {
    if (field.letter != 0) lettered.push_back(&field);
  }
  // As in Excel, `m` is a minute only after an hour or before seconds.
  const bool may_mean_month = !has_any("ML") && (has_any("yYdD") || !has_any("hHkKs"));
  for (std::size_t i = 0; may_mean_month && i < lettered.size(); ++i) {
    const bool is_minute = (i > 0 && is_one_of(lettered[i - 1]->letter, kHourLetters)) ||
                           (i + 1 < lettered.size() && lettered[i + 1]->letter == 's');
    if (lettered[i]->letter == 'm' && !is_minute) lettered[i]->letter = 'M';
  }
  // Nobody means the month by HH:MM, or hundredths by mm:SS.
  for (std::size_t i = 1; i < lettered.size(); ++i) {
    Field& field = *lettered[i];
    const char before = field.width == 2 && lettered[i][-1].literal == ":" ? lettered[i - 1]->letter : '\0';
    if (field.letter == 'M' && is_one_of(before, kHourLetters)) field.letter = 'm';
    if (field.letter == 'S' && before == 'm') field.letter = 's';
  }
  for (Field* field : lettered) {
    if (field->letter == 'D' && has_any("ML")) field->letter = 'd';
    if (field->letter == 'Y' && !has_any("w")) field->letter = 'y';
  }
}

void DateFields::find_kind() {
  const bool has_day = has_any("yYur") && (has_any("ML") || !has_any("d"));
  const bool has_clock = has_any("hHkKAm");
  if (has_day) {
    kind_ = has_zone() ? Kind::kTimestampTz : has_clock ? Kind::kTimestamp : Kind::kDate;
  } else if (has_clock && !has_calendar() && !has_zone()) {
    kind_ = Kind::kTime;
  }
}

bool DateFields::has_any(std::string_view letters) const {
  return std::any_of(fields_.begin(), fields_.end(),
                     [&](const Field& field) { return is_one_of(field.letter, letters); });
}

std::string DateFields::icu_pattern(bool is_for_reading) const {
  std::string pattern;
  for (const Field& field : fields_) {
    if (field.letter == 0) {
      const std::string quoted = quote_text(field.literal);
      const bool is_only_quotes = field.literal.find_first_not_of('\'') == std::string::npos;
      pattern += is_only_quotes ? quoted.substr(1, quoted.size() - 2) : quoted;
    } else if (is_for_reading && field.letter == 'y' && field.width < 4) {
      pattern += "yy";
    } else {
      pattern.append(field.width,
                     is_for_reading && field.letter == 'h' && !has_half_days_ ? 'H' : field.letter);
    }
  }
  return pattern;
}

std::size_t DateFields::packed_width() const {
  std::size_t width = 0;
  for (const Field& field : fields_) {
    if (!field.is_number()) return 0;
    width += field.width;
  }
  return width;
}

bool DateFields::is_simple(bool is_english) const {
  return std::all_of(fields_.begin(), fields_.end(), [&](const Field& field) {
    return field.letter == 0 || field.is_number() ||
           (is_english && is_one_of(field.letter, "Ma") && field.width < 5);
  });
}

[[gnu::always_inline]] inline bool DateFields::consume_field(const Field& field, std::string_view& text,
                                                             Parts& parts) const {
  const auto number = [&](int& part, int least, int most) {
    part = consume_digits(text, field.is_packed ? std::min<std::size_t>(field.width, 2) : 1, 2);
    return part >= least && part <= most;
  };
  switch (field.letter) {
    case 'y': {
      const std::size_t before = text.size();
      parts.year = consume_digits(text, 2, field.is_packed && field.width == 2 ? 2 : 4);
      const std::size_t digits = before - text.size();
      if (digits == 2)
        parts.year = parts.century_start + (parts.year + 100 - parts.century_start % 100) % 100;
      return digits == 4 || (digits == 2 && field.width < 4);
    }
    case 'M':
      return field.width < 3 ? number(parts.month, 1, 12) : (parts.month = consume_month_name(text)) > 0;
    case 'd': return number(parts.day, 1, 31);
    case 'h': return has_half_days_ ? number(parts.hour, 1, 12) : number(parts.hour, 0, 23);
    case 'H': return number(parts.hour, 0, 23);
    case 'm':
      // Leading minutes may exceed 59. Otherwise 60:10 would be refused here and then read as hours and
      // minutes.
      if (kind_ == Kind::kTime && &field == fields_.data() && !field.is_packed)
        return (parts.minute = consume_digits(text, 1, 9)) >= 0;
      return number(parts.minute, 0, 59);
    case 's': return number(parts.second, 0, 59);
    case 'S': return (parts.millisecond = consume_milliseconds(text)) >= 0;
    case 'a':
      return (parts.is_afternoon = consume_ignoring_case(text, "pm")) || consume_ignoring_case(text, "am");
    default: return consume_literal(text, field.literal);
  }
}

[[gnu::flatten]] std::optional<Value> DateFields::read(std::string_view text, int century_start) const {
  constexpr std::size_t kFullSize = 10;
  if (!places_ || text.size() != kFullSize || text[places_->separators[0]] != fields_[1].literal[0] ||
      text[places_->separators[1]] != fields_[3].literal[0])
    return read_by_fields(text, century_start);
  bool are_digits = true;
  const auto pair_at = [&](std::size_t at) {
    are_digits = are_digits && is_digit(text[at]) && is_digit(text[at + 1]);
    return (text[at] - '0') * 10 + (text[at + 1] - '0');
  };
  const CivilDate date{pair_at(places_->year) * 100 + pair_at(places_->year + 2),
                       static_cast<unsigned>(pair_at(places_->month)),
                       static_cast<unsigned>(pair_at(places_->day))};
  const auto midnight = are_digits ? from_civil(date) : std::nullopt;
  return midnight ? std::optional(Value::of(Kind::kDate, *midnight)) : std::nullopt;
}

[[gnu::noinline]] std::optional<Value> DateFields::read_by_fields(std::string_view text,
                                                                  int century_start) const {
  Parts parts;
  parts.century_start = century_start;
  for (const Field& field : fields_) {
    if (field.literal.size() == 1 && field.literal[0] != ' ' && text.starts_with(field.literal[0])) {
      text.remove_prefix(1);
    } else if (!consume_field(field, text, parts))
      return std::nullopt;
  }
  if (!text.empty() || kind_ == Kind::kBlank) return std::nullopt;
  if (has_half_days_) {
    if (parts.hour > 12 && !parts.is_afternoon) return std::nullopt;
    parts.hour = parts.hour % 12 + (parts.is_afternoon ? 12 : 0);
  }
  const std::int64_t clock =
      parts.hour * kHour + parts.minute * kMinute + parts.second * kSecond + parts.millisecond;
  if (kind_ == Kind::kTime) return Value::of(clock < kDay ? Kind::kTime : Kind::kDuration, clock);
  const auto midnight =
      from_civil({parts.year, static_cast<unsigned>(parts.month), static_cast<unsigned>(parts.day)});
  if (!midnight || !is_in_calendar(*midnight + clock)) return std::nullopt;
  return Value::of(kind_, *midnight + clock);
}

}  // namespace xlsx
