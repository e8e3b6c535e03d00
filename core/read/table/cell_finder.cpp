#include "core/read/table/cell_finder.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/intl/unicode.h"
#include "core/layout/header/header.h"
#include "core/layout/rows/notes.h"
#include "core/model/names.h"

namespace xlsx {

void CellFinder::read_labels() {
  constexpr std::size_t kMostRows = 100;
  labels_.emplace();
  const auto rows = workbook_.open_rows(sheet_, {});
  for (std::size_t filled = 0; filled < kMostRows;) {
    const Row* row = rows->next();
    if (row == nullptr) break;
    if (first_filled(*row) != nullptr) ++filled;
    for (const auto& [column, text] : labels_of(*row, LabelMarks::kDropped)) {
      memory_.add(sizeof(Label) + 2 * text.size());
      labels_->push_back({{row->number, column}, text, loose_key(text)});
    }
  }
}

std::vector<Address> CellFinder::find_label(const std::string& text) {
  if (!labels_) read_labels();
  const std::string exact = collapse_spaces(text);
  const std::string loose = loose_key(text);
  std::vector<Address> exactly;
  std::vector<Address> loosely;
  for (const Label& label : *labels_) {
    if (label.exact == exact) exactly.push_back(label.address);
    if (label.loose == loose && !loose.empty()) loosely.push_back(label.address);
  }
  return exactly.empty() ? loosely : exactly;
}

/// A name that is local to another sheet is out of reach, unless the reference names that sheet.
bool CellFinder::knows_name(const std::string& name) const {
  const std::string folded = fold_case(trim(name));
  return name.find('!') != std::string::npos ||
         std::ranges::any_of(workbook_.defined_names(), [&](const DefinedName& defined) {
           return (defined.scope == 0 || defined.scope == sheet_.position) &&
                  fold_case(defined.name) == folded;
         });
}

Area CellFinder::extent_of(const Sheet& sheet, Address address) {
  if (outlined_sheet_ != &sheet) outline_ = workbook_.read_outline(sheet, {.merges = true});
  outlined_sheet_ = &sheet;
  for (const Area& merge : outline_->merges()) {
    if (merge.top == address.row && merge.left == address.column) return merge;
  }
  return {address.row, address.column, address.row, address.column};
}

bool CellFinder::has(const ColumnSource& source) {
  if (source.is_by_label()) return !find_label(source.name).empty();
  return source.origin != Origin::kNamedCell || knows_name(source.name);
}

std::optional<CellFinder::Found> CellFinder::find(const Column& column) {
  const ColumnSource& source = column.source;
  if (source.origin == Origin::kFixedCell) return Found{&sheet_, source.cell};
  if (!has(source)) return std::nullopt;
  Place place = place_of(workbook_, sheet_);
  place.column_name = column.name;
  if (source.origin == Origin::kNamedCell) {
    const Target target = resolve_reference(workbook_, source.name, &sheet_);
    const Found found{target.sheet != nullptr ? target.sheet : &sheet_, {target.area.top, target.area.left}};
    if (!target.area.is_one_cell() && target.area != extent_of(*found.sheet, found.address))
      fail("{}: {} stands for {}, which is more than one cell", place.to_text(), quote_text(source.name),
           to_text(target.area));
    return found;
  }
  const std::vector<Address> labels = find_label(source.name);
  if (labels.size() > 1) {
    fail("{}: the label {} stands in both {} and {}; read the cell by its address, with cell()",
         place.to_text(), quote_text(source.name), to_text(labels[0]), to_text(labels[1]));
  }
  const Area label = extent_of(sheet_, labels[0]);
  return Found{&sheet_, source.origin == Origin::kRightOfLabel ? Address{label.top, label.right + 1}
                                                               : Address{label.bottom + 1, label.left}};
}

const Sheet* find_form_sheet(Workbook& workbook, const Definition& form) {
  const Sheet* best = nullptr;
  std::ptrdiff_t most = -1;
  for (const Sheet& sheet : workbook.sheets()) {
    if (!sheet.is_visible_worksheet()) continue;
    CellFinder finder(workbook, sheet);
    const auto count =
        std::ranges::count_if(form.columns, [&](const Column& column) { return finder.has(column.source); });
    if (count == std::ssize(form.columns)) return &sheet;
    if (count > most) best = &sheet;
    most = std::max(most, count);
  }
  return best;
}

}  // namespace xlsx
