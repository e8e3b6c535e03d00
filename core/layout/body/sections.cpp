#include "core/layout/body/sections.h"

#include <algorithm>
#include <utility>

#include "core/layout/header/header.h"

namespace xlsx {
namespace {

Depth depth_of(const Row& row, const Styles& styles) {
  const Cell* first = first_filled(row);
  if (first == nullptr) return {row.outline_level};
  const std::string_view text = first->value.kind == Kind::kText ? first->value.text() : "";
  const auto spaces = text.empty() ? 0 : static_cast<std::size_t>(trim(text).data() - text.data());
  // One space is more often a slip than an indent.
  return {row.outline_level, first->column, styles.emphasis(first->style).indent, spaces > 1 ? spaces : 0};
}

}  // namespace

SectionLabel section_label_of(const Row& row, const Styles& styles) {
  const Labels labels = labels_of(row, LabelMarks::kRaisedKept);
  std::vector<std::string> parts;
  for (const auto& entry : labels) parts.push_back(entry.second);
  return {
      {row.number, labels.empty() ? 0 : labels.begin()->first}, join(parts, " / "), depth_of(row, styles)};
}

void SectionPath::begin(SectionLabel label, bool is_empty) {
  const bool adjoins = !text_.empty() && open_.back().label.address.row + 1 == label.address.row;
  const bool is_full = text_.size() >= kLongestLabel;
  const bool joins = adjoins && open_.back().label.depth == label.depth;
  std::size_t kept = is_full ? 0 : open_.size();
  while (kept > 0 && !joins && open_[kept - 1].label.depth >= label.depth) --kept;
  for (std::size_t i = kept; i < open_.size(); ++i) {
    const SectionLabel& lost = open_[i].label;
    if (adjoins && is_full) {
      notes_.left_out_of_section(lost.address, lost.text);
    } else if (is_empty && !open_[i].has_rows) {
      notes_.empty_section(lost.address, lost.text);
    }
  }
  open_.resize(kept);
  // A label without text adds nothing to a path.
  if (label.text.empty() && !open_.empty()) {
    open_.back().label.address.row = label.address.row;
  } else {
    open_.push_back({std::move(label)});
  }
  renew();
}

void SectionPath::leave_sections_beside(const Row& record) {
  const Depth depth = depth_of(record, styles_);
  const std::size_t before = open_.size();
  while (!open_.empty() && open_.back().nests_rows && depth <= open_.back().label.depth &&
         depth.column >= open_.back().label.depth.column)
    open_.pop_back();
  for (std::size_t i = open_.size(); i > 0 && !std::exchange(open_[i - 1].has_rows, true); --i) {
    Depth own = open_[i - 1].label.depth;
    // A record may start in a later column only because its first cell is blank.
    own.column = std::max(own.column, depth.column);
    open_[i - 1].nests_rows = depth > own;
  }
  if (open_.size() < before) renew();
}

void SectionPath::renew() {
  text_.clear();
  for (const Open& open : open_) text_ += (text_.empty() ? "" : " / ") + open.label.text;
  ++number_;
}

}  // namespace xlsx
