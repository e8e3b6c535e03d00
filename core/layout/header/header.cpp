#include "core/layout/header/header.h"

#include <algorithm>
#include <map>

#include "core/definition/definition.h"
#include "core/intl/unicode.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

std::string without_invisible(std::string text) {
  for (const std::string_view invisible :
       {"\uFEFF", "\u200B", "\u2060", "\u00AD", "\u200E", "\u200F", "\u200C", "\u200D"}) {
    for (std::size_t at = 0; (at = text.find(invisible, at)) != std::string::npos;)
      text.erase(at, invisible.size());
  }
  return text;
}

std::string_view without_raised_mark(const Value& cell) {
  const std::string_view text = cell.text();
  const std::string_view before =
      text.substr(0, text.size() - std::min<std::size_t>(cell.extra, text.size()));
  const std::string_view mark = trim(text.substr(before.size()));
  // The raised part of km2 or 1st is no footnote.
  const bool is_power =
      (mark == "2" || mark == "3") && is_unit(trim(text.substr(before.find_last_of(" (/") + 1)));
  const bool is_ordinal =
      !before.empty() && is_digit(before.back()) && mark.size() == 2 && is_letter(mark[1]);
  return trim(before).empty() || is_power || is_ordinal ? text : before;
}

bool is_all_text(const Row& row) {
  return std::all_of(row.cells.begin(), row.cells.end(),
                     [](const Cell& cell) { return cell.value.kind == Kind::kText; });
}

std::unordered_map<std::string, int> count_labels(const Labels& labels) {
  std::unordered_map<std::string, int> counts;
  for (const auto& entry : labels) ++counts[fold_case(entry.second)];
  return counts;
}

/// A group name reaches right, up to the next one.
void tell_repeats_apart(Labels& labels, const Labels& groups) {
  auto counts = count_labels(labels);
  if (counts.size() == labels.size()) return;
  Labels longer = labels;
  for (auto& [column, label] : longer) {
    const auto after = groups.upper_bound(column);
    if (counts[fold_case(label)] > 1 && after != groups.begin())
      label.insert(0, std::prev(after)->second + " ");
  }
  if (count_labels(longer).size() > counts.size()) labels = std::move(longer);
}

/// Finding the merges takes a pass over the sheet, so the rows must first look the part.
void take_labels_merged_down(Labels& labels, const Labels& groups, std::uint32_t row, Grid& grid) {
  const auto lacks_label_below = [&](const auto& group) { return !labels.contains(group.first); };
  if (groups.size() < 2 || std::none_of(groups.begin(), groups.end(), lacks_label_below) ||
      std::all_of(groups.begin(), groups.end(), lacks_label_below)) {
    return;
  }
  for (const Area& merge : grid.merges()) {
    const auto group = groups.find(merge.left);
    if (merge.top == row - 1 && merge.bottom >= row && group != groups.end()) labels.insert(*group);
  }
}

}  // namespace

const HeaderName* find_name(const HeaderNames& names, std::uint32_t column) {
  const auto found = std::partition_point(names.begin(), names.end(),
                                          [&](const HeaderName& name) { return name.column < column; });
  return found != names.end() && found->column == column ? &*found : nullptr;
}

Header Header::within(const Area& area) const {
  Header inside = *this;
  for (HeaderNames* list : {&inside.names, &inside.spellings})
    std::erase_if(*list, [&](const HeaderName& name) { return !area.has_column(name.column); });
  return inside;
}

UniqueNames::UniqueNames() {
  for (const std::string_view hidden : kHiddenColumns) claim(hidden);
}

bool UniqueNames::claim(std::string_view name) { return taken_.emplace(fold_case(name), 1).second; }

std::string UniqueNames::claim_like(const std::string& name) {
  if (claim(name)) return name;
  std::size_t& number = taken_[fold_case(name)];
  for (;;) {
    std::string numbered = name + "_" + std::to_string(++number);
    if (claim(numbered)) return numbered;
  }
}

