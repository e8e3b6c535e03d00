#include "core/model/cell_details.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/formula/idioms.h"
#include "core/formula/rewrite.h"

namespace xlsx {
namespace {

Link make_link(std::string_view address, std::string label) {
  if (consume(address, "#")) return {LinkType::kDocument, std::string(address), std::move(label)};
  const std::size_t colon = address.find(':');
  const std::string scheme = colon == std::string_view::npos ? "" : lower_ascii(address.substr(0, colon));
  // A single letter before the colon is a Windows drive, not the scheme of a URL.
  const bool has_scheme = scheme.size() > 1 && scheme.find_first_of("/\\ #") == std::string::npos;
  LinkType type =
      (has_scheme && scheme != "file") || address.starts_with("www.") ? LinkType::kUrl : LinkType::kFile;
  if (scheme == "mailto") type = LinkType::kEmail;
  return {type, std::string(address), std::move(label)};
}

std::vector<Area> areas_of(const std::vector<StoredLink>& links) {
  std::vector<Area> areas;
  areas.reserve(links.size());
  for (const StoredLink& link : links) areas.push_back(link.area);
  return areas;
}

}  // namespace

void FormulaTracker::remember(Anchored& entry, const Area& area, std::string_view text) {
  memory_.add((entry.text.empty() ? 2 * sizeof entry : 0) + text.size());
  memory_.remove(entry.text.size());
  entry = {area, std::string(text)};
}

void FormulaTracker::note(const Row& row) {
  if (row.formulas.empty()) return;
  for (const Cell& cell : row.cells) {
    const Formula* formula = row.formula_of(cell);
    if (formula == nullptr || (formula->text.empty() && !formula->is_undecodable)) continue;
    if (formula->shared_index != Formula::kNotShared) {
      remember(shared_[formula->shared_index], {row.number, cell.column, row.number, cell.column},
               formula->text);
    } else if (const auto area = parse_area(formula->array_area); area && !area->is_one_cell()) {
      remember(arrays_[area->left].emplace_back(), *area, formula->text);
    }
  }
}

std::optional<std::string> FormulaTracker::text(const Row& row, std::uint32_t column) const {
  const Cell* cell = row.find(column);
  if (cell == nullptr) return "";
  if (const Formula* formula = row.formula_of(*cell)) {
    if (formula->speller != nullptr) return formula->speller->spell(formula->encoded);
    if (formula->is_undecodable) return std::nullopt;
    if (!formula->text.empty()) return std::string(formula->text);
    if (const auto shared = shared_.find(formula->shared_index); shared != shared_.end()) {
      if (shared->second.text.empty()) return std::nullopt;
      const Area& origin = shared->second.area;
      return shift_formula(shared->second.text, static_cast<int>(row.number - origin.top),
                           static_cast<int>(column - origin.left));
    }
  }
  for (const auto& [left, arrays] : arrays_) {
    if (left > column) break;
    const auto after = std::partition_point(
        arrays.begin(), arrays.end(), [&](const Anchored& array) { return array.area.top <= row.number; });
    if (after != arrays.begin() && after[-1].area.has_row(row.number) && after[-1].area.has_column(column)) {
      return after[-1].text.empty() ? std::nullopt : std::optional(after[-1].text);
    }
  }
  return "";
}

std::string_view link_type_name(LinkType type) {
  switch (type) {
    case LinkType::kUrl: return "url";
    case LinkType::kDocument: return "document";
    case LinkType::kEmail: return "email";
    case LinkType::kFile: return "file";
  }
  return {};
}

LinkTracker::LinkTracker(std::shared_ptr<const SheetOutline> outline)
    : outline_(std::move(outline)),

      areas_(areas_of(outline_->links())) {}

std::optional<Link> LinkTracker::find(const Row& row, std::uint32_t column, std::string_view formula) {
  areas_.move_to(row.number);
  std::optional<Link> link;
  if (const AreaFinder::Entry* entry = areas_.find(column)) {
    const StoredLink& stored = outline_->links()[entry->index];
    link = make_link(stored.address, stored.label);
  } else if (const auto call = parse_hyperlink_call(formula)) {
    link = make_link(call->address, call->label.value_or(""));
  }
  const Cell* cell = link && link->label.empty() ? row.find(column) : nullptr;
  if (cell != nullptr) link->label = plain_text(cell->value);
  return link;
}

}  // namespace xlsx
