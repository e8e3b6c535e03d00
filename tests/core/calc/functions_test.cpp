// Runs the files of tests/formulas, whose lines are these:
//
//     # a comment
//     | 1 | apple | TRUE           a row of the sheet, as Builder takes it; `h|` is a hidden row
//     =SUM(A1:A3) => 6             a formula in Z1, and its result: 1.5, ~1.23, "text", TRUE, #N/A or
//     declined {SORT(A1:A3)} => {1;2;3}     a dynamic array formula in Z1
//
// A row that follows a formula starts a new sheet. A number with `~` is compared to the digits that it has.

#include <doctest/doctest.h>

#include <cmath>
#include <filesystem>
#include <set>
#include <sstream>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/calc/calculator.h"
#include "core/calc/compiler.h"
#include "core/calc/function.h"
#include "core/format/open.h"
#include "core/xml/markup.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr std::uint32_t kFormulaColumn = 26;

std::vector<std::filesystem::path> formula_files() {
  return {std::filesystem::directory_iterator(XLSX_TESTS "/formulas"), {}};
}

std::string spelled_outcome(const calc::Outcome& outcome) {
  const calc::Scalar& value = outcome.value;
  if (!outcome.declined.empty()) return "declined";
  if (value.is_text()) return '"' + replaced(value.text(), "\"", "\"\"") + '"';
  if (value.is_error()) return std::string(to_text(value.error));
  if (value.is_boolean()) return value.number != 0 ? "TRUE" : "FALSE";
  return fmt::to_string(value.number);
}

/// Takes the first value from `wanted`, and tells whether `got` is that.
bool consume_outcome(std::string_view& wanted, const calc::Outcome& got) {
  wanted = trim(wanted);
  if (!got.value.is_number()) return consume(wanted, spelled_outcome(got));
  const bool is_rounded = consume(wanted, "~");
  const std::string_view digits = trim(wanted.substr(0, wanted.find_first_of(",;}")));
  wanted.remove_prefix(digits.size());
  const std::optional<Decimal> decimal = Decimal::parse(digits);
  if (!decimal) return false;
  const double number = decimal->to_double().value();
  std::string unit(digits.substr(digits.starts_with('-') ? 1 : 0));
  const std::size_t end = std::min(unit.find_first_of("eE"), unit.size());
  std::replace_if(unit.begin(), unit.begin() + static_cast<std::ptrdiff_t>(end), is_digit, '0');
  unit[end - 1] = '1';
  return std::abs(got.value.number - number) <= (is_rounded ? std::stod(unit) : 1e-12 * std::abs(number));
}

void check_formula(const std::vector<std::string>& rows, std::string_view formula, std::string_view wanted) {
  const bool is_array = consume(formula, "{");
  formula = is_array ? formula.substr(0, formula.size() - 1) : formula.substr(1);
  std::string first = rows.empty() ? "" : rows[0].substr(rows[0].find('|') + 1);
  first.append(kFormulaColumn - 1 - static_cast<std::size_t>(std::ranges::count(first, '|')), '|');
  first += fmt::format(R"(<c r="{{}}"{}>{}</f></c>)", is_array ? R"( cm="1"><f t="array" ref="Z1")" : "><f",
                       replaced(replaced(escape_xml(formula), "|", "&#124;"), "{}", "&#123;}"));
  Builder builder;
  builder.row(first, !rows.empty() && rows[0].starts_with('h'));
  for (std::size_t i = 1; i < rows.size(); ++i)
    builder.row(rows[i].substr(rows[i].find('|') + 1), rows[i].starts_with('h'));
  Resources resources;
  const auto workbook = open_workbook(as_blob(builder.bytes()), resources);
  // 2026-03-31 18:00
  calc::Calculator calculator(*workbook, {{"", [] { return std::int64_t{1'774'980'000'000}; }}});

  const Area area = calculator.filled_area(0, {1, kFormulaColumn});
  std::string_view rest = wanted;
  bool is_same = consume(rest, "{") || area.is_one_cell();
  std::string got;
  for (std::uint32_t row = area.top; row <= area.bottom; ++row) {
    for (std::uint32_t column = area.left; column <= area.right; ++column) {
      const calc::Outcome outcome = calculator.outcome(0, {row, column});
      const std::string_view mark = column > area.left ? "," : row > area.top ? ";" : "";
      got += std::string(mark) + spelled_outcome(outcome) + outcome.declined;
      is_same = is_same && consume(rest, mark) && consume_outcome(rest, outcome);
    }
  }
  const bool is_right = is_same && (rest.empty() || rest == "}");
  CHECK_MESSAGE(is_right, fmt::format("{} gives {} and not {}", formula, got, wanted));
}

}  // namespace

TEST_CASE("the formulas of tests/formulas give their results" * doctest::test_suite("core")) {
  for (const std::filesystem::path& path : formula_files()) {
    std::vector<std::string> rows;
    bool follows_formula = false;
    std::istringstream lines(read_file(path));
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with('|') || line.starts_with("h|")) {
        if (std::exchange(follows_formula, false)) rows.clear();
        rows.push_back(line);
      } else if (!line.empty() && !line.starts_with('#')) {
        follows_formula = true;
        const std::size_t arrow = line.rfind(" => ");
        REQUIRE_MESSAGE(arrow != std::string::npos, line);
        check_formula(rows, trim(std::string_view(line).substr(0, arrow)),
                      trim(std::string_view(line).substr(arrow + 4)));
      }
    }
  }
}

TEST_CASE("the formulas of tests/formulas call every function" * doctest::test_suite("core")) {
  std::set<std::string_view> untested(calc::special_form_names().begin(), calc::special_form_names().end());
  for (const calc::Function* function : calc::all_functions()) untested.insert(function->name);
  for (const std::filesystem::path& path : formula_files()) {
    std::istringstream lines(read_file(path));
    for (std::string line; std::getline(lines, line);) {
      for (std::size_t at = 0;
           !line.starts_with('#') && (at = line.find('(', at + 1)) != std::string::npos;) {
        const std::size_t start = line.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.", at - 1) + 1;
        untested.erase(std::string_view(line).substr(start, at - start));
      }
    }
  }
  CHECK_MESSAGE(untested.empty(), fmt::to_string(fmt::join(untested, " ")));
}

}  // namespace xlsx::test
