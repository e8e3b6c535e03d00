#include "core/workbook/area_sweep.h"

#include <algorithm>

namespace xlsx {

AreaSweep::AreaSweep(const std::vector<Area>& areas) {
  by_top_.reserve(areas.size());
  for (const Area& area : areas) by_top_.push_back({area, by_top_.size()});
  std::stable_sort(by_top_.begin(), by_top_.end(),
                   [](const Entry& a, const Entry& b) { return a.area.top < b.area.top; });
}

void AreaSweep::update(std::uint32_t row) {
  std::erase_if(crossing_, [&](const Entry& entry) { return entry.area.bottom < row; });
  const auto old_count = std::ssize(crossing_);
  for (; next_ < by_top_.size() && by_top_[next_].area.top <= row; ++next_) {
    if (by_top_[next_].area.bottom >= row) crossing_.push_back(by_top_[next_]);
  }
  const auto by_left = [](const Entry& a, const Entry& b) { return a.area.left < b.area.left; };
  std::stable_sort(crossing_.begin() + old_count, crossing_.end(), by_left);
  std::inplace_merge(crossing_.begin(), crossing_.begin() + old_count, crossing_.end(), by_left);

  reach_.clear();
  lowest_bottom_ = 0;
  next_change_ = next_ < by_top_.size() ? by_top_[next_].area.top : UINT32_MAX;
  for (const Entry& entry : crossing_) {
    reach_.push_back(std::max(entry.area.right, reach_.empty() ? 0 : reach_.back()));
    lowest_bottom_ = std::max(lowest_bottom_, entry.area.bottom);
    next_change_ = std::min(next_change_, entry.area.bottom + 1);
  }
}

const AreaSweep::Entry* AreaSweep::find(std::uint32_t column) const {
  const auto after = std::partition_point(crossing_.begin(), crossing_.end(),
                                          [&](const Entry& entry) { return entry.area.left <= column; });
  for (auto count = static_cast<std::size_t>(after - crossing_.begin());
       count > 0 && reach_[count - 1] >= column; --count) {
    if (crossing_[count - 1].area.right >= column) return &crossing_[count - 1];
  }
  return nullptr;
}

std::uint32_t AreaSweep::next_crossed_row(std::uint32_t row) const {
  if (lowest_bottom_ > row) return row + 1;
  return next_ < by_top_.size() ? by_top_[next_].area.top : kLastRow + 1;
}

}  // namespace xlsx