std::string label_of(const Value& cell, LabelMarks marks) {
  if (cell.kind != Kind::kText) return collapse_spaces(plain_text(cell));
  std::string text =
      shorten(trim(marks == LabelMarks::kDropped ? without_raised_mark(cell) : cell.text()), kLongestLabel);
  return collapse_spaces(without_invisible(std::move(text)));
}

Labels labels_of(const Row& row, LabelMarks marks) {
  Labels labels;
  for (const Cell& cell : row.cells) {
    std::string label = is_filled(cell) ? label_of(cell.value, marks) : "";
    if (!label.empty()) labels.emplace_hint(labels.end(), cell.column, std::move(label));
  }
  return labels;
}

Labels unrepeated(Labels labels) {
  auto counts = count_labels(labels);
  std::erase_if(labels, [&](const auto& entry) { return counts[fold_case(entry.second)] > 1; });
  return labels;
}

HeaderNames to_unique_names(const Labels& labels, const HeaderNames& reserved) {
  UniqueNames unique;
  for (const HeaderName& name : reserved) unique.claim(name.name);
  HeaderNames names;
  std::vector<std::size_t> repeats;
  // Repeats are numbered last, so that they never take the name of a real header.
  for (const auto& [column, label] : labels) {
    const HeaderName* own = find_name(reserved, column);
    const bool is_own = own != nullptr && own->name == label;
    if (!is_own && !unique.claim(label)) repeats.push_back(names.size());
    names.push_back({column, label});
  }
  for (const std::size_t repeat : repeats) {
    const HeaderName* own = find_name(reserved, names[repeat].column);
    names[repeat].name = own != nullptr ? own->name : unique.claim_like(names[repeat].name);
  }
  return names;
}

Labels labels_with_groups(Grid& grid, std::size_t index, LabelMarks marks) {
  const Row& row = *grid.peek(index);
  const Row* above = index > 0 ? grid.peek(index - 1) : nullptr;
  Labels labels = labels_of(row, marks);
  if (above != nullptr && above->number + 1 == row.number) {
    const Labels groups = labels_of(*above, marks);
    tell_repeats_apart(labels, groups);
    if (is_all_text(row) && is_all_text(*above)) take_labels_merged_down(labels, groups, row.number, grid);
  }
  return labels;
}

HeaderNames to_spellings(Labels labels, const Row* row) {
  // An invisible character may be all that tells two columns apart.
  for (const Cell& cell : row != nullptr ? row->cells : std::span<const Cell>()) {
    const auto label = labels.find(cell.column);
    if (label == labels.end() || cell.value.kind != Kind::kText || label->second == cell.value.text())
      continue;
    if (label->second == label_of(cell.value, LabelMarks::kRaisedKept))
      label->second = collapse_spaces(shorten(trim(cell.value.text()), kLongestLabel));
  }
  return to_unique_names(labels);
}

Labels labels_of_span(Grid& grid, const std::vector<const Row*>& rows, std::uint32_t first_row,
                      std::uint32_t last_row, LabelMarks marks) {
  std::map<Address, std::uint32_t> merged_up_to;
  if (first_row < last_row) {
    for (const Area& merge : grid.merges()) {
      if (merge.top >= first_row && merge.top <= last_row)
        merged_up_to[{merge.top, merge.left}] = merge.right;
    }
  }
  Labels joined;
  for (const Row* row : rows) {
    std::uint32_t column = 0;
    for (const auto& [first_column, label] : labels_of(*row, marks)) {
      const auto merge = merged_up_to.find({row->number, first_column});
      const std::uint32_t last =
          std::min(merge != merged_up_to.end() ? merge->second : first_column, grid.area().right);
      for (column = std::max(column, first_column); column <= last; ++column) {
        std::string& name = joined[column];
        if (name.size() < kLongestLabel) name += name.empty() ? label : " " + label;
      }
    }
  }
  return joined;
}

}  // namespace xlsx
