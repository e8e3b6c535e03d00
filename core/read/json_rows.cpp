#include "core/read/json_rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/json.h"

namespace xlsx {
namespace {

std::string to_json(const Value& value) {
  switch (value.kind) {
    case Kind::kBoolean:
    case Kind::kInteger: return std::to_string(value.integer);
    case Kind::kReal: return fmt::format("{}", value.real);
    case Kind::kDuration: return fmt::format("{:#}", static_cast<double>(value.integer) / kSecond);
    default: return to_json_string(plain_text(value));
  }
}

}  // namespace

JsonRows::JsonRows(Source source, const std::optional<SheetChoice>& sheet, UsedColumns used,
                   Resources& resources)
    : walk_(std::move(source), sheet, std::nullopt, resources), used_(used) {
  values_.resize(kCount);
}

bool JsonRows::next() {
  const auto has_value = [](const Cell& cell) { return !cell.value.is_blank(); };
  const Row* row = nullptr;
  while (row == nullptr ||
         (!row->is_hidden && std::none_of(row->cells.begin(), row->cells.end(), has_value))) {
    if (reader_ && (row = reader_->next()) != nullptr) continue;
    reader_.reset();
    const SheetWalk::Stop* stop = walk_.next();
    if (stop == nullptr) return false;
    reader_.emplace(walk_.workbook(), *stop->sheet);
    values_[kSheet] = Value::of_text(stop->sheet->name);
  }
  ++rowid_;
  values_[kRowNumber] = Value::of_integer(row->number);
  values_[kIsHidden] = Value::of_boolean(row->is_hidden);
  if (!used_.has(kCells)) return true;
  json_ = "{";
  for (const Cell& cell : row->cells) {
    if (!has_value(cell)) continue;
    json_ += fmt::format("{}\"{}\":{}", json_.size() > 1 ? "," : "", column_letters(cell.column),
                         to_json(as_stored(cell.value)));
  }
  values_[kCells] = Value::of(Kind::kJson, json_ += '}');
  return true;
}

}  // namespace xlsx
