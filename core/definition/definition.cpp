#include "core/definition/definition.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {

const Column* Definition::find(std::string_view name) const {
  const auto found = std::find_if(columns.begin(), columns.end(), [&](const Column& column) {
    return equals_ignoring_case(column.name, name);
  });
  return found != columns.end() ? &*found : nullptr;
}

std::size_t Definition::key_position(const Column& column) const {
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (equals_ignoring_case(key[i], column.name)) return i + 1;
  }
  return 0;
}

bool Definition::has_source(Origin origin) const {
  return std::ranges::any_of(columns, [&](const Column& column) { return column.source.origin == origin; });
}

OtherColumns Definition::other_columns() const {
  if (options.is_form) return OtherColumns::kIgnore;
  const bool reads_values = std::any_of(columns.begin(), columns.end(), std::mem_fn(&Column::reads_value));
  return options.other_columns.value_or(reads_values ? OtherColumns::kIgnore : OtherColumns::kInfer);
}

Demands Definition::demands(const Column& column) const {
  return {column.type.value_or(Type()), is_not_null(column), column.default_literal};
}

std::vector<std::uint32_t> Definition::fixed_columns(std::uint32_t first_column) const {
  std::vector<std::uint32_t> fixed;
  std::uint32_t next = first_column;
  for (const Column& column : columns) {
    const bool is_next = column.source.is_absent() && options.header.is == HeaderChoice::Is::kNone;
    fixed.push_back(is_next ? next : column.source.column);
    if (column.reads_value() && fixed.back() > 0) next = fixed.back() + 1;
  }
  return fixed;
}

void Definition::set(std::string_view key_name, const Literal& value,
                     std::vector<std::string_view> other_keys) {
  if (options.set(key_name, value)) return;
  if (key_name == "found_delimiter") {
    found_delimiter = value.text;
    return;
  }
  for (const std::string_view option : Options::keys()) other_keys.push_back(option);
  settings.set(setting_named(key_name, other_keys), value.text);
}

void Definition::load_columns(const Definition& model) {
  std::vector<Column> merged;
  for (const Column& column : model.columns) {
    const Column* own = find(column.name);
    merged.push_back(own != nullptr ? *own : column);
    // The model's `precision` is dropped, because this table's CREATE fixes its own.
    merged.back().added.reset(Setting::kPrecision);
  }
  for (const Column& column : columns) {
    if (model.find(column.name) == nullptr) merged.push_back(column);
  }
  if (key.empty()) key = model.key;
  columns = std::move(merged);
}

void Definition::check_names() const {
  if (columns.size() > kMostColumns) {
    fail("the table would have {} columns, and the limit is {}; choose some with `range`", columns.size(),
         kMostColumns);
  }
  std::unordered_set<std::string> names;
  for (const std::string_view hidden : kHiddenColumns) names.emplace(hidden);
  for (const Column& column : columns) {
    if (!names.insert(lower_ascii(column.name)).second)
      fail("column {}: another column has that name", quote_name(column.name));
  }
  for (const std::string& name : key) {
    if (find(name) == nullptr) fail("the PRIMARY KEY names {}, which is not a column", quote_name(name));
  }
}

void Definition::check_combinations() const {
  if (options.region && options.range) fail("region and range both say where the table is; give only one");
  if (options.is_form && options.unpivot)
    fail("`form=on` gives one row for a sheet, so it cannot go with unpivot");
  if (options.is_form && columns.empty())
    fail("`form=on` infers no columns; declare each, as in `total FROM right_of('Total')`");
  for (const Column& column : columns) {
    about("column " + quote_name(column.name), [&] {
      if (options.is_form && !column.source.is_constant())
        fail("a form has no header and no rows; read it FROM right_of('Label'), below('Label') or cell(B2)");
      if (column.source.is_unpivoted() && !options.unpivot)
        fail("{} needs the option unpivot, as in `unpivot=others` or `unpivot='C:N'`",
             to_text(column.source));
      if (column.source.origin == Origin::kSection && options.sections == false)
        fail("row(section) cannot go with `sections=off`");
      if (column.fills_down() && !column.reads_value())
        fail("fill_down is for a column of the sheet, not for {}", to_text(column.source));
    });
  }
}

void Definition::finish(const Settings& connection) {
  check_names();
  const Settings inherited = settings.over(connection);
  for (Column& column : columns) {
    about("column " + quote_name(column.name), [&] {
      const Type& type = column.type.value();
      const Rules rules = column.rules(inherited);
      if (type.id == TypeId::kDecimal && !type.is_exact_text &&
          column.settings.find(Setting::kPrecision) == nullptr) {
        column.added.set(Setting::kPrecision, rules.text(Setting::kPrecision).value_or(""));
      }
      const Policy policy_that_checks_the_default(demands(column), rules, {});
    });
  }
}

}  // namespace xlsx
