#include "tests/support/fuzz_xls.h"

#include <stdexcept>

#include "core/base/error.h"
#include "core/format/detect.h"
#include "core/format/open.h"
#include "core/model/sheet_looks.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

void read_xls_sheet(Workbook& workbook, const Sheet& sheet) {
  const auto rows = workbook.open_rows(sheet, {true, true, true});
  Address last{0, 0};
  while (const Row* row = rows->next()) {
    const HeldRow copy(*row);
    for (const Cell& cell : row->cells) {
      const Address address{row->number, cell.column};
      if (address <= last) throw std::logic_error("a cell is out of order: " + to_text(address));
      last = address;
    }
  }
  SheetLooks looks(workbook.resources());
  workbook.read_looks(sheet, looks);
  looks.finish();
  Comments comments(workbook.resources());
  workbook.read_comments(sheet, comments);
}

}  // namespace

void fuzz_xls(std::string_view input) {
  if (!starts_as_biff(input)) return;
  Resources resources({.max_memory = 64 << 20});
  try {
    // Opening decodes the defined names.
    const auto workbook = open_workbook(as_blob(std::string(input)), resources);
    for (const Sheet& sheet : workbook->sheets())
      read_xls_sheet(*workbook, workbook->sheet_at(sheet.position));
  } catch (const Error&) {
    return;
  }
}

}  // namespace xlsx::test
