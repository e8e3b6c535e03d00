#include "core/format/xlsb/look_records.h"

#include <algorithm>

namespace xlsx::xlsb {
namespace {

std::uint32_t take_rgb(Record& record) {
  std::uint32_t rgb = 0;
  for (const char channel : record.bytes(4).substr(0, 3))
    rgb = rgb << 8U | static_cast<unsigned char>(channel);
  return rgb;
}

StoredColor take_color(Record& record) {
  using enum StoredColor::Is;
  const unsigned type = record.u8() >> 1U;
  const std::uint32_t index = record.u8();
  const double tint = std::max(record.take<std::int16_t>() / 32767.0, -1.0);
  const std::uint32_t rgb = take_rgb(record);
  if (type == 2) return {kRgb, rgb, tint};
  return {type == 1 ? kIndexed : type == 3 ? kTheme : kAutomatic, index, tint};
}

LookBook::Font take_font(Record& record) {
  constexpr std::uint16_t kLeastBoldWeight = 600;
  record.u16();  // the height
  const std::uint16_t flags = record.u16();
  const bool is_bold = record.u16() >= kLeastBoldWeight;
  record.bytes(6);  // script, underline, family and character set
  const int traits = (is_bold ? Look::kBold : 0) | ((flags & 2U) != 0 ? Look::kItalic : 0) |
                     ((flags & 8U) != 0 ? Look::kStruck : 0);
  return {take_color(record), static_cast<std::uint8_t>(traits)};
}

LookBook::Fill take_fill(Record& record) {
  constexpr std::uint32_t kGradient = 0x28;
  const std::uint32_t pattern = record.u32();
  if (pattern == 0) return std::nullopt;
  const StoredColor foreground = take_color(record);
  if (pattern != kGradient || record.size_left() < 64) return foreground;
  record.bytes(52);  // the background, and the gradient's shape
  return record.u32() > 0 ? take_color(record) : foreground;
}

LookBook::Border take_border(Record& record) {
  record.u8();  // the diagonals
  const bool has_top = record.bytes(10)[0] != 0;
  return {has_top || record.u8() != 0};
}

LookBook::Style take_style(Record& record) {
  record.bytes(4);  // the parent style and the number format
  LookBook::Style style{record.u16(), record.u16()};
  style.border = record.u16();
  record.u8();  // the rotation
  style.indent = record.u8();
  return style;
}

/// The text before the first run has the cell's font.
RunTraits take_runs(Record& record, const LookBook& book) {
  RunTraits runs;
  if ((record.u8() & 1U) == 0) return runs;
  const std::size_t length = record.units().size() / 2;
  std::size_t start = 0;
  std::optional<std::uint8_t> traits;
  for (std::uint32_t left = record.u32(); left > 0; --left) {
    const std::size_t end = std::clamp<std::size_t>(record.u16(), start, length);
    if (end > start) runs.add_run(traits);
    start = end;
    traits = book.font(record.u16()).traits;
  }
  if (length > start) runs.add_run(traits);
  return runs;
}

void take_conditional_areas(Record& record, SheetLooks& looks) {
  for (std::uint32_t left = record.u32(); left > 0; --left) looks.add_conditional_area(record.area());
}

/// A stored row or column, counted from 1. One that lies outside the sheet stays outside.
std::uint32_t take_position(Record& record) { return std::min(record.u32(), kLastRow) + 1; }

void take_cell(Record& record, Address& cell, const LookBook& book, SheetLooks& looks) {
  using enum RecordType;
  const RecordType type = record.type();
  cell.column = type < kShortBlank || type == kCellRString ? take_position(record) : cell.column + 1;
  const std::uint32_t style = record.u32() & 0xFFFFFFU;
  RunTraits runs;
  if (type == kCellIsst || type == kShortIsst) runs = book.runs_of_string(record.u32());
  if (type == kCellRString || type == kShortRString) runs = take_runs(record, book);
  looks.add_cells({cell.row, cell.column, cell.row, cell.column}, style, runs);
}

}  // namespace

void read_style_look(Record record, LookBook& book) {
  // Values don't depend on looks, so a record that is too short is plain, and no damage.
  const std::size_t size = record.size_left();
  switch (record.type()) {
    case RecordType::kFont: book.add_font() = size >= 20 ? take_font(record) : LookBook::Font(); break;
    case RecordType::kFill: book.add_fill() = size >= 12 ? take_fill(record) : std::nullopt; break;
    case RecordType::kBorder:
      book.add_border() = size >= 12 ? take_border(record) : LookBook::Border();
      break;
    case RecordType::kXf: book.add_style() = size >= 12 ? take_style(record) : LookBook::Style(); break;
    case RecordType::kIndexedColor: book.add_to_palette(size >= 4 ? take_rgb(record) : 0); break;
    default: break;
  }
}

void read_style_looks(Package& package, std::string_view part, LookBook& book) {
  bool is_in_cell_styles = false;
  RecordStream(package, part, "the styles", RecordType::kEndStyleSheet).for_each([&](Record& record) {
    if (record.type() == RecordType::kBeginCellXfs) is_in_cell_styles = true;
    if (record.type() == RecordType::kEndCellXfs) is_in_cell_styles = false;
    if (record.type() != RecordType::kXf || is_in_cell_styles) read_style_look(record, book);
  });
}

void read_string_looks(Package& package, std::string_view part, LookBook& book) {
  std::uint32_t index = 0;
  RecordStream(package, part, "the shared strings", RecordType::kEndSst).for_each([&](Record& record) {
    if (record.type() == RecordType::kSstItem) book.add_string(index++, take_runs(record, book));
  });
}

void read_sheet_looks(Package& package, std::string_view part, std::string_view role, const LookBook& book,
                      SheetLooks& looks) {
  using enum RecordType;
  constexpr std::uint16_t kRowHasStyle = 0x4000;
  constexpr std::uint32_t kHasOnlyAreas = 2;
  Address cell;
  RecordStream(package, part, role, kEndSheet).for_each([&](Record& record) {
    const RecordType type = record.type();
    if (type == kRowHdr) {
      cell = {take_position(record), 0};
      const std::uint32_t style = record.u32();
      record.u16();  // the height
      if ((record.u16() & kRowHasStyle) != 0) looks.style_rows(cell.row, cell.row, style);
    } else if (type <= kShortIsst || type == kShortRString || type == kCellRString) {
      take_cell(record, cell, book, looks);
    } else if (type == kColInfo) {
      const std::uint32_t first = take_position(record);
      const std::uint32_t last = take_position(record);
      record.u32();  // the width
      looks.style_columns(first, last, record.u32());
    } else if (type == kBeginConditionalFormatting ||
               (type == kBeginConditionalFormatting14 && record.u32() == kHasOnlyAreas)) {
      record.bytes(8);  // a count and flags
      take_conditional_areas(record, looks);
    }
  });
}

}  // namespace xlsx::xlsb
