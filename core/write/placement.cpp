#include "core/write/placement.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"
#include "core/model/names.h"
#include "core/write/edit/sheet_names.h"

namespace xlsx {

namespace {

/// `reason` completes "can't be used ...".
void refuse_shaping_keys(const ExportRequest& request, std::string_view reason) {
  if (!request.shaping_key.empty())
    fail("{} shapes a whole sheet or a block in empty cells, so it can't be used {}", request.shaping_key,
         reason);
}

/// Nothing for a cell without a sheet.
std::optional<std::string> sheet_of_range(WorkbookEdit& book, const ExportRequest& request,
                                          const std::string& range) {
  if (const auto cells = parse_reference(range)) {
    if (cells->sheet && book.original() != nullptr && book.find_sheet(*cells->sheet) == nullptr)
      book.original()->fail_no_sheet("there is no sheet " + quote_text(*cells->sheet));
    return cells->sheet;
  }
  if (book.original() == nullptr)
    fail("range {} is not a cell such as B5, and a new workbook has no Excel table or defined name",
         quote_text(range));
  const Sheet* context = request.sheet ? book.original()->find_sheet(*request.sheet) : nullptr;
  return resolve_reference(*book.original(), range, context).sheet->name;
}

enum class SheetContent : std::uint8_t { kNothing, kNoValues, kValues };

SheetContent content_of(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet) {
  const auto rows = book.original()->open_rows(book.original()->sheets()[sheet.index], {.merges = true});
  while (const Row* row = rows->next()) {
    if (!row->cells.empty()) return SheetContent::kValues;
  }
  const bool has_more = !rows->outline()->merges().empty() || rows->outline()->has_links() ||
                        !book.package().linked_part(sheet.part, "comments").empty();
  return has_more ? SheetContent::kNoValues : SheetContent::kNothing;
}

}  // namespace

std::string sheet_name_for(WorkbookEdit& book, const ExportRequest& request) {
  const std::optional<std::string> of_range =
      request.range ? sheet_of_range(book, request, *request.range) : std::nullopt;
  if (of_range && request.sheet && fold_case(*of_range) != fold_case(*request.sheet))
    fail("the range is on sheet {}, but sheet is {}", quote_text(*of_range), quote_text(*request.sheet));
  if (of_range) return *of_range;
  if (request.sheet) return *request.sheet;
  std::string usual = distinct_sheet_name(request.default_sheet);
  if (!request.range || book.original() == nullptr || book.find_sheet(usual) != nullptr) return usual;
  const std::vector<Sheet>& sheets = book.original()->sheets();
  if (std::ranges::count_if(sheets, &Sheet::is_visible_worksheet) != 1) {
    fail("{}: {} names no sheet, and the workbook does not have just one; give the sheet, as in {}",
         book.original()->label(), quote_text(*request.range),
         quote_text(quote_sheet(sheets.at(0).name) + '!' + *request.range));
  }
  return std::ranges::find_if(sheets, &Sheet::is_visible_worksheet)->name;
}

Address corner_for(const ExportRequest& request) {
  const auto cells = request.range ? parse_reference(*request.range) : std::nullopt;
  return cells ? Address{cells->area.top, cells->area.left} : Address{1, 1};
}

Placement placement_in(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                       const ExportRequest& request) {
  using IfExists = ExportRequest::IfExists;
  Workbook& original = *book.original();
  const std::string subject =
      fmt::format("{}: sheet {}", original.label(), quote_text(request.sheet.value_or(sheet.name)));
  const bool is_replaced_dialog =
      original.sheets()[sheet.index].kind == SheetKind::kDialog && request.if_exists == IfExists::kReplace;
  if (is_replaced_dialog || (sheet.is_worksheet && sheet.part.empty())) return Placement::kNewPart;
  if (!sheet.is_worksheet || !book.package().has(sheet.part))
    fail("{} is not a worksheet with cells; choose another name", subject);
  if (request.range) return Placement::kAmongCells;
  const std::vector<ExcelTable> tables = original.excel_tables(original.sheets()[sheet.index]);
  if (request.if_exists == IfExists::kReplace) {
    if (tables.size() > 1)
      fail("{} has several Excel tables; name one with `range`, such as {}", subject,
           quote_text(tables[0].name));
    if (tables.empty() || fold_case(tables[0].name) == fold_case(request.table.value_or("")))
      return Placement::kWholeSheet;
    refuse_shaping_keys(request, fmt::format("with the Excel table {}", tables[0].name));
    return Placement::kAmongCells;
  }
  const SheetContent content = tables.empty() ? content_of(book, sheet) : SheetContent::kValues;
  if (content == SheetContent::kNothing) return Placement::kWholeSheet;
  if (content == SheetContent::kNoValues) return Placement::kAtFirstCell;
  if (request.if_exists == IfExists::kFail)
    fail("{} has values already; set `if_exists` to replace or append, or choose another sheet", subject);
  return Placement::kAmongCells;
}

}  // namespace xlsx
