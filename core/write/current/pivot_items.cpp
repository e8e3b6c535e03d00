#include "core/write/current/pivot_items.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

#include "core/base/decimal.h"
#include "core/base/iso.h"
#include "core/calc/cell_scalars.h"
#include "core/intl/unicode.h"
#include "core/opc/escapes.h"
#include "core/write/edit/elements.h"

namespace xlsx {
namespace {

/// The new number of each item; nothing for one that is gone. Empty if none is.
using Renumbering = std::vector<std::optional<std::size_t>>;

/// Values that are one item have one key. A moment is stored in whole seconds.
std::string item_key(const calc::Scalar& value) {
  if (value.is_text()) return "s" + fold_case(value.text());
  if (value.is_error()) return fmt::format("e{}", to_text(value.error));
  return fmt::format("{}{:.15g}", value.is_boolean() ? 'b' : 'n', value.number);
}

std::string moment_key(double serial) { return fmt::format("d{:.0f}", serial * 86'400); }

/// Empty for an item that no cell need have: a blank, or a calculated item.
std::string item_key(const Node& item, DateSystem system) {
  const std::string text = unescaped(item.get("v"));
  const std::string_view type = is_set(item, "f") ? "" : item.name();
  if (type == "s") return text.empty() ? "" : item_key(calc::Scalar::of_text(text));
  if (type == "n") return item_key(parse_double(text).value_or(0));
  if (type == "b") return item_key(is_set(item, "v"));
  if (type == "e") return "e" + text;
  const std::optional<Value> moment = type == "d" ? parse_iso(text) : std::nullopt;
  return moment ? moment_key(calc::to_scalar(*moment, system).value_or(0.0).number) : "";
}

/// Erases the items that are not to stay.
Renumbering keep_items(const std::vector<Node*>& items,
                       const std::function<bool(Node&, std::size_t)>& stays) {
  Renumbering numbers;
  std::size_t next = 0;
  for (Node* item : items) {
    const bool is_kept = stays(*item, numbers.size());
    numbers.push_back(is_kept ? std::optional(next++) : std::nullopt);
    if (!is_kept) item->erase();
  }
  return next == items.size() ? Renumbering() : numbers;
}

/// False if the item that the attribute numbers is gone.
bool renumber(Node& element, std::string_view attribute, const Renumbering& numbers) {
  const std::size_t old = number_in(element, attribute);
  if (old >= numbers.size()) return true;
  if (numbers[old] && numbers[old] != old) element.set(attribute, std::to_string(*numbers[old]));
  return numbers[old].has_value();
}

void set_count(Node& list) {
  if (list.child() == nullptr) return list.unset("count");
  if (list.find("count")) list.set("count", std::to_string(list.children().size()));
}

/// Excel refuses a list of items whose attributes do not describe them.
void describe_items(Node& list) {
  const auto has = [&](std::string_view type) { return list.child(type) != nullptr; };
  const auto state = [&](std::string_view attribute, bool value, bool usual) {
    value == usual || list.child() == nullptr ? list.unset(attribute)
                                              : list.set(attribute, value ? "1" : "0");
  };
  const bool has_words = has("s") || has("b") || has("e");
  const bool has_numbers = has("n") && !has("d");
  const int types = (has_words ? 1 : 0) + (has("n") ? 1 : 0) + (has("d") ? 1 : 0);
  state("containsSemiMixedTypes", has_words || has("m"), true);
  state("containsNonDate", has_words || has("n"), true);
  state("containsDate", has("d"), false);
  state("containsString", has_words, true);
  state("containsMixedTypes", types > 1, false);
  state("containsInteger", has_numbers && is_set(list, "containsInteger"), false);
  state("containsNumber", has_numbers, false);
  for (const char* bound : {"minValue", "maxValue", "minDate", "maxDate"}) list.unset(bound);
  set_count(list);
}

class ItemDropper {
 public:
  explicit ItemDropper(const PivotParts& parts)
      : parts_(parts), fields_(items_of(parts.cache, "cacheFields")), numbers_(fields_.size()) {}

  void drop_from_cache(const std::function<bool(const Node&)>& occurs) {
    std::vector<Renumbering> shared(fields_.size());
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      shared[i] = keep_items(items_of(*fields_[i], "sharedItems"),
                             [&](Node& item, std::size_t) { return occurs(item); });
      if (!shared[i].empty()) describe_items(*fields_[i]->child("sharedItems"));
      // The items of a field with ranges are those ranges.
      Node* group = fields_[i]->child("fieldGroup");
      if (group == nullptr || group->child("groupItems") == nullptr) numbers_[i] = shared[i];
    }
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      Node* group = fields_[i]->child("fieldGroup");
      if (group != nullptr && group->child("discretePr") != nullptr &&
          number_in(*group, "base") < shared.size())
        numbers_[i] = drop_groups(*group, shared[number_in(*group, "base")]);
    }
    drop_selections(parts_.cache, numbers_);
  }

  void drop_from_pivot(Node& pivot, const std::function<bool(const std::string&)>& is_gone) const {
    pivot.remove("rowItems");
    pivot.remove("colItems");
    const std::vector<Node*> fields = items_of(pivot, "pivotFields");
    std::vector<Renumbering> positions(fields.size());
    for (std::size_t i = 0; i < std::min(fields.size(), numbers_.size()); ++i) {
      positions[i] = keep_items(items_of(*fields[i], "items"), [&](Node& item, std::size_t) {
        return !item.find("x") || renumber(item, "x", numbers_[i]);
      });
      if (!positions[i].empty()) recount(*fields[i]->child("items"));
    }
    for (Node* page : items_of(pivot, "pageFields")) {
      const std::size_t field = number_in(*page, "fld");
      if (page->find("item") && field < positions.size() && !renumber(*page, "item", positions[field]))
        page->unset("item");
    }
    for (Node* data : items_of(pivot, "dataFields")) {
      const std::size_t field = number_in(*data, "baseField");
      if (data->find("showDataAs") && field < positions.size() &&
          !renumber(*data, "baseItem", positions[field]))
        data->set("baseItem", "0");
    }
    drop_selections(pivot, positions);
    const auto stays = [&](Node& filter, std::size_t) {
      return !is_gone(unescaped(filter.get("stringValue1"))) &&
             !is_gone(unescaped(filter.get("stringValue2")));
    };
    if (!keep_items(items_of(pivot, "filters"), stays).empty()) recount(*pivot.child("filters"));
  }

  void drop_from_slicer(Node& slicer) const {
    const auto field = std::ranges::find_if(
        fields_, [&](const Node* any) { return any->get("name") == slicer.get("sourceName"); });
    if (field == fields_.end()) return;
    const Renumbering& numbers = numbers_[static_cast<std::size_t>(field - fields_.begin())];
    for (Node* list : slicer.descendants("items")) {
      if (!keep_items(list->children("i"), [&](Node& item, std::size_t) {
             return renumber(item, "x", numbers);
           }).empty())
        recount(*list);
    }
  }

 private:
  /// A group that someone made of items goes with the last of them.
  static Renumbering drop_groups(Node& group, const Renumbering& base) {
    if (base.empty()) return {};
    Node& members = *group.child("discretePr");
    keep_items(members.children(),
               [&](Node&, std::size_t i) { return i >= base.size() || base[i].has_value(); });
    std::set<std::size_t> used;
    for (const Node* member : members.children()) used.insert(number_in(*member, "v"));
    Renumbering numbers =
        keep_items(items_of(group, "groupItems"), [&](Node&, std::size_t i) { return used.contains(i); });
    for (Node* member : members.children()) renumber(*member, "v", numbers);
    recount(members);
    if (!numbers.empty()) recount(*group.child("groupItems"));
    return numbers;
  }

  /// Formats, sorts and calculated items select items. False if `element` selected only some that are gone.
  static bool renumber_selection(Node& element, const std::vector<Renumbering>& numbers) {
    for (Node* reference : element.descendants("reference")) {
      const std::size_t field = number_in(*reference, "field");
      if (field >= numbers.size() || reference->child("x") == nullptr) continue;
      keep_items(reference->children("x"),
                 [&](Node& item, std::size_t) { return renumber(item, "v", numbers[field]); });
      if (reference->child("x") == nullptr) return false;
      set_count(*reference);
    }
    return true;
  }

  static void drop_selections(Node& root, const std::vector<Renumbering>& numbers) {
    for (const std::string_view list : {"formats", "conditionalFormats", "chartFormats", "calculatedItems"}) {
      if (!keep_items(items_of(root, list), [&](Node& item, std::size_t) {
             return renumber_selection(item, numbers);
           }).empty())
        recount(*root.child(list));
    }
    for (Node* sort : root.descendants("autoSortScope")) {
      if (!renumber_selection(*sort, numbers)) sort->erase();
    }
  }

  const PivotParts& parts_;
  std::vector<Node*> fields_;
  /// For the numbers by which pivot tables know the items of each field.
  std::vector<Renumbering> numbers_;
};

/// Groups of dates or numbers start and end at the field's bounds, unless someone has set others.
void round_off_ranges(Node& group) {
  Node& ranges = *group.child("rangePr");
  const std::vector<Node*> labels = items_of(group, "groupItems");
  const auto is_automatic = [&](std::string_view end) { return !ranges.find(end) || is_set(ranges, end); };
  if (labels.size() < 2) return;
  if (ranges.find("startDate")) {
    if (is_automatic("autoStart")) {
      ranges.set("startDate", ranges.get("startDate").substr(0, 4) + "-01-01T00:00:00");
      labels.front()->set("v", '<' + ranges.get("startDate").substr(0, 10));
    }
    if (is_automatic("autoEnd") && ranges.find("endDate")) {
      ranges.set("endDate", ranges.get("endDate").substr(0, 4) + "-12-31T00:00:00");
      labels.back()->set("v", '>' + ranges.get("endDate").substr(0, 10));
    }
    return;
  }
  const double step = parse_double(ranges.get("groupInterval")).value_or(1);
  if (!(step > 0)) return;
  double start = parse_double(ranges.get("startNum")).value_or(0);
  if (is_automatic("autoStart")) {
    start = std::floor(start / step) * step;
    ranges.set("startNum", fmt::format("{}", start));
    labels.front()->set("v", fmt::format("<{}", start));
    for (std::size_t i = 1; i + 1 < labels.size(); ++i)
      labels[i]->set("v", fmt::format("{}-{}", start + static_cast<double>(i - 1) * step,
                                      start + static_cast<double>(i) * step));
  }
  if (is_automatic("autoEnd")) {
    ranges.set("endNum", fmt::format("{}", start + static_cast<double>(labels.size() - 2) * step));
    labels.back()->set("v", '>' + ranges.get("endNum"));
  }
}

}  // namespace

void drop_absent_items(const PivotParts& parts, const std::vector<calc::Range>& sources, CurrentCells& cells,
                       DateSystem system) {
  std::unordered_map<std::string, bool> occurs;
  bool has_moments = false;
  for (Node* field : items_of(parts.cache, "cacheFields")) {
    for (const Node* item : items_of(*field, "sharedItems")) {
      occurs.emplace(item_key(*item, system), false);
      has_moments = has_moments || item->name() == "d";
    }
  }
  const auto note = [&](const std::string& key) {
    if (const auto found = occurs.find(key); found != occurs.end()) found->second = true;
  };
  note("");
  std::map<std::uint32_t, std::vector<Area>> by_sheet;
  for (const calc::Range& source : sources) by_sheet[source.sheet].push_back(source.area);
  for (const auto& [sheet, areas] : by_sheet) {
    cells.for_each_cell(sheet, areas, [&](Address, const calc::Scalar& value, std::uint32_t) {
      note(item_key(value));
      if (has_moments && value.is_number()) note(moment_key(value.number));
    });
  }
  ItemDropper dropper(parts);
  dropper.drop_from_cache([&](const Node& item) { return occurs.at(item_key(item, system)); });
  const auto is_gone = [&](const std::string& text) {
    const auto found = occurs.find(item_key(calc::Scalar::of_text(text)));
    return found != occurs.end() && !found->second;
  };
  for (Node* pivot : parts.pivots) dropper.drop_from_pivot(*pivot, is_gone);
  for (Node* slicer : parts.slicers) dropper.drop_from_slicer(*slicer);
}

void hide_bounds(const PivotParts& parts) {
  for (Node* list : parts.cache.descendants("sharedItems")) {
    for (const char* bound : {"minValue", "maxValue", "minDate", "maxDate"}) list->unset(bound);
  }
  for (Node* group : parts.cache.descendants("fieldGroup")) {
    if (group->child("rangePr") != nullptr) round_off_ranges(*group);
  }
}

}  // namespace xlsx
