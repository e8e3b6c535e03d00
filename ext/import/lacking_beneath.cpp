#include "ext/import/lacking_beneath.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "ext/host/values.h"

namespace xlsx {
namespace {

std::string text_when_stored(const Value& value) {
  IsoBuffer buffer;
  return value.is_blank() ? "" : plain_text(to_storage_class(value, buffer));
}

}  // namespace

bool LackingBeneath::SheetColumn::is_filled_by(const Value& value) const {
  return is_lacked && (value.is_blank() || (!filling.empty() && text_when_stored(value) == filling));
}

LackingBeneath::LackingBeneath(Connection& connection)
    : connection_(connection),
      outer_watcher_(
          std::exchange(connection.watch_sheets, [this](const TableReader& reader) { note(reader); })) {}

LackingBeneath::~LackingBeneath() { connection_.watch_sheets = std::move(outer_watcher_); }

void LackingBeneath::note(const TableReader& reader) {
  // The sheets that the target's triggers read are no part of the view.
  if (!namesakes_.empty()) return;
  const std::vector<Column>& columns = reader.definition().columns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!reader.uses(i)) continue;
    SheetColumn& column = sheet_columns_[lower_ascii(columns[i].name)];
    column.name = columns[i].name;
    (reader.lacks(i) ? column.is_lacked : column.is_had) = true;
    if (reader.lacks(i)) column.filling = text_when_stored(reader.values()[TableReader::kFirstColumn + i]);
  }
}

bool LackingBeneath::match(const Definition& view) {
  for (const Column& column : view.columns) {
    const auto found = sheet_columns_.find(lower_ascii(column.name));
    namesakes_.push_back(found != sheet_columns_.end() ? &found->second : nullptr);
  }
  bool is_any_lacked = false;
  for (const auto& [name, column] : sheet_columns_) {
    if (!column.is_lacked) continue;
    is_any_lacked = true;
    if (std::ranges::find(namesakes_, &column) == namesakes_.end()) renamed_.push_back(&column);
  }
  return is_any_lacked;
}

bool LackingBeneath::lacks(std::size_t column, const Value& value) const {
  const SheetColumn* namesake = namesakes_[column];
  return namesake != nullptr && !namesake->is_had && namesake->is_filled_by(value);
}

const std::string* LackingBeneath::may_stand_for(std::size_t column, const Value& value) const {
  if (const SheetColumn* namesake = namesakes_[column])
    return namesake->is_had && namesake->is_filled_by(value) ? &namesake->name : nullptr;
  const auto found =
      std::ranges::find_if(renamed_, [&](const SheetColumn* lacked) { return lacked->is_filled_by(value); });
  return found != renamed_.end() ? &(*found)->name : nullptr;
}

}  // namespace xlsx
