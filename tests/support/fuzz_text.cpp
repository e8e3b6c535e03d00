#include "tests/support/fuzz_text.h"

#include <array>
#include <stdexcept>

#include "core/base/error.h"
#include "core/format/delimited/record_scanner.h"
#include "core/format/open.h"
#include "core/model/sheet_looks.h"
#include "core/xml/scanner.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

constexpr std::string_view kUnclosed = "a quote is open";

std::string listed_field(std::size_t record, std::size_t column, std::string_view text) {
  return text.empty() ? "" : fmt::format("{},{}:{}:{}\n", record, column, text.size(), text);
}

/// False if its quote is never closed.
bool take_plain_field(std::string_view& text, const delimited::Dialect& dialect, std::string& field) {
  const std::size_t start = dialect.delimiter == " " ? 0 : std::min(text.find_first_not_of(' '), text.size());
  if (!dialect.quote.empty() && text.substr(start).starts_with(dialect.quote)) {
    for (text.remove_prefix(start + 1); !consume(text, dialect.quote) || text.starts_with(dialect.quote);
         text.remove_prefix(1)) {
      if (text.empty()) return false;
      field += text[0];
    }
  }
  for (; !text.empty() && text[0] != '\n' && text[0] != '\r' && !text.starts_with(dialect.delimiter);
       text.remove_prefix(1))
    field += text[0];
  return true;
}

std::string read_plainly(std::string_view text, const delimited::Dialect& dialect) {
  std::string fields;
  for (std::size_t record = 1; !text.empty() && text != "\x1A"; ++record) {
    std::size_t column = 0;
    do {
      std::string field;
      if (!take_plain_field(text, dialect, field)) return std::string(kUnclosed);
      fields += listed_field(record, ++column, field);
    } while (consume(text, dialect.delimiter));
    consume(text, "\r");
    consume(text, "\n");
  }
  return fields;
}

std::string read_in_blocks(std::string_view text, const delimited::Dialect& dialect, std::size_t step) {
  delimited::RecordScanner scanner(dialect, [](const char*, const std::string& why) { fail("{}", why); });
  std::string fields;
  std::size_t records = 0;
  for (std::size_t start = 0, end = 0; end < text.size();) {
    end = std::min(end + step, text.size());
    const std::string block = std::string(text.substr(start, end - start)) + std::string(kScanPadding, '\n');
    scanner.clear();
    if (end == text.size()) scanner.expect_end();
    try {
      start += static_cast<std::size_t>(scanner.scan({block.data(), end - start}) - block.data());
    } catch (const Error&) {
      return std::string(kUnclosed);
    }
    const Cell* cell = scanner.cells();
    for (const auto& [number, end_of_cells] : scanner.records()) {
      for (; cell != scanner.cells() + end_of_cells; ++cell)
        fields += listed_field(records + number, cell->column, cell->value.text());
    }
    records += scanner.record_count();
  }
  return fields;
}

void read_all_of_text(const std::string& bytes) {
  constexpr int kMostRowsRead = 2000;
  Resources resources({.max_memory = 16 << 20, .max_part_size = 1 << 20, .threads = 1});
  try {
    const std::unique_ptr<Workbook> workbook = open_workbook(as_blob(bytes), resources);
    workbook->properties(PropertySet::kBuiltin);
    for (const Sheet& sheet : workbook->sheets()) {
      const std::unique_ptr<RowSource> rows = workbook->open_rows(sheet, {true, true, true});
      std::uint32_t last = 0;
      for (int count = 0; count < kMostRowsRead; ++count) {
        const Row* row = rows->next();
        if (row == nullptr) break;
        if (std::exchange(last, row->number) >= row->number || HeldRow().append(*row) != nullptr)
          throw std::logic_error("a row or a cell is out of order");
      }
      SheetLooks looks(resources);
      workbook->read_looks(sheet, looks);
      looks.finish();
      Comments comments(resources);
      workbook->read_comments(sheet, comments);
    }
  } catch (const Error&) {
    return;
  }
}

}  // namespace

void fuzz_delimited(std::string_view input) {
  constexpr std::array kDelimiters{",", "\t", " ", "§"};
  constexpr std::array kQuotes{"\"", "'", ""};
  if (input.size() < 2) return;
  const auto choice = static_cast<unsigned char>(input[0]);
  const delimited::Dialect dialect{kDelimiters.at(choice % 4U), kQuotes.at(choice / 4U % 3U)};
  const std::string_view text = input.substr(1);
  const std::string whole = read_in_blocks(text, dialect, text.size());
  // The plain reader knows nothing of ="007".
  const bool is_plain =
      text.find("=\"") == std::string_view::npos && text.find("='") == std::string_view::npos;
  if (whole != read_in_blocks(text, dialect, 1 + choice / 12U) ||
      (is_plain && whole != read_plainly(text, dialect)))
    throw std::logic_error("the readers differ on " + std::string(input));
}

void fuzz_html(std::string_view input) { read_all_of_text("<html>" + std::string(input)); }

void fuzz_xml2003(std::string_view input) {
  read_all_of_text(
      fmt::format("<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'>{}</Workbook>", input));
}

void fuzz_text(std::string_view input) { read_all_of_text(std::string(input)); }

}  // namespace xlsx::test
