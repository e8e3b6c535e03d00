#include "core/layout/header/band_names.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/intl/unicode.h"
#include "core/words/vocabulary.h"

namespace xlsx {
namespace {

/// A column's name so far, and the labels that could still be added to it.
struct GrowingName {
  std::uint32_t column;
  std::string name{};
  /// Nearest first, one for each row above the name's own. Empty where that row has none for this column.
  std::vector<std::string> above{};
  std::vector<std::string> below{};
  bool is_fixed = false;
};

/// Among the columns that share a name, adds as few of the labels as tell most of them apart.
void tell_apart(std::vector<GrowingName*> alike, bool from_above, std::size_t step) {
  const auto label = [&](const GrowingName* column, std::size_t at) {
    const std::vector<std::string>& labels = from_above ? column->above : column->below;
    return at < labels.size() ? std::string_view(labels[at]) : std::string_view();
  };
  std::size_t depth = 0;
  for (const GrowingName* column : alike)
    depth = std::max(depth, (from_above ? column->above : column->below).size());
  const auto differ_at = [&](std::size_t at) {
    return std::any_of(alike.begin(), alike.end(),
                       [&](const GrowingName* column) { return label(column, at) != label(alike[0], at); });
  };
  std::size_t telling = step;
  while (telling < depth && !differ_at(telling)) ++telling;
  if (telling >= depth) return;
  std::map<std::string_view, std::vector<GrowingName*>> groups;
  for (GrowingName* column : alike) {
    // Labels of groups are taken without a gap. Of the units, only the one that tells is.
    for (std::size_t at = from_above ? step : telling; at <= telling && !column->is_fixed; ++at) {
      const std::string part(label(column, at));
      if (!part.empty() && column->name.size() < kLongestLabel)
        column->name = from_above ? part + " " + column->name : column->name + " " + part;
    }
    groups[label(column, telling)].push_back(column);
  }
  for (auto& group : groups) tell_apart(std::move(group.second), from_above, telling + 1);
}

void tell_all_apart(std::vector<GrowingName>& columns, bool from_above) {
  std::unordered_map<std::string, std::vector<GrowingName*>> by_name;
  for (GrowingName& column : columns) {
    if (!column.name.empty()) by_name[fold_case(column.name)].push_back(&column);
  }
  for (const auto& [shared, alike] : by_name) {
    tell_apart(alike, from_above, 0);
    if (!from_above || alike.size() == 1) continue;
    const auto has_grown = [size = shared.size()](const GrowingName* column) {
      return fold_case(column->name).size() > size;
    };
    if (std::none_of(alike.begin(), alike.end(), has_grown)) continue;
    // A column that differs only by lacking a label would keep the bare name that they all shared.
    for (GrowingName* column : alike) {
      const auto nearest = std::find_if_not(column->above.begin(), column->above.end(),
                                            [](const std::string& label) { return label.empty(); });
      if (!column->is_fixed && !has_grown(column) && nearest != column->above.end())
        column->name = *nearest + " " + column->name;
    }
  }
}

std::string label_in(const HeaderLevel& level, std::uint32_t column, LabelMarks marks) {
  const auto found = level.find(column);
  return found != level.end() ? label_of(found->second.get(), marks) : "";
}

OwnedValue shortened(const Value& label) {
  if (label.kind != Kind::kText || label.size <= kLongestLabel) return label;
  return Value::of_text(shorten(label.text(), kLongestLabel));
}

bool is_unit_or_aside(std::string_view label) {
  // A word such as `Count` or `Days` is a unit, but also a name.
  return (is_unit(label) && !std::all_of(label.begin(), label.end(), is_letter)) ||
         (label.starts_with('(') && label.find(')') + 1 == label.size()) || label.starts_with("（");
}

/// `own` has the labels of the rows of labels where they stand, and `levels` the same where they reach.
GrowingName start_name(std::uint32_t column, const std::vector<Labels>& own,
                       const std::vector<HeaderLevel>& levels, bool has_values, LabelMarks marks) {
  GrowingName growing{column};
  std::size_t row = own.size();
  while (row > 0 && !own[row - 1].contains(column)) --row;
  // A column with no label of its own takes one that reaches it, if there is anything in it to name.
  if (row == 0 && has_values) {
    for (row = own.size(); row > 0 && !levels[row - 1].contains(column);) --row;
  }
  if (row == 0) return growing;
  growing.name = label_in(levels[--row], column, marks);
  // A unit says nothing by itself.
  for (std::size_t above = row; above > 0 && is_unit_or_aside(growing.name);) {
    const std::string label = label_in(levels[--above], column, marks);
    if (label.empty() || label == growing.name) continue;
    growing.name = label + " " + growing.name;
    row = above;
  }
  for (std::string last = growing.name; row > 0;) {
    const std::string label = label_in(levels[--row], column, marks);
    growing.above.push_back(label != last ? label : "");
    if (!label.empty()) last = label;
  }
  return growing;
}

/// The labels of the anchor that no other repeats. They are the names, unless a lower row has labels too.
Labels settled_labels(Grid& grid, const HeaderBand& band, LabelMarks marks) {
  for (std::size_t i = band.anchor; i < band.end(); ++i) {
    if ((band.role(i) == HeaderBand::Role::kLabels) != (i == band.anchor)) return {};
  }
  Labels labels = unrepeated(labels_with_groups(grid, band.anchor, marks));
  if (band.first < band.anchor)
    std::erase_if(labels, [](const auto& entry) { return is_unit_or_aside(entry.second); });
  return labels;
}

Labels grow_names(Grid& grid, const HeaderBand& band, const std::set<std::uint32_t>& columns,
                  const Labels& settled, LabelMarks marks) {
  std::vector<const Row*> label_rows;
  std::vector<Labels> own;
  for (std::size_t i = band.first; i < band.end(); ++i) {
    if (band.role(i) != HeaderBand::Role::kLabels) continue;
    label_rows.push_back(grid.peek(i));
    own.push_back(labels_of(*grid.peek(i), marks));
  }
  std::vector<Labels> spare;
  for (const HeaderBand::Role role : {HeaderBand::Role::kUnits, HeaderBand::Role::kDescription}) {
    for (std::size_t i = band.first; i < band.end(); ++i) {
      if (band.role(i) == role) spare.push_back(labels_of(*grid.peek(i), marks));
    }
  }
  const auto units =
      static_cast<std::size_t>(std::count(band.roles.begin(), band.roles.end(), HeaderBand::Role::kUnits));
  const std::vector<HeaderLevel> levels = spread_labels(grid, label_rows, *columns.rbegin());
  std::vector<GrowingName> growing;
  for (const std::uint32_t column : columns) {
    const bool is_mostly_filled =
        band.shape.find(column) != nullptr && band.shape.is_mostly_filled(*band.shape.find(column));
    GrowingName& name = growing.emplace_back(start_name(column, own, levels, is_mostly_filled, marks));
    for (const Labels& row : spare) name.below.push_back(row.contains(column) ? row.at(column) : "");
    for (std::size_t i = 0; i < units && name.name.empty(); ++i) name.name = std::exchange(name.below[i], "");
    name.is_fixed = settled.contains(column);
    if (name.is_fixed) name.name = settled.at(column);
  }
  tell_all_apart(growing, true);
  tell_all_apart(growing, false);
  Labels labels;
  for (GrowingName& name : growing) {
    if (!name.name.empty()) labels.emplace(name.column, std::move(name.name));
  }
  return labels;
}

}  // namespace

std::vector<HeaderLevel> spread_labels(Grid& grid, const std::vector<const Row*>& rows,
                                       std::uint32_t last_column) {
  std::map<Address, std::uint32_t> merged_up_to;
  for (const Area& merge : grid.merges()) {
    if (merge.top >= rows.front()->number && merge.top <= rows.back()->number)
      merged_up_to[{merge.top, merge.left}] = merge.right;
  }
  std::vector<HeaderLevel> levels;
  // Where a label of this row or a higher one starts.
  std::set<std::uint32_t> starts{last_column + 1};
  for (const Row* row : rows) {
    HeaderLevel& level = levels.emplace_back();
    for (const Cell& cell : row->cells) {
      if (is_filled(cell)) starts.insert(cell.column);
    }
    for (const Cell& cell : row->cells) {
      if (!is_filled(cell) || cell.column > last_column) continue;
      std::uint32_t right = *starts.upper_bound(cell.column) - 1;
      if (const auto merge = merged_up_to.find({row->number, cell.column}); merge != merged_up_to.end()) {
        right = std::min(merge->second, last_column);
        starts.insert(right + 1);
      } else if (row == rows.back()) {
        right = cell.column;
      }
      const OwnedValue label = shortened(cell.value);
      for (std::uint32_t column = cell.column; column <= right; ++column) level[column] = label;
    }
  }
  return levels;
}

Header name_band(Grid& grid, const HeaderBand& band, LabelMarks marks) {
  HeaderNames spellings = spellings_of_row(grid, band.anchor);
  Labels labels = labels_with_groups(grid, band.anchor, marks);
  if (band.roles.size() > 1) {
    std::set<std::uint32_t> columns;
    for (const auto& entry : labels) columns.insert(entry.first);
    for (const TableShape::Column& column : band.shape.columns()) columns.insert(column.column);
    for (std::size_t i = band.anchor + 1; i < band.end(); ++i) {
      for (const auto& entry : labels_of(*grid.peek(i), marks)) columns.insert(entry.first);
    }
    // Spreading labels takes a pass over the sheet for its merges, which complete names spare.
    if (const Labels settled = settled_labels(grid, band, marks); settled.size() < columns.size()) {
      Labels grown = grow_names(grid, band, columns, settled, marks);
      grown.merge(labels);
      labels = std::move(grown);
    }
  }
  HeaderNames names = to_unique_names(labels, spellings);
  return {grid.peek(band.first)->number, grid.peek(band.end() - 1)->number, std::move(names),
          std::move(spellings)};
}

}  // namespace xlsx
