#include <fmt/format.h>
#include <unicode/locid.h>

#include "core/base/iso.h"
#include "core/value/converter.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

Rules rules_of(std::initializer_list<std::pair<Setting, std::string>> values) {
  Settings settings;
  for (const auto& entry : values) settings.set(entry.first, entry.second);
  return Rules(settings);
}

/// The result as plain text, or else the mismatch's code in brackets.
std::string converted(const Value& value, std::string_view type, const Rules& rules = {}) {
  Converter converter(parse_type(type), rules, {});
  Value result;
  const Converter::Result mismatch = converter.convert(value, result);
  return mismatch ? fmt::format("({})", code_name(mismatch->code)) : plain_text(result);
}

/// A value of that class that suits the target as well as one can.
Value sample_for(SourceClass source, const Type& target) {
  const std::string_view json = target.id == TypeId::kArray ? "[1]" : "{}";
  switch (source) {
    case SourceClass::kBoolean: return Value::of_boolean(true);
    case SourceClass::kError: return Value::of(Kind::kError, "#N/A");
    case SourceClass::kInteger: return Value::of_integer(1);
    case SourceClass::kFraction: return Value::of_real(1);
    case SourceClass::kDate: return parse_iso("1900-01-02").value();
    case SourceClass::kTime: return Value::of(Kind::kTime, 0);
    case SourceClass::kTimestamp: return parse_iso("1900-01-02 00:00").value();
    case SourceClass::kTimestampTz: return parse_iso("1900-01-02 00:00Z").value();
    case SourceClass::kDuration: return Value::of(Kind::kDuration, 0);
    case SourceClass::kJson: return Value::of(Kind::kJson, json);
    case SourceClass::kBlob: return Value::of(Kind::kBlob, "1");
    default:
      return Value::of_text(target.family() == Family::kJson ? json
                            : target.id == TypeId::kDuration ? "1:00"
                            : target.is_temporal()           ? "2020-03-02 10:00"
                                                             : "1");
  }
}

TEST_SUITE_BEGIN("core");

TEST_CASE("every pair of every profile converts exactly if its matrix allows it") {
  for (const std::string_view profile : texts_of(kProfileWords)) {
    const Rules rules = rules_of({{Setting::kProfile, std::string(profile)}});
    for (const Word<SourceClass>& from : kSourceClassWords) {
      for (const TypeInfo& to : all_types()) {
        const SourceClass source = from.meaning;
        const Type target{to.id};
        const std::string result = converted(sample_for(source, target), to_text(target), rules);
        INFO(profile, ": ", from.text, " to ", to_text(target), " gave ", result);
        if (is_allowed(rules.profile(), source, target.id)) {
          CHECK(!result.starts_with('('));
        } else {
          CHECK(result == (source == SourceClass::kError ? "(error_cell)" : "(not_allowed)"));
        }
      }
    }
  }
}

TEST_CASE("text is a number only as a whole") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"+12", "12"},
      {"12.5-", "-12.5"},
      {"($1,200.50)", "-1200.5"},
      {"$(5)", "-5"},
      {"-€ 5", "-5"},
      {"5 €", "5"},
      {"−7", "-7"},
      {"１，２３４．５", "1234.5"},
      {"12 %", "0.12"},
      {".5", "0.5"},
      {"1.5e+3", "1500"},
      {"1e400", "(overflow)"},
      {"12abc", "(invalid)"},
      {"1,23", "(invalid)"},
      {"0,123", "(invalid)"},
      {"1,234,", "(invalid)"},
      {"(-5)", "(invalid)"},
      {"(5", "(invalid)"},
      {"$5%", "(invalid)"},
      {"1 234", "(invalid)"},
      {"NaN", "(invalid)"},
      {".", "(invalid)"},
  };
  for (const auto& entry : cases)
    CHECK_MESSAGE(converted(Value::of_text(entry.first), "DOUBLE") == entry.second, std::string(entry.first));
}

TEST_CASE("a locale gives the marks and the date patterns") {
  struct Case {
    const char *locale, *text, *type, *expected;
  };
  for (const Case& entry : std::vector<Case>{
           {"de-DE", "-1.234,5", "DOUBLE", "-1234.5"},
           {"fr", "1\u00A0234,5", "DOUBLE", "1234.5"},
           {"de-CH", "1'234.5", "DOUBLE", "1234.5"},
           {"en-IN", "12,34,567", "INT", "1234567"},
           {"de-DE", "2.3.20", "DATE", "2020-03-02"},
           {"en-US", "3/2/2020 11:00 PM", "TIMESTAMP", "2020-03-02 23:00:00"},
           {"en-GB", "2 Mar 2020", "DATE", "2020-03-02"},
           {"fr", "15 janv. 2020", "DATE", "2020-01-15"},
           {"th", "2/3/2020", "DATE", "2020-03-02"},
           {"de-DE", "30.02.2021", "DATE", "(invalid)"},
       }) {
    CHECK(converted(Value::of_text(entry.text), entry.type, rules_of({{Setting::kLocale, entry.locale}})) ==
          entry.expected);
  }
}

TEST_CASE("date patterns mean what people mean by them") {
  struct Case {
    const char *pattern, *text, *expected;
  };
  for (const Case& entry : std::vector<Case>{
           {"dd/MM/yyyy HH:MM:SS", "02/03/2020 10:11:12", "2020-03-02 10:11:12"},
           {"yyyyMMdd", "20200302", "2020-03-02 00:00:00"},
           {"dd/mm/yyyy hh:mm", "02/03/2020 12:30", "2020-03-02 12:30:00"},
           {"M/D/YY h:mm a", "3/2/49 12:05 am", "2049-03-02 00:05:00"},
           {"d-MMM-yy", "2-SEPT-50", "1950-09-02 00:00:00"},
           {"yyyy-dd-MM", "2020-02-03", "2020-03-02 00:00:00"},
           {"EEE d MMM yyyy HH:mm XX", "Mon 2 Mar 2020 01:00 +0100", "2020-03-02 00:00:00"},
           {"d.M.yyyy", "2.3.20", "(invalid)"},
           {"d MMM", "2 Mar", "(invalid)"},
       }) {
    CHECK(converted(Value::of_text(entry.text), "TIMESTAMP",
                    rules_of({{Setting::kTimestampFormat, entry.pattern}})) == entry.expected);
  }
}

