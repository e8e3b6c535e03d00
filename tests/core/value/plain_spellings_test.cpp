#include "core/value/plain_spellings.h"

#include <fmt/format.h>

#include "core/base/iso.h"
#include "core/infer/text_moments.h"
#include "core/value/converter.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

/// Now and then it has a character changed, added or dropped.
std::string perhaps_marred(std::string text) {
  const auto at = any_from<std::size_t>(0, text.size() - 1);
  if (any_from(0, 3) == 0)
    text.replace(at, any_from<std::size_t>(0, 1),
                 any_of({"", "0", "9", ".", ",", "-", ":", "/", "e", "T", "é"}));
  return text.empty() ? "0" : text;
}

std::string nearly_plain_number() {
  std::string text = any_of({"", "", "-"}) + std::to_string(any_from(0, 999) >> any_from(0, 10));
  const std::string mark = any_of({"", ",", "."});
  for (int groups = any_from(-3, 4); groups > 0; --groups)
    text += fmt::format("{}{:03}", mark, any_from(0, 999));
  if (any_from(0, 1) == 0)
    text += fmt::format("{}{:0{}}", any_of({".", ".", ","}), any_from(0, 99), any_from(1, 4));
  return perhaps_marred(text);
}

std::string nearly_plain_moment() {
  const int year = any_from(1890, 2110);
  const int month = any_from(0, 13);
  const int day = any_from(0, 32);
  if (any_from(0, 2) == 0)
    return perhaps_marred(
        fmt::format("{:02}{}{:02}{}{}", day, any_of({"/", "."}), month, any_of({"/", "."}), year));
  std::string text = fmt::format("{}-{:02}-{:02}", year, month, day);
  if (any_from(0, 1) == 0)
    text += fmt::format("{}{:02}:{:02}:{:02}", any_of({" ", "T"}), any_from(0, 24), any_from(0, 60),
                        any_from(0, 60));
  return perhaps_marred(text);
}

Rules some_spelling_rules() {
  Settings settings;
  switch (any_from(0, 7)) {
    case 0: settings.set(Setting::kDecimalMark, ","); break;
    case 1: settings.set(Setting::kLocale, any_of({"de", "fr", "en-IN", "de-CH"})); break;
    case 2: settings.set(Setting::kDateFormat, any_of({"d/M/yyyy", "yyyy-dd-MM", "MM.dd.yy"})); break;
    case 3: settings.set(Setting::kGroupMark, ""); break;
    default: break;
  }
  return Rules(settings);
}

std::string settings_of(const TextMoments& moments) {
  Settings added;
  moments.write_reading({}, added);
  const std::string* format = added.find(Setting::kDateFormat);
  return fmt::format("{} {} {} {} {} {}", moments.count(Kind::kDate), moments.count(Kind::kTimestamp),
                     moments.has_reading(), moments.is_ambiguous(), moments.has_late_days_only(),
                     format != nullptr ? *format : "");
}

std::string findings_of(const TextNumbers& numbers, const Marks& marks) {
  return fmt::format("{} {} {} {} {} {} {}", numbers.count(), numbers.has_code(), numbers.has_negative(),
                     numbers.are_codes_together(marks), numbers.has_reading(), numbers.is_ambiguous(),
                     numbers.has_one_spelling() && numbers.has_fraction());
}

TEST_SUITE_BEGIN("properties");

TEST_CASE("every day of two centuries is read plainly") {
  for (std::int64_t day = *from_civil({1901, 1, 1}); day < *from_civil({2100, 1, 1}); day += kDay) {
    IsoBuffer buffer;
    const Value read = read_plain_moment(write_iso(Value::of(Kind::kDate, day), buffer));
    if (read.kind != Kind::kDate || read.integer != day) FAIL(plain_text(Value::of(Kind::kDate, day)));
  }
  for (const char* text : {"2023-02-29", "2100-02-29", "1900-02-29", "2020-04-31", "2020-01-01 24:00:00"})
    CHECK(read_plain_moment(text).is_blank());
}

TEST_CASE("a plain number of any length may have its decimal mark between any two digits") {
  const std::string all_digits = "987604321098";
  for (std::size_t size = 1; size <= all_digits.size(); ++size) {
    const std::string digits = all_digits.substr(0, size);
    for (std::size_t at = 0; at <= size; ++at) {
      const auto with = [&](const char* mark) { return std::string(digits).insert(at, mark); };
      CAPTURE(with("."));
      PlainNumber number;
      for (const char* stray : {"/", ":", " ", "..", "é"}) CHECK_FALSE(number.read(with(stray), {}));
      CHECK(number.read("0" + with("."), {}) == (at == 0));
      const bool is_between_digits = at > 0 && at < size;
      REQUIRE(number.read("-" + with(","), {',', '.'}) == is_between_digits);
      if (!is_between_digits) continue;
      CHECK(number.signed_digits() == -std::stoll(digits));
      CHECK(number.places == size - at);
    }
  }
}

TEST_CASE("what converts plainly converts in the same way slowly") {
  int taken = 0;
  check_property(600, [&] {
    const std::string type = any_of({"BIGINT", "TINYINT", "INT", "DOUBLE", "FLOAT", "DECIMAL(6,2)",
                                     "DECIMAL(20,3)", "DATE", "TIMESTAMP", "BOOLEAN"});
    Converter converter(parse_type(type), some_spelling_rules(), {true, std::nullopt, any_from(0, 1) == 0});
    for (int i = 0; i < 20; ++i) {
      const std::string text = type == "BOOLEAN"
                                   ? perhaps_marred(any_of({"true", "FALSE", "True", "talse", "frue"}))
                               : converter.target().is_temporal() ? nearly_plain_moment()
                                                                  : nearly_plain_number();
      Value quick;
      Value slow;
      if (!converter.convert_plainly(text, true, quick)) continue;
      ++taken;
      RC_ASSERT(!converter.convert(Value::of_text(text), slow).has_value());
      RC_ASSERT((quick.kind == slow.kind && quick.integer == slow.integer));
    }
  });
  CHECK(taken > 2000);
}

TEST_CASE("numbers that are counted plainly give the same findings") {
  check_property(1500, [] {
    const Rules rules = some_spelling_rules();
    TextForms forms(rules);
    TextNumbers quick;
    TextNumbers slow;
    for (int i = 0; i < 4; ++i) {
      const std::string text = nearly_plain_number();
      PlainNumber number;
      if (!number.read(text, PlainMarks::of(forms.marks())) ||
          !quick.add_plainly(text, number, rules.has_marks()))
        quick.add(text, forms, rules.has_marks());
      slow.add(text, forms, rules.has_marks());
      RC_ASSERT(findings_of(quick, forms.marks()) == findings_of(slow, forms.marks()));
    }
  });
}

TEST_CASE("dates that are counted plainly give the same findings") {
  check_property(1000, [] {
    TextForms forms({});
    TextMoments quick;
    TextMoments slow;
    for (int i = 0; i < 4; ++i) {
      const std::string text = nearly_plain_moment();
      if (!quick.add_plainly(text, 1950)) quick.add(text, forms, false, 1950);
      slow.add(text, forms, false, 1950);
      RC_ASSERT(settings_of(quick) == settings_of(slow));
    }
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
