#include "core/format/xlsb/outline_records.h"

#include <algorithm>

namespace xlsx::xlsb {

void OutlineRecords::read(Record record) {
  switch (record.type()) {
    case RecordType::kColInfo: read_columns(record); break;
    case RecordType::kMergeCell:
      if (outline_.wanted().merges) outline_.add_merge(record.area());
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
