#include "core/read/table/details.h"

#include "core/infer/column_tally.h"
#include "core/read/cells/row_stream.h"
#include "core/read/cells/single_cell.h"
#include "core/read/cells/text_doubts.h"

namespace xlsx {
namespace {

bool has_family(const Column& column, Family family) {
  return column.type && column.type->family() == family;
}

/// A time that the file records in UTC, as the column's type wants it. With `is_day_as_text`, a text column
/// gets only the day.
Value recorded_moment(std::int64_t moment, const Column& column, bool is_day_as_text) {
  if (has_family(column, Family::kTimestampTz)) return Value::of_zoned(moment, 0);
  const bool is_day =
      is_day_as_text && has_family(column, Family::kText) && !column.keys.contains(ColumnKey::kFormat);
  Value value =
      is_day ? Value::of(Kind::kDate, moment - time_of_day(moment)) : Value::of(Kind::kTimestamp, moment);
  value.flags = Value::kFromIso;
  return value;
}

}  // namespace

std::optional<FamilySet> datastage_targets(const ColumnSource& source, Kind kind) {
  if (source.origin == Origin::kValue || source.is_fixed_cell() || source.is_unpivoted()) return std::nullopt;
  if (kCalendarKinds.has(kind))
    return FamilySet{Family::kText, Family::kAny, Family::kDate, Family::kTime, Family::kTimestamp};
  if (source.origin == Origin::kCustomProperty && kNumberKinds.has(kind))
    return FamilySet{Family::kText, Family::kAny, Family::kInteger, Family::kFloat, Family::kDecimal};
  if (kind == Kind::kText) return FamilySet{Family::kText, Family::kAny};
  return FamilySet{Family::kText, Family::kAny, Family::kInteger};
}

const SheetOutline& Details::outline() {
  if (!outline_) outline_ = table_.workbook().read_outline(table_.sheet(), {.page_texts = true});
  return *outline_;
}

OwnedValue Details::read(const Column& column, const Row& row, std::uint32_t sheet_column) {
  const bool is_blob = table_.workbook().source().is_blob();
  const auto file = [&] { return table_.workbook().file().info; };
  switch (column.source.origin) {
    case Origin::kFixedCell:
    case Origin::kNamedCell:
    case Origin::kRightOfLabel:
    case Origin::kBelowLabel: return fixed_cell(column);
    case Origin::kSection: return text_or_blank(table_.section());
    case Origin::kSheetName: return Value::of_text(table_.sheet().name);
    case Origin::kSheetHeader: return text_or_blank(outline().page_header());
    case Origin::kSheetFooter: return text_or_blank(outline().page_footer());
    case Origin::kFileName: return text_or_blank(file().name());
    case Origin::kFilePath: return text_or_blank(is_blob ? "" : absolute_path(file().path));
    case Origin::kFileSize: return Value::of_integer(file().size);
    case Origin::kFileModified: return is_blob ? Value() : recorded_moment(file().modified, column, true);
    case Origin::kProperty:
    case Origin::kCustomProperty: return property(column);
    case Origin::kRowNumber: return Value::of_integer(row.number);
    case Origin::kRowHidden: return Value::of_boolean(row.is_hidden);
    case Origin::kFormula: return of_formula(row, sheet_column);
    case Origin::kComment:
    case Origin::kCommentAuthor: return of_comment(column, {row.number, sheet_column});
    case Origin::kLinkType:
    case Origin::kLinkAddress:
    case Origin::kLinkLabel: return of_link(column, row, sheet_column);
    case Origin::kShown: return shown(row, sheet_column);
    case Origin::kFillColor:
    case Origin::kFontColor:
    case Origin::kIsBold:
    case Origin::kIsItalic:
    case Origin::kIsStruck:
    case Origin::kIndent: return of_look(column.source.origin, {row.number, sheet_column});
    // These are no details: the table reads them from the row and its header.
    case Origin::kValue:
    case Origin::kUnpivotValue:
    case Origin::kUnpivotName:
    case Origin::kUnpivotColumn:
    case Origin::kUnpivotLevel: break;
  }
  return {};
}

OwnedValue Details::fixed_cell(const Column& column) {
  const auto found = locate(column);
  if (!found) return {};
  const HeldRow held = read_cell(table_.workbook(), *found->sheet, found->address, reporter_);
  if (held.row().cells.empty()) return {};
  const Cell& cell = held.row().cells[0];
  const auto padded = !column.type || has_family(column, Family::kText)
                          ? padded_text(cell, table_.workbook().styles())
                          : std::nullopt;
  return padded ? Value::of_text(*padded) : cell.value;
}

OwnedValue Details::property(const Column& column) {
  const bool is_custom = column.source.origin == Origin::kCustomProperty;
  auto& properties = is_custom ? custom_properties_ : builtin_properties_;
  if (!properties)
    properties = table_.workbook().properties(is_custom ? PropertySet::kCustom : PropertySet::kBuiltin);
  for (const Property& property : *properties) {
    if (fold_case(property.name) != fold_case(column.source.name)) continue;
    const Value value = property.value.get();
    return value.kind == Kind::kTimestamp
               ? recorded_moment(value.integer, column, !is_custom && property.name == "created")
               : value;
  }
  return {};
}

OwnedValue Details::of_formula(const Row& row, std::uint32_t sheet_column) {
  if (const auto text = table_.formulas().text(row, sheet_column)) return text_or_blank(*text);
  warn_of_undecodable_formula(table_.workbook(), table_.sheet(), {row.number, sheet_column}, reporter_);
  return {};
}

OwnedValue Details::shown(const Row& row, std::uint32_t sheet_column) {
  const Cell* cell = row.find(sheet_column);
  if (cell == nullptr) return {};
  if (!shower_) shower_.emplace(table_.workbook().styles(), table_.workbook().date_system());
  const Value text = shower_->show(*cell);
  if (shower_->lacked_calendar())
    warn_of_missing_calendar(table_.workbook(), table_.sheet(), row.number, *cell, reporter_);
  return text;
}

OwnedValue Details::of_look(Origin part, Address address) {
  if (!looks_) looks_.emplace(table_.workbook(), table_.sheet(), reporter_);
  return looks_->read(part, address);
}

OwnedValue Details::of_comment(const Column& column, Address address) {
  if (!comments_)
    table_.workbook().read_comments(table_.sheet(), comments_.emplace(table_.workbook().resources()));
  const Comment* comment = comments_->find(address);
  if (comment == nullptr) return {};
  return text_or_blank(column.source.origin == Origin::kComment ? comment->text : comment->author);
}

OwnedValue Details::of_link(const Column& column, const Row& row, std::uint32_t sheet_column) {
  if (!links_) links_.emplace(table_.workbook().read_outline(table_.sheet(), {.links = true}));
  const auto link = links_->find(row, sheet_column, table_.formulas().text(row, sheet_column).value_or(""));
  if (!link) return {};
  if (column.source.origin == Origin::kLinkAddress) return text_or_blank(link->address);
  if (column.source.origin == Origin::kLinkLabel) return text_or_blank(link->label);
  const bool is_number = column.type && column.type->is_number();
  return is_number ? Value::of_integer(static_cast<std::int64_t>(link->type))
                   : Value::of_text(link_type_name(link->type));
}

}  // namespace xlsx
