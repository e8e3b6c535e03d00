#include "tests/support/fuzz_calculator.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/calc/calculator.h"
#include "core/format/open.h"
#include "core/intl/unicode.h"
#include "core/xml/markup.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr std::uint32_t kFuzzedColumns = 4;
constexpr std::uint32_t kComparedRows = 8;

/// Its first cell holds `first`, and the formulas follow.
Source fuzzed_book(std::string_view input, int first) {
  std::string rows = fmt::format(R"(<row><c r="A1"><v>{}</v></c>)", first);
  std::string names;
  char name = 'x';
  for (std::uint32_t count = 1; !input.empty();) {
    std::string_view line = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(line.size() + 1, input.size()));
    if (name <= 'z' && consume(line, "=")) {
      names += fmt::format(R"(<definedName name="{}">{}</definedName>)", name++, escape_xml(line));
      continue;
    }
    const Address cell{count / kFuzzedColumns + 1, count % kFuzzedColumns + 1};
    ++count;
    if (cell.column == 1) rows += cell.row == 3 ? R"(</row><row hidden="1">)" : "</row><row>";
    const bool is_dynamic = consume(line, "{");
    const std::uint32_t more = !is_dynamic && consume(line, "[") ? 1 : 0;
    const std::string area = to_text(Area{cell.row, cell.column, cell.row + more, cell.column + more});
    if (line.empty()) continue;
    rows += fmt::format(R"(<c r="{}"{}><f{}>{}</f></c>)", to_text(cell), is_dynamic ? R"( cm="1")" : "",
                        is_dynamic || more > 0 ? R"( t="array" ref=")" + area + '"' : "", escape_xml(line));
  }
  Builder builder;
  builder.raw_rows(rows + "</row>").in_workbook("<definedNames>" + names + "</definedNames>");
  return as_blob(zip(builder.parts(), false));
}

/// A result that is declined is empty.
std::vector<std::string> fuzzed_results(calc::Calculator& calculator) {
  std::vector<std::string> results;
  for (std::uint32_t place = 0; place < kComparedRows * kFuzzedColumns; ++place) {
    const calc::Outcome outcome =
        calculator.outcome(0, {place / kFuzzedColumns + 1, place % kFuzzedColumns + 1});
    const calc::Scalar& value = outcome.value;
    if (value.is_text() && !is_valid_utf8(value.text())) throw std::logic_error("a character was cut");
    results.push_back(!outcome.declined.empty() ? ""
                      : value.is_text()         ? '"' + std::string(value.text())
                      : value.is_error()
                          ? std::string(to_text(value.error))
                          : fmt::format("{} of type {}", value.number, static_cast<int>(value.type)));
  }
  return results;
}

void compare_input_with_constant(std::string_view input, Resources& resources) {
  const calc::Options options{{"", [] { return std::int64_t{0}; }}};
  const auto given = open_workbook(fuzzed_book(input, 1), resources);
  calc::Calculator calculator(*given, options);
  std::vector<std::string> assumed;
  for (const double first : {3.0, 2.0}) {
    const std::vector<std::string> before = fuzzed_results(calculator);
    // Of two spills that collide, the earlier one stays.
    if (std::ranges::count(before, "#SPILL!") > 0) return;
    calculator.assume(std::vector<calc::Input>{{0, {1, 1}, first}});
    assumed = fuzzed_results(calculator);
  }
  const auto edited = open_workbook(fuzzed_book(input, 2), resources);
  calc::Calculator fresh(*edited, options);
  const std::vector<std::string> wanted = fuzzed_results(fresh);
  // Where a cycle is broken depends on where it is entered.
  if (std::ranges::count(wanted, "#SPILL!") > 0 ||
      std::ranges::count(wanted, "") + std::ranges::count(assumed, "") > 0)
    return;
  if (assumed != wanted)
    throw std::logic_error(
        fmt::format("these differ:\n{}\n{}", fmt::join(assumed, "|"), fmt::join(wanted, "|")));
}

}  // namespace

void fuzz_calculator(std::string_view input) {
  constexpr int kMostChecks = 60;
  if (!is_valid_utf8(input)) return;
  int checks = 0;
  Resources resources({.max_memory = 8 << 20, .threads = 1}, [&] {
    if (++checks > kMostChecks) throw Interrupted();
  });
  try {
    compare_input_with_constant(input, resources);
  } catch (const Error&) {
    return;
  } catch (const Interrupted&) {
    return;
  }
}

}  // namespace xlsx::test
