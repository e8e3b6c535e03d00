#include <array>

#include "core/definition/printer.h"
#include "ext/host/catalog.h"
#include "ext/host/values.h"
#include "ext/table/builtin_table.h"
#include "ext/table/tables.h"

namespace xlsx {
namespace {

Value count_or_null(std::uint64_t count) {
  return count > 0 ? Value::of_integer(static_cast<std::int64_t>(count)) : Value();
}

std::unique_ptr<RowStream> list_settings(Connection& connection, const Request& /*request*/, Job& job) {
  auto listing = std::make_unique<Listing>();
  Settings only_profile;
  only_profile.set(Setting::kProfile, job.rules.text(Setting::kProfile).value_or(""));
  for (const SettingInfo& info : all_settings()) {
    const Rules defaults(info.setting == Setting::kProfile ? Settings() : only_profile);
    listing->add({Value::of_text(info.key), connection.value_of(info.setting, job.rules),
                  defaults.value(info.setting), Value::of_text(info.description)});
  }
  return listing;
}

std::unique_ptr<RowStream> list_conversions(Connection& /*connection*/, const Request& /*request*/,
                                            Job& /*job*/) {
  auto listing = std::make_unique<Listing>();
  for (const Word<Profile>& profile : kProfileWords) {
    for (const Word<SourceClass>& source : kSourceClassWords) {
      for (const TypeInfo& target : all_types()) {
        listing->add({Value::of_text(profile.text), Value::of_text(source.text), Value::of_text(target.name),
                      Value::of_boolean(is_allowed(profile.meaning, source.meaning, target.id))});
      }
    }
  }
  return listing;
}

std::unique_ptr<RowStream> list_problems(Connection& connection, const Request& /*request*/, Job& /*job*/) {
  auto listing = std::make_unique<Listing>();
  for (const auto& list : connection.problems().lists()) {
    for (const Problem& problem : list->entries()) {
      const Place& place = problem.place;
      listing->add({Value::of_text(list->table_name()), text_or_null(place.file), text_or_null(place.sheet),
                    text_or_null(place.address()), count_or_null(place.row), text_or_null(place.column_name),
                    problem.value, Value::of_text(code_name(problem.code)),
                    Value::of_text(action_name(problem.action)), Value::of_text(problem.full_message()),
                    problem.advice ? text_or_blank(problem.advice->fix) : Value(),
                    Value::of_text(problem.reason()), Value::of_boolean(problem.is_warning)});
    }
  }
  return listing;
}

std::unique_ptr<RowStream> list_columns(Connection& connection, const Request& request, Job& job) {
  auto listing = std::make_unique<Listing>();
  const SchemaEntry table =
      require_table(connection.db(), to_argument_text(request.argument(0), "the table"));
  const Definition definition = definition_of(connection.db(), table, job.rules.profile());
  const std::vector<std::uint32_t> fixed = definition.fixed_columns(1);
  for (std::size_t i = 0; i < definition.columns.size(); ++i) {
    const Column& column = definition.columns[i];
    const Type type = column.type.value_or(Type());
    const Rules rules = column.rules(definition.settings.over(connection.settings()));
    const auto key = [&](ColumnKey name) {
      return column.keys.contains(name) ? Value::of_text(column.keys.at(name)) : Value();
    };
    ColumnSource source = column.source;
    source.headers = column.headers();
    // A column that goes by its position has no clause to show.
    const bool is_by_position = column.source.is_absent() && fixed[i] > 0;
    listing->add({count_or_null(i + 1), Value::of_text(column.name), Value::of_text(to_text(type)),
                  count_or_null(type.length),
                  type.id == TypeId::kDecimal && type.length > 0 ? Value::of_integer(type.scale) : Value(),
                  Value::of_boolean(!definition.is_not_null(column)),
                  Value::of_boolean(definition.key_position(column) > 0),
                  Value::of_boolean(column.is_inferred), text_or_blank(is_by_position ? "" : to_text(source)),
                  rules.value(Setting::kNullValues), rules.value(Setting::kPadding),
                  rules.value(Setting::kTerminators), rules.value(Setting::kIncomplete),
                  key(ColumnKey::kDisplay), key(ColumnKey::kDataElement), key(ColumnKey::kDescription),
                  Value::of_text(to_typed_text(definition, column, connection.settings()))});
  }
  return listing;
}

constexpr std::array<BuiltinTable, 4> kConnectionTables{{
    {"xlsx_settings", "", "key:TEXT value default_value description:TEXT", false, list_settings},
    {"xlsx_conversions", "", "profile:TEXT source:TEXT target:TEXT allowed:BOOLEAN", false, list_conversions},
    {"xlsx_problems", "",
     "table_name:TEXT file:TEXT sheet:TEXT address:TEXT row_number:INTEGER column_name:TEXT value code:TEXT "
     "action:TEXT message:TEXT _fix:TEXT _reason:TEXT _is_warning:BOOLEAN",
     false, list_problems},
    {"xlsx_columns", "table",
     "position:INTEGER name:TEXT type:TEXT length:INTEGER scale:INTEGER nullable:BOOLEAN is_key:BOOLEAN "
     "is_inferred:BOOLEAN source:TEXT null_values:TEXT padding:TEXT terminators:TEXT incomplete:TEXT "
     "display:TEXT "
     "data_element:TEXT description:TEXT definition:TEXT",
     false, list_columns},
}};

}  // namespace

void add_connection_tables(const std::shared_ptr<Connection>& connection) {
  for (const BuiltinTable& table : kConnectionTables) add_builtin_table(connection, table);
}

}  // namespace xlsx
