#include "core/value/date_pattern.h"

#include <unicode/gregocal.h>
#include <unicode/simpletz.h>
#include <unicode/smpdtfmt.h>

#include <limits>

#include "core/base/calendar.h"
#include "core/base/icu.h"
#include "core/value/locale.h"

namespace xlsx {

struct DatePattern::Compiled {
  Compiled(const std::string& pattern, const icu::Locale& locale, UErrorCode& status)
      : calendar(*icu::TimeZone::getGMT(), locale, status), format(to_icu(pattern), locale, status) {}

  icu::GregorianCalendar calendar;
  icu::SimpleDateFormat format;
};

void check_date_pattern(std::string_view pattern) {
  if (!pattern.empty()) DateFields{pattern};
}

DatePattern::DatePattern(std::string_view pattern, std::string locale, int century_start)
    : fields_(pattern),
      locale_(std::move(locale)),
      century_start_(century_start),
      is_simple_(fields_.is_simple(locale_.empty() || locale_ == "en" || locale_.starts_with("en-"))) {}

std::shared_ptr<DatePattern::Compiled> DatePattern::compile(bool is_for_reading) const {
  UErrorCode status = U_ZERO_ERROR;
  auto compiled =
      std::make_shared<Compiled>(fields_.icu_pattern(is_for_reading), icu_locale_id(locale_).c_str(), status);
  check_icu(status);
  compiled->calendar.setGregorianChange(std::numeric_limits<UDate>::lowest(), status);
  compiled->calendar.setLenient(0);
  compiled->format.setCalendar(compiled->calendar);
  compiled->format.setLenient(0);
  compiled->format.set2DigitYearStart(static_cast<UDate>(from_civil({century_start_, 1, 1}).value_or(0)),
                                      status);
  check_icu(status);
  return compiled;
}

std::optional<Value> DatePattern::read_with_icu(std::string_view text) {
  constexpr std::size_t kLongestText = 400;
  if (fields_.kind() == Kind::kBlank || text.size() > kLongestText) return std::nullopt;
  if (!reader_) reader_ = compile(true);
  icu::GregorianCalendar& calendar = reader_->calendar;
  calendar.clear();
  calendar.setTimeZone(*icu::TimeZone::getGMT());
  icu::UnicodeString wide = to_icu(text);
  wide.findAndReplace(u"\u202F", u" ");
  icu::ParsePosition position;
  reader_->format.parse(wide, calendar, position);
  if (position.getIndex() == 0 || position.getIndex() != wide.length()) return std::nullopt;

  UErrorCode status = U_ZERO_ERROR;
  const auto utc = static_cast<std::int64_t>(calendar.getTime(status));
  const int offset = calendar.get(UCAL_ZONE_OFFSET, status) + calendar.get(UCAL_DST_OFFSET, status);
  if (!succeeded(status) || !is_in_calendar(utc + offset)) return std::nullopt;
  if (fields_.kind() == Kind::kTime) return Value::of(Kind::kTime, time_of_day(utc));
  // ICU takes a short year under `yyyy` as it stands, which nobody means.
  if (to_civil(utc + offset).year < 1000) return std::nullopt;
  return fields_.has_zone() ? Value::of_zoned(utc + offset, offset / 1000) : Value::of(fields_.kind(), utc);
}

std::string DatePattern::write(const Value& moment) {
  if (!writer_) writer_ = compile(false);
  const int offset = moment.kind == Kind::kTimestampTz && fields_.has_zone() ? moment.offset() * 1000 : 0;
  if (fields_.has_zone()) {
    const int minutes = std::abs(offset) / 60'000;
    const std::string name =
        fmt::format("GMT{}{:02}:{:02}", offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    writer_->calendar.setTimeZone(icu::SimpleTimeZone(offset, to_icu(name)));
  }
  UErrorCode status = U_ZERO_ERROR;
  writer_->calendar.setTime(static_cast<UDate>(moment.integer - offset), status);
  icu::UnicodeString text;
  writer_->format.format(writer_->calendar, text, nullptr, status);
  check_icu(status);
  return from_icu_plainly(text);
}

}  // namespace xlsx
