#include "core/format/xlsb/book.h"

#include <utility>

#include "core/base/error.h"
#include "core/format/xlsb/look_records.h"
#include "core/format/xlsb/sheet_rows.h"

namespace xlsx::xlsb {
namespace {

bool starts_with_two_strings(Record record) {
  try {
    record.units();
    record.units();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Book::Book(WorkbookFile file, std::unique_ptr<Package> zip)
    : OfficeWorkbook(std::move(file), std::move(zip),
                     {"bin", read_style_looks, read_string_looks, read_sheet_looks, read_notes_part}),
      names_memory_(resources(), "the names"),
      context_memory_(resources(), "the Excel tables and the links to other workbooks") {
  context_.version = BiffVersion::k12;
  std::vector<StoredName> names;
  RecordStream(package(), main_part(), "the list of sheets", RecordType::kEndBook)
      .for_each([&](Record& record) { read_global(record, names); });
  if (sheets().empty()) fail("{}: this xlsb file has no sheets", label());
  for (StoredName& name : names) {
    resources().check_interrupt();
    auto formula = formula_text(name.tokens, name.extra, {1, 1}, formula_context(), FormulaUse::kShared);
    add_defined_name(
        {std::move(name.name), name.scope, formula.value_or(""), !formula && !name.tokens.empty()});
  }
}

void Book::read_calculation_flags(unsigned flags) {
  constexpr unsigned kCalculatesOnLoad = 1;
  constexpr unsigned kHasFullPrecision = 8;
  if ((flags & kCalculatesOnLoad) != 0) ask_for_recalculation();
  if ((flags & kHasFullPrecision) == 0) set_precision_as_displayed();
}

void Book::read_global(Record& record, std::vector<StoredName>& names) {
  constexpr std::size_t kCalculationFlagsAt = 24;
  switch (record.type()) {
    case RecordType::kBundleSh: read_sheet_entry(record); break;
    case RecordType::kWbProp:
      set_date_system((record.u8() & 1U) != 0 ? DateSystem::k1904 : DateSystem::k1900);
      break;
    case RecordType::kCalcProp:
      if (record.size_left() <= kCalculationFlagsAt) break;
      record.bytes(kCalculationFlagsAt);
      read_calculation_flags(record.u8());
      break;
    case RecordType::kName: read_name(record, names); break;
    case RecordType::kSupBookSrc:
    case RecordType::kSupSelf:
    case RecordType::kSupSame:
    case RecordType::kSupAddin: read_supporting_book(record); break;
    case RecordType::kPlaceholderName:
      names_memory_.add(2 * (sizeof(std::string) + record.size_left()));
      if (!context_.books.empty()) context_.books.back().names.push_back(record.text());
      break;
    case RecordType::kExternSheet: read_sheet_spans(record); break;
    default: break;
  }
}

void Book::read_sheet_entry(Record& record) {
  const std::uint32_t state = record.u32();
  record.u32();  // the sheet's id
  // The betas of Excel 2007 put one more word here.
  if (!starts_with_two_strings(record)) record.u32();
  const std::string id = record.text();
  std::string name = record.text();
  const Visibility visibility = state == 1   ? Visibility::kHidden
                                : state == 2 ? Visibility::kVeryHidden
                                             : Visibility::kVisible;
  context_.sheets.push_back(name);
  add_linked_sheet(std::move(name), id, visibility);
}

void Book::read_name(Record& record, std::vector<StoredName>& names) {
  constexpr std::uint32_t kBuiltin = 0x20;
  names_memory_.add(2 * (sizeof(StoredName) + record.size_left()));
  const std::uint32_t flags = record.u32();
  record.u8();  // a macro's shortcut key
  const std::uint32_t scope = record.u32() + 1;
  std::string name = record.text();
  if ((flags & kBuiltin) != 0 && !name.starts_with("_xlnm.")) name.insert(0, "_xlnm.");
  context_.names.push_back(name);
  // Newer functions, their parameters and the functions of macros are stored as names, which xlsx has not.
  if (name.starts_with("_xlfn.") || name.starts_with("_xlpm.")) return;
  const auto [tokens, extra] = record.formula();
  if (!tokens.empty()) names.push_back({std::move(name), scope, std::string(tokens), std::string(extra)});
}

void Book::read_supporting_book(Record& record) {
  const Relationship* link =
      record.type() == RecordType::kSupBookSrc ? relationships().find(record.text()) : nullptr;
  link_parts_.push_back(link != nullptr ? link->target() : "");
  names_memory_.add(2 * (sizeof(FormulaContext::Book) + sizeof(std::string)) + link_parts_.back().size());
  context_.books.emplace_back().is_own =
      record.type() == RecordType::kSupSelf || record.type() == RecordType::kSupSame;
}

void Book::read_sheet_spans(Record& record) {
  names_memory_.add(2 * record.size_left());
  for (std::uint32_t left = record.u32(); left > 0; --left)
    context_.spans.push_back({record.u32(), record.take<std::int32_t>(), record.take<std::int32_t>()});
}

const FormulaContext& Book::formula_context() {
  if (is_context_complete_) return context_;
  context_.tables.clear();
  context_memory_.clear();
  for (std::size_t i = 0; i < link_parts_.size(); ++i) {
    if (!link_parts_[i].empty() && package().has_part(link_parts_[i]))
      context_.books[i] = read_external_link_part(package(), link_parts_[i], context_memory_);
  }
  for (const Sheet& sheet : sheets()) {
    for (TablePart& part : read_tables(sheet, context_memory_))
      context_.tables.push_back(std::move(part.in_formulas));
  }
  is_context_complete_ = true;
  return context_;
}

const StyleSheet& Book::style_sheet() {
  return style_sheet_ ? *style_sheet_ : style_sheet_.emplace(package(), find_part("styles"));
}

StringTable& Book::strings() {
  return strings_ ? *strings_ : strings_.emplace(package(), find_part("sharedStrings"), style_sheet());
}

std::unique_ptr<RowSource> Book::open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
  return std::make_unique<SheetRows>(*this, sheet, wanted);
}

std::vector<TablePart> Book::read_tables(const Sheet& sheet, Reservation& memory) {
  std::vector<TablePart> tables;
  for (const std::string& part : table_parts(sheet))
    tables.push_back(read_table_part(package(), part, memory));
  return tables;
}

std::vector<ExcelTable> Book::excel_tables(const Sheet& sheet) {
  std::vector<ExcelTable> tables;
  Reservation memory(resources(), "the Excel tables");
  for (TablePart& part : read_tables(sheet, memory)) tables.push_back(std::move(part.table));
  return tables;
}

}  // namespace xlsx::xlsb
