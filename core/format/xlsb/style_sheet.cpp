#include "core/format/xlsb/style_sheet.h"

#include "core/format/xlsb/look_records.h"

namespace xlsx::xlsb {
namespace {

std::string_view read_alignment(Record& font) {
  font.bytes(6);  // height, flags and weight
  const std::uint16_t script = font.u16();
  if (script == 1) return "superscript";
  return script == 2 ? "subscript" : "";
}

}  // namespace

StyleSheet::StyleSheet(Package& package, std::string_view part)
    : styles_(package.resources()), memory_(package.resources(), "the styles") {
  if (part.empty()) return;
  std::vector<std::uint16_t> format_ids;
  LookBook book(package.resources());
  bool is_in_cell_styles = false;
  RecordStream(package, part, "the styles", RecordType::kEndStyleSheet).for_each([&](Record& record) {
    if (record.type() == RecordType::kXf && !is_in_cell_styles) return;
    read_style_look(record, book);
    switch (record.type()) {
      case RecordType::kFmt: {
        const std::uint16_t id = record.u16();
        styles_.define_format(id, record.text());
        break;
      }
      case RecordType::kFont:
        memory_.add(2 * sizeof(std::string_view));
        alignments_.push_back(read_alignment(record));
        break;
      case RecordType::kBeginCellXfs: is_in_cell_styles = true; break;
      case RecordType::kEndCellXfs: is_in_cell_styles = false; break;
      case RecordType::kXf:
        record.u16();  // the parent style
        memory_.add(2 * sizeof(std::uint16_t));
        format_ids.push_back(record.u16());
        break;
      default: break;
    }
  });
  const std::span<const Look> looks = book.resolve(kDefaultTheme);
  for (std::size_t i = 0; i < format_ids.size(); ++i) styles_.add_style(format_ids[i], looks[i].emphasis());
}

}  // namespace xlsx::xlsb
