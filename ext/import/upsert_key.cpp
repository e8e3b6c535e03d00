#include "ext/import/upsert_key.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"

namespace xlsx {

std::vector<IndexColumns> unique_indexes(sqlite3* db, const TableName& table) {
  const Value schema = Value::of_text(table.schema);
  std::vector<IndexColumns> indexes;
  for (
      Statement list(
          db,
          R"(SELECT name FROM pragma_index_list(?, ?) WHERE "unique" AND NOT partial ORDER BY origin != 'pk')",
          {Value::of_text(table.name), schema});
      list.step();) {
    IndexColumns& columns = indexes.emplace_back();
    for (Statement info(db, R"(SELECT coalesce(name, ''), coll FROM pragma_index_xinfo(?, ?) WHERE "key")",
                        {list.value(0), schema});
         info.step();)
      columns[lower_ascii(info.text(0))] = info.text(1);
  }
  // An INTEGER PRIMARY KEY has no index of its own.
  for (const auto& [name, column] : columns_by_name(db, table)) {
    if (column.is_rowid) indexes.push_back({{name, "BINARY"}});
  }
  return indexes;
}

std::vector<std::size_t> key_positions(const std::vector<std::string>& key, const Definition& source) {
  std::vector<std::size_t> positions;
  for (const std::string& name : key) {
    const Column* column = source.find(name);
    if (column == nullptr) {
      std::vector<std::string> names;
      for (const Column& present : source.columns) names.push_back(quote_name(present.name));
      fail("the upsert's key has the column {}, which the source lacks; set `key` to some of {}",
           quote_name(name), shorten(join(names, ", "), 500));
    }
    const auto position = static_cast<std::size_t>(column - source.columns.data());
    if (std::ranges::count(positions, position) > 0) fail("key names the column {} twice", quote_name(name));
    positions.push_back(position);
  }
  return positions;
}

std::vector<KeyPart> find_upsert_key(sqlite3* db, const TableName& target, std::vector<std::string> key,
                                     const Definition& source) {
  const std::vector<std::string> primary_key =
      definition_of(db, {target, SchemaEntry::Is::kTable}, Profile::kStandard).key;
  if (key.empty()) key = primary_key;
  if (key.empty()) {
    fail(
        R"(upsert needs a key, and table {} has no primary key; name the columns of a unique index, as in `'key', '["id"]'`)",
        quote_name(target.name));
  }
  const std::vector<std::size_t> positions = key_positions(key, source);
  for (const IndexColumns& index : unique_indexes(db, target)) {
    std::vector<KeyPart> parts;
    for (const std::size_t position : positions) {
      const auto column = index.find(lower_ascii(source.columns[position].name));
      if (column != index.end()) parts.push_back({position, column->second});
    }
    if (parts.size() == key.size() && index.size() == key.size()) return parts;
  }
  for (std::string& name : key) name = quote_name(name);
  fail("table {0} has no unique index on the key ({1}); make one with CREATE UNIQUE INDEX {2} ON {0}({1})",
       quote_name(target.name), join(key, ", "), quote_name(target.name + "_key"));
}

RepeatedKeys::RepeatedKeys(const std::vector<KeyPart>& key, const std::vector<TargetColumn>& targets,
                           Resources& resources)
    : keys_(resources) {
  for (const KeyPart& part : key) {
    parts_.push_back({part.column, affinity_of(targets[part.column].declared_type),
                      equals_ignoring_case(part.collation, "NOCASE"),
                      equals_ignoring_case(part.collation, "RTRIM")});
  }
}

Value RepeatedKeys::Part::as_compared(const Value& value) {
  if (affinity == Affinity::kText && (value.kind == Kind::kInteger || value.kind == Kind::kReal))
    return Value::of_text(text = plain_text(value));
  if (value.kind != Kind::kText && value.kind != Kind::kDecimal) return value;
  const bool is_numeric = affinity == Affinity::kNumeric || affinity == Affinity::kReal;
  if (const auto number = is_numeric ? to_sql_number(value.text()) : std::nullopt) {
    const auto integer = number->to_integer();
    return integer ? Value::of_integer(*integer) : Value::of_real(number->to_double().value_or(0));
  }
  if (ignores_end_spaces)
    return Value::of_text(value.text().substr(0, value.text().find_last_not_of(' ') + 1));
  return ignores_case ? Value::of_text(text = lower_ascii(value.text())) : value;
}

std::optional<std::uint32_t> RepeatedKeys::add(const std::vector<Value>& row, std::uint64_t number) {
  key_.clear();
  for (Part& part : parts_) {
    // To a unique index, NULL equals nothing.
    if (row[part.column].is_blank()) return std::nullopt;
    key_.push_back(part.as_compared(row[part.column]));
  }
  return keys_.add(key_, static_cast<std::uint32_t>(number));
}

std::string RepeatedKeys::describe_key(const std::vector<Value>& row) const {
  std::vector<std::string> values;
  for (const Part& part : parts_) values.push_back(describe(row[part.column]));
  return join(values, ", ");
}

}  // namespace xlsx
