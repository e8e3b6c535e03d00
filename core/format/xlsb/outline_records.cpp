#include "core/format/xlsb/outline_records.h"

#include <algorithm>

namespace xlsx::xlsb {

void OutlineRecords::read(Record record) {
  switch (record.type()) {
    case RecordType::kColInfo: read_columns(record); break;
    case RecordType::kMergeCell:
      if (outline_.wanted().merges) outline_.add_merge(record.area());
      break;
    case RecordType::kWsProp:
      if (constexpr unsigned kHasSumsBelow = 0x40;
          record.size_left() > 0 && (record.u8() & kHasSumsBelow) == 0)
        outline_.put_summaries_above();
      break;
    case RecordType::kBeginWsView: read_view(record); break;
    case RecordType::kPane:
      if (!is_in_custom_views_) read_pane(record);
      break;
    case RecordType::kHLink: read_link(record); break;
    case RecordType::kBeginUserShViews:
    case RecordType::kBeginUserCsViews: is_in_custom_views_ = true; break;
    case RecordType::kEndUserShViews:
    case RecordType::kEndUserCsViews: is_in_custom_views_ = false; break;
    case RecordType::kBeginHeaderFooter:
      if (is_in_custom_views_ || !outline_.wanted().page_texts) break;
      record.u16();  // whether even and first pages differ
      outline_.set_page_header(record.text());
      outline_.set_page_footer(record.text());
      break;
    default: break;
  }
}

void OutlineRecords::read_columns(Record& record) {
  const std::uint32_t first = std::min(record.u32(), kLastColumn);
  const std::uint32_t last = std::min(record.u32(), kLastColumn);
  const std::uint32_t width = record.u32();
  record.u32();  // the style
  if ((record.u16() & 1U) != 0 || width == 0) outline_.hide_columns(first + 1, last + 1);
}

void OutlineRecords::read_view(Record& record) {
  if (record.size_left() < 10) return;
  record.bytes(6);  // flags, and the kind of view
  rows_above_view_ = std::min(record.u32(), kLastRow);
}

void OutlineRecords::read_pane(Record& record) {
  if (record.size_left() < 29) return;
  record.bytes(8);  // the columns
  const auto count = record.take<double>();
  record.bytes(12);  // the first cell that scrolls, and the active pane
  const bool is_frozen = (record.u8() & 3U) != 0;
  if (is_frozen && count >= 1 && count < kLastRow)
    outline_.freeze_rows(rows_above_view_ + static_cast<std::uint32_t>(count));
}

void OutlineRecords::read_link(Record& record) {
  if (!outline_.wanted().links) {
    outline_.add_link({}, "", "", "");
    return;
  }
  if (!relationships_) relationships_.emplace(package_, part_);
  const Area area = record.area();
  const Relationship* relationship = relationships_->find(record.text());
  const std::string location = record.text();
  record.units();  // the tooltip
  outline_.add_link(area, relationship != nullptr ? relationship->target() : "", location, record.text());
}

}  // namespace xlsx::xlsb
