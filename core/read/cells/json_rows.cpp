#include "core/read/cells/json_rows.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/json.h"

namespace xlsx {
namespace {

std::string to_json(const Value& value) {
  switch (value.kind) {
    case Kind::kBoolean:
    case Kind::kInteger: return std::to_string(value.integer);
    case Kind::kReal: return fmt::format("{}", value.real);
    case Kind::kDuration: return fmt::format("{:#}", static_cast<double>(value.integer) / kSecond);
    case Kind::kBlank:
    case Kind::kError:
    case Kind::kDecimal:
    case Kind::kText:
    case Kind::kDate:
    case Kind::kTime:
    case Kind::kTimestamp:
    case Kind::kTimestampTz:
    case Kind::kJson:
    case Kind::kBlob:
    case Kind::kSharedString: break;
  }
  return to_json_string(plain_text(value));
}

}  // namespace

JsonRows::JsonRows(std::shared_ptr<Workbook> workbook, const std::optional<SheetChoice>& sheet,
                   UsedColumns used, Reporter& reporter)
    : walk_(std::move(workbook), sheet, std::nullopt, reporter), used_(used) {
  values_.resize(kCount);
}

bool JsonRows::next() {
  const auto has_value = [](const Cell& cell) { return !cell.value.is_blank(); };
  const Row* row = nullptr;
  while (row == nullptr ||
         (!row->is_hidden && std::none_of(row->cells.begin(), row->cells.end(), has_value))) {
    if (reader_ && (row = reader_->next()) != nullptr) continue;
    reader_.reset();
    memory_.reset();
    const SheetWalk::Stop* stop = walk_.next();
    if (stop == nullptr) return false;
    reader_ = walk_.workbook().open_rows(*stop->sheet, {});
    values_[kSheet] = Value::of_text(stop->sheet->name);
  }
  ++rowid_;
  values_[kRowNumber] = Value::of_integer(row->number);
  values_[kIsHidden] = Value::of_boolean(row->is_hidden);
  if (!used_.has(kCells)) return true;
  memory_.emplace(walk_.workbook().resources(), "a row as JSON").add(row->bytes());
  json_ = "{";
  for (const Cell& cell : row->cells) {
    if (!has_value(cell)) continue;
    json_ += fmt::format("{}\"{}\":{}", json_.size() > 1 ? "," : "", column_letters(cell.column),
                         to_json(as_stored(cell.value)));
  }
  if (json_.size() >= walk_.workbook().resources().limits().max_text) {
    fail("{}, {}, row {}: its JSON is longer than SQLite's length limit; read it with xlsx_cells",
         walk_.workbook().label(), values_[kSheet].text(), row->number);
  }
  values_[kCells] = Value::of(Kind::kJson, json_ += '}');
  return true;
}

}  // namespace xlsx
