#include "tests/support/fuzz_templates.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/base/calendar.h"
#include "core/base/error.h"
#include "core/format/xlsx/xlsx_workbook.h"
#include "core/intl/unicode.h"
#include "core/write/export.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr std::uint64_t kMostTemplateBytes = 16 << 20;

class ThreeItems final : public ExportRows {
 public:
  const Value* next() override { return count_ < 3 ? &values_.at(2 * count_++) : nullptr; }

 private:
  std::array<Value, 6> values_{Value::of_text("nut"),   Value::of_integer(6),
                               Value::of_text("<&>"),   Value(),
                               Value::of_boolean(true), Value::of(Kind::kDate, 20'000 * kDay)};
  std::size_t count_ = 0;
};

std::string take_input_line(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  return std::string(line);
}

ExportRequest take_export_request(std::string_view& input) {
  const std::string letters = take_input_line(input);
  const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
  ExportRequest request;
  request.columns = request.written = {{.name = "item"}, {.name = "qty", .source = 1}};
  request.sheet = "Data";
  if (has('a')) request.if_exists = ExportRequest::IfExists::kAppend;
  if (has('r')) request.if_exists = ExportRequest::IfExists::kReplace;
  request.has_header = !has('n');
  if (const std::string range = take_input_line(input); !range.empty() && is_valid_utf8(range)) {
    request.range = range;
  } else if (!has('a')) {
    if (has('c')) request.chart.emplace(ExportRequest::Chart{});
    if (has('t')) {
      request.title = "Stock";
      request.written[1].total = ExportRequest::Total::kSum;
    }
  }
  return request;
}

Source take_template(std::string_view& input) {
  const auto take_sheet = [&] {
    return R"(<worksheet xmlns="{main}" xmlns:r="{rels}">)" + take_input_line(input) + "</worksheet>";
  };
  Builder builder;
  // The row only fills the shared strings and the styles.
  builder.sheet("Data").row("item|qty|2024-01-01").part("xl/worksheets/sheet1.xml", take_sheet());
  builder.in_workbook(take_input_line(input));
  if (const std::string table = take_input_line(input); !table.empty())
    builder.relate("table", "../tables/table1.xml").part("xl/tables/table1.xml", table);
  builder.sheet("Other").part("xl/worksheets/sheet2.xml", take_sheet());
  return as_blob(zip(builder.parts(), false));
}

void read_every_sheet(const Source& source) {
  Resources resources({.threads = 1});
  XlsxWorkbook book({source},
                    Package::open(std::make_shared<const Input>(source, resources.limits()), resources));
  Workbook& workbook = book;
  for (const Sheet& sheet : workbook.sheets()) {
    for (const auto rows = workbook.open_rows(sheet, {}); rows->next() != nullptr;) {
    }
  }
  workbook.verify_shared_parts();
}

}  // namespace

std::string export_into_template(std::string_view input) {
  const ExportRequest request = take_export_request(input);
  const Source original = take_template(input);
  MemoryOutput output(kMostTemplateBytes);
  try {
    Resources resources({.max_memory = kMostTemplateBytes, .threads = 1});
    Reporter reporter;
    ThreeItems rows;
    write_workbook({output, original, std::nullopt}, request, &rows, reporter, resources);
    // Damage in a part that the export only copies is not its fault.
    read_every_sheet(original);
  } catch (const Error& error) {
    return error.what();
  }
  read_every_sheet(as_blob(output.bytes()));
  return "";
}

void fuzz_templates(std::string_view input) { export_into_template(input); }

}  // namespace xlsx::test