TEST_CASE("JSON must have the shape of its type") {
  struct Case {
    const char *type, *fitting, *unfit;
  };
  for (const Case& entry : std::vector<Case>{
           {"JSON", "null", "{a}"},
           {"ARRAY<TINYINT>", "[1,null,-128]", "[128]"},
           {"ARRAY<ARRAY<DATE>>", R"([["2020-03-02"],[]])", R"([["soon"]])"},
           {"MAP<INT,BOOLEAN>", R"({"1":true})", R"({"a":true})"},
           {"STRUCT<a: INT, b STRUCT<c TEXT>>", R"({"b":{"c":"x"},"A":1})", R"({"a":1,"d":2})"},
           {"OBJECT", R"({"a":[{"b":1}]})", "null"},
       }) {
    CHECK(converted(Value::of_text(entry.fitting), entry.type) == entry.fitting);
    CHECK(converted(Value::of_text(entry.unfit), entry.type) == "(invalid)");
  }
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("properties");

TEST_CASE("every locale reads what it writes") {
  int32_t count = 0;
  const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
  for (int32_t i = 0; i < count; ++i) {
    UErrorCode status = U_ZERO_ERROR;
    const auto tag = locales[i].toLanguageTag<std::string>(status);
    const Rules rules = rules_of({{Setting::kLocale, tag}, {Setting::kDecimalFormat, "#,##0.00"}});
    Converter writer(parse_type("TEXT"), rules, {});
    std::string wrong;
    const auto check = [&](const char* type, const auto& value_at) {
      Converter reader(parse_type(type), rules, {});
      for (std::int64_t step = 0; step < 12; ++step) {
        const Value value = value_at(step);
        Value text;
        Value back;
        if (writer.convert(value, text) || reader.convert(text, back) ||
            plain_text(back) != plain_text(value))
          wrong = fmt::format("{}: {} as {}", tag, plain_text(value), plain_text(text));
      }
    };
    // Twelve steps pass through every month and every part of the day.
    const auto day = [&](std::int64_t step) { return (19'723 + i % 20 + step * 31) * kDay; };
    const auto clock = [&](std::int64_t step) {
      return (step * 2 + i % 2) * kHour + step % 4 * 317 * kSecond;
    };
    check("DATE", [&](std::int64_t step) { return Value::of(Kind::kDate, day(step)); });
    check("TIME", [&](std::int64_t step) { return Value::of(Kind::kTime, clock(step)); });
    check("TIMESTAMP",
          [&](std::int64_t step) { return Value::of(Kind::kTimestamp, day(step) + clock(step)); });
    check("DOUBLE",
          [](std::int64_t step) { return Value::of_real(static_cast<double>(step - 6) * 1'234'567.25); });
    CHECK_MESSAGE(wrong.empty(), wrong);
  }
}

TEST_CASE("a number that is formatted reads back as itself") {
  check_property(500, [] {
    const std::string digits =
        fmt::format("{}e-2", any_from<std::int64_t>(-99'999'999'999, 99'999'999'999) >> any_from(0, 36));
    const Rules rules = rules_of(
        {{Setting::kLocale, any_of({"en", "de", "fr", "de-CH", "sv", "ar"})},
         {Setting::kDecimalFormat,
          any_of({"#,##0.00", "0.0#", "#,##0.00;(#,##0.00)", "0.00' kg'", "0%", "0.0############E0"})}});
    const Value number = Value::of(Kind::kDecimal, digits);
    RC_ASSERT(converted(Value::of_text(converted(number, "TEXT", rules)), "DECIMAL(15,2)", rules) ==
              converted(number, "DECIMAL(15,2)"));
  });
}

TEST_CASE("a timestamp that is formatted reads back as itself") {
  check_property(500, [] {
    const Value moment =
        Value::of(Kind::kTimestamp, any_from<std::int64_t>(-5'000'000'000, 9'000'000'000) * kSecond);
    const Rules rules = rules_of({{Setting::kLocale, any_of({"en-US", "de", "fr", "ru", "ja"})},
                                  {Setting::kTimestampFormat,
                                   any_of({"[]", "dd.MM.yyyy HH:mm:ss", "yyyyMMddHHmmss",
                                           "EEEE, d MMMM yyyy h:mm:ss a", "d MMM yyyy 'at' H.mm.ss.SSS"})}});
    RC_ASSERT(converted(Value::of_text(converted(moment, "TEXT", rules)), "TIMESTAMP", rules) ==
              plain_text(moment));
  });
}

TEST_CASE("a DECIMAL's shortcut for doubles agrees with its digits") {
  check_property(2000, [] {
    const double real =
        static_cast<double>(any_from<std::int64_t>(-999'999'999'999'999, 999'999'999'999'999) >>
                            any_from(0, 48)) /
        kExactPowersOfTen.at(any_from<std::size_t>(0, 6));
    const std::string type = any_of({"DECIMAL(5,2)", "DECIMAL(12,2)", "DECIMAL(20,4)", "DECIMAL(38,18)"});
    RC_ASSERT(converted(Value::of_real(real), type) ==
              converted(Value::of_text(plain_text(Value::of_real(real))), type));
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
