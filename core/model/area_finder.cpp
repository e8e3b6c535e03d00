#include "core/model/area_finder.h"

#include <algorithm>
#include <bit>

namespace xlsx {

AreaFinder::AreaFinder(const std::vector<Area>& areas) {
  by_top_.reserve(areas.size());
  for (const Area& area : areas) {
    by_top_.push_back({area, by_top_.size()});
    edges_.insert(edges_.end(), {area.left, area.right + 1});
  }
  std::stable_sort(by_top_.begin(), by_top_.end(),
                   [](const Entry& a, const Entry& b) { return a.area.top < b.area.top; });
  std::sort(edges_.begin(), edges_.end());
  edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
  nodes_.resize(2 * std::bit_ceil(edges_.size()));
}

void AreaFinder::move_to(std::uint32_t row) {
  row_ = row;
  for (; next_ < by_top_.size() && by_top_[next_].area.top <= row; ++next_) {
    if (by_top_[next_].area.bottom >= row) add(root(), static_cast<std::uint32_t>(next_));
  }
}

void AreaFinder::add(Span span, std::uint32_t place) {
  const Area& area = by_top_[place].area;
  if (area.right < edges_[span.first] || area.left >= edges_[span.end]) return;
  Node& node = nodes_[span.node];
  node.bottom = std::max(node.bottom, area.bottom);
  if (area.left > edges_[span.first] || area.right + 1 < edges_[span.end]) {
    add(span.left(), place);
    add(span.right(), place);
    return;
  }
  if (node.own_bottom < row_) node.areas.clear();
  node.own_bottom = std::max(node.own_bottom, area.bottom);
  node.areas.emplace_back(area.left, place);
  std::push_heap(node.areas.begin(), node.areas.end());
}

const AreaFinder::Entry* AreaFinder::find(std::uint32_t column) {
  if (!is_row_crossed() || column < edges_.front() || column >= edges_.back()) return nullptr;
  Rank best{0, 0};
  for (Span span = root();; span = column < edges_[span.left().end] ? span.left() : span.right()) {
    std::vector<Rank>& areas = nodes_[span.node].areas;
    while (!areas.empty() && by_top_[areas.front().second].area.bottom < row_) {
      std::pop_heap(areas.begin(), areas.end());
      areas.pop_back();
    }
    if (!areas.empty()) best = std::max(best, areas.front());
    if (span.end - span.first == 1) break;
  }
  return best.first == 0 ? nullptr : &by_top_[best.second];
}

std::uint32_t AreaFinder::next_covered_column(std::uint32_t column) const {
  return is_row_crossed() ? first_covered(root(), column) : kLastColumn + 1;
}

std::uint32_t AreaFinder::first_covered(Span span, std::uint32_t column) const {
  const Node& node = nodes_[span.node];
  if (node.bottom < row_ || edges_[span.end] <= column) return kLastColumn + 1;
  if (node.own_bottom >= row_) return std::max(column, edges_[span.first]);
  const std::uint32_t found = first_covered(span.left(), column);
  return found <= kLastColumn ? found : first_covered(span.right(), column);
}

std::uint32_t AreaFinder::next_crossed_row() const {
  if (next_ > 0 && nodes_[1].bottom > row_) return row_ + 1;
  return next_ < by_top_.size() ? by_top_[next_].area.top : kLastTextRow + 1;
}

}  // namespace xlsx
