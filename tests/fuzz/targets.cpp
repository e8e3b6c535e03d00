#include "tests/fuzz/targets.h"

#include <array>
#include <cstring>
#include <stdexcept>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/definition/parser.h"
#include "core/definition/printer.h"
#include "core/formula/idioms.h"
#include "core/formula/open_document.h"
#include "core/formula/r1c1.h"
#include "core/formula/rewrite.h"
#include "core/formula/sheets.h"
#include "core/formula/tree.h"
#include "core/infer/column_tally.h"
#include "core/infer/noted_numbers.h"
#include "core/intl/unicode.h"
#include "core/numfmt/number_format.h"
#include "core/numfmt/renderer.h"
#include "tests/support/dump.h"
#include "tests/support/fuzz_calculator.h"
#include "tests/support/fuzz_crypto.h"
#include "tests/support/fuzz_ods.h"
#include "tests/support/fuzz_templates.h"
#include "tests/support/fuzz_text.h"
#include "tests/support/fuzz_tokens.h"
#include "tests/support/fuzz_xls.h"
#include "tests/support/fuzz_xlsb.h"

namespace xlsx::test {
namespace {

void require_equal(const std::string& a, const std::string& b) {
  if (a != b) throw std::logic_error("these differ:\n" + a + "\n" + b);
}

/// Where there is damage, the two may stop at different cells and word it differently.
void compare_with_expat(const Parts& parts) {
  const auto outcome = [&](Scanning scanning) {
    const std::string dump = dump_sheet(parts, scanning);
    return dump.find("error: the BLOB") != std::string::npos ? "an error" : dump;
  };
  require_equal(outcome(Scanning::kOn), outcome(Scanning::kOff));
}

void fuzz_rows(std::string_view input) { compare_with_expat(with_rows(input)); }

void fuzz_strings(std::string_view input) {
  compare_with_expat(
      with_rows(R"(<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>)",
                std::string(input) + "<si/><si/><si/>"));
}

/// The last eight bytes are also a number to show.
void render_samples(std::string_view code) {
  static FormatLocale locale;
  double own = 0;
  if (code.size() >= sizeof own) std::memcpy(&own, code.data() + code.size() - sizeof own, sizeof own);
  const FormatRenderer renderer(code, locale, code.size() % 2 == 0 ? DateSystem::k1900 : DateSystem::k1904);
  std::string buffer;
  const auto check = [&](const Value& value) {
    const Value shown = renderer.show(value, buffer);
    if (!shown.is_blank() && is_valid_utf8(code) && !is_valid_utf8(shown.text()))
      throw std::logic_error("a character was cut: " + std::string(shown.text()));
  };
  for (const double number :
       {own, 0.0, -0.004, 0.999'999'999, 60.5, -1234.5, 2'958'465.999'999'9, 1.7e308, 5e-324})
    check(Value::of_real(number));
  for (const Value& value : {Value::of_integer(INT64_MIN), Value::of_text("é"), Value::of_boolean(true),
                             Value::of(Kind::kDate, -719'162 * kDay), Value::of(Kind::kDuration, -kHour)})
    check(value);
}

void fuzz_number_formats(std::string_view input) {
  static_cast<void>(FormatCode::fault_of(input));
  render_samples(input);
  if (NumberFormat(input).common_class() != FormatClass::kZeroPadded) return;
  for (const std::int64_t number : {std::int64_t{0}, std::int64_t{-7}, INT64_MIN})
    static_cast<void>(NumberFormat(input).show_zero_padded(number));
  std::string digits = NumberFormat(input).show_zero_padded(987'654'321);
  std::erase_if(digits, [](char c) { return c < '1' || c > '9'; });
  if (digits.size() < 9) throw std::logic_error("digits were lost: " + digits);
}

void fuzz_formulas(std::string_view input) {
  shift_formula(input, 1'048'575, -16'383);
  require_equal(shift_formula(input, 0, 0), std::string(input));
  summed_area_above(input, {9, 2});
  parse_hyperlink_call(input);
  syntax::from_open_formula(input);
  syntax::from_r1c1(input, {9, 2});
  syntax::areas_of_open_addresses(input);
  for (const syntax::Token& token : syntax::tokens_of(input)) syntax::sheets_of(token.qualifier);
  try {
    require_equal(syntax::print(syntax::parse(input)), std::string(input));
  } catch (const syntax::SyntaxError&) {
    return;
  }
}

void fuzz_definitions(std::string_view input) {
  std::string printed;
  try {
    printed = to_stored_text(parse_definition(input, Form::kStored));
  } catch (const Error&) {
    return;
  }
  require_equal(to_stored_text(parse_definition(printed, Form::kStored)), printed);
}

/// The first line is a pattern, and the rest a text to read.
void fuzz_patterns(std::string_view input) {
  if (!is_valid_utf8(input)) return;
  const std::string_view pattern = input.substr(0, input.find('\n'));
  const std::string_view text = input.substr(std::min(pattern.size() + 1, input.size()));
  [[maybe_unused]] const bool matches = Wildcard(pattern).matches(text);
  for (const std::string_view type : {"TEXT", "BIGINT", "DECIMAL(20,4)", "DATE", "TIME", "TIMESTAMPTZ"}) {
    Settings settings;
    try {
      settings = format_settings(parse_type(type), pattern);
    } catch (const Error&) {
      settings = {};
    }
    Converter converter(parse_type(type), Rules(settings), {});
    for (const Value& value :
         {Value::of_text(text), Value::of_real(-1234.5), Value::of(Kind::kTimestamp, 1'700'000'000'123)}) {
      Value result;
      if (!converter.convert(value, result)) plain_text(result);
    }
  }
  static const auto rules = std::make_shared<InferenceRules>(Rules());
  const std::string_view trimmed = trim(text);
  if (trimmed.empty()) return;
  TextNumbers().add(trimmed, rules->forms, false);
  TextMoments().add(trimmed, rules->forms, false, rules->century_start);
  NotedNumbers().add(trimmed, rules->forms, false);
}

constexpr auto kTargets = std::to_array<FuzzTarget>({
    {"calculator", fuzz_calculator},
    {"compound", fuzz_compound},
    {"delimited", fuzz_delimited},
    {"html", fuzz_html},
    {"text", fuzz_text},
    {"xml2003", fuzz_xml2003},
    {"encryption", fuzz_encryption},
    {"rows", fuzz_rows},
    {"strings", fuzz_strings},
    {"number_formats", fuzz_number_formats},
    {"formulas", fuzz_formulas},
    {"definitions", fuzz_definitions},
    {"ods", fuzz_ods},
    {"patterns", fuzz_patterns},
    {"sealed", fuzz_sealed},
    {"templates", fuzz_templates},
    {"tokens", fuzz_tokens},
    {"xls", fuzz_xls},
    {"xlsb", fuzz_xlsb},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return kTargets; }

}  // namespace xlsx::test
