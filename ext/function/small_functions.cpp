#include <array>

#include "core/definition/printer.h"
#include "ext/function/function.h"
#include "ext/host/catalog.h"

namespace xlsx {
namespace {

OwnedValue config(const Call& call) {
  Connection& connection = call.connection;
  const Setting setting = setting_named(call.text(0, "the key"));
  if (call.arguments.size() == 2 && call.value(1).is_blank()) {
    connection.reset_settings(setting);
  } else if (call.arguments.size() == 2 &&
             (setting == Setting::kFolders || setting == Setting::kWritableFolders)) {
    connection.narrow_folders(setting, call.text(1, "the value"));
  } else if (call.arguments.size() == 2) {
    Settings change;
    change.set(setting, call.text(1, "the value"));
    connection.set_settings(change.over(connection.settings()));
  }
  return connection.value_of(setting, Rules(connection.settings()));
}

OwnedValue reset_config(const Call& call) {
  call.connection.reset_settings(std::nullopt);
  return {};
}

OwnedValue clear_problems(const Call& call) {
  return Value::of_integer(static_cast<std::int64_t>(call.connection.problems().clear()));
}

OwnedValue add_password(const Call& call) {
  Keyring& keyring = *call.connection.keyring;
  if (call.value(0).is_blank()) {
    keyring.clear();
    call.connection.cache->shrink_to(0);
  } else {
    keyring.add(call.text(0, "the password"));
  }
  return Value::of_integer(static_cast<std::int64_t>(keyring.passwords().size()));
}

OwnedValue ddl(const Call& call) {
  Connection& connection = call.connection;
  const Dialect dialect =
      call.arguments.size() > 1 ? dialect_named(call.text(1, "the dialect")) : Dialect::kXlsx;
  const SchemaEntry table = require_table(connection.db(), call.text(0, "the table"));
  const Definition definition = definition_of(connection.db(), table, Rules(connection.settings()).profile());
  const bool names_schema = dialect == Dialect::kXlsx && table.name.schema != "main";
  return Value::of_text(to_ddl(definition, names_schema ? table.name.schema : "", table.name.name, dialect,
                               connection.settings()));
}

OwnedValue type_name(const Call& call) {
  static constexpr std::array<std::string_view, 3> kSystems{"sqlite", "alteryx", "databricks"};
  const std::string_view system = kSystems.at(choose("system", call.text(1, "the system"), kSystems));
  if (call.value(0).is_blank()) return {};
  const Type type = parse_type(call.text(0, "the type"));
  if (system != "sqlite")
    return Value::of_text(system == "alteryx" ? alteryx_type_name(type) : databricks_type_name(type));
  return Value::of_text(
      sqlite_type_name(type, Rules(call.connection.settings()).choice(Setting::kPrecision, kPrecisionWords)));
}

OwnedValue version(const Call& /*call*/) { return Value::of_text("v" XLSX_VERSION); }

/// Numbers come first, by their value; other text follows, by its bytes.
int compare_decimals(void* /*context*/, int size_a, const void* bytes_a, int size_b, const void* bytes_b) {
  const std::string_view a(static_cast<const char*>(bytes_a), static_cast<std::size_t>(size_a));
  const std::string_view b(static_cast<const char*>(bytes_b), static_cast<std::size_t>(size_b));
  const auto number_a = Decimal::parse(a);
  const auto number_b = Decimal::parse(b);
  if (number_a && number_b) return number_a->compare(*number_b);
  return number_a ? -1 : number_b ? 1 : a.compare(b);
}

}  // namespace

void add_small_functions(const std::shared_ptr<Connection>& connection) {
  using Reach = Function::Reach;
  add_function(connection, {"xlsx_config", "key [, value]", 1, 2, Reach::kDirectOnly, config});
  add_function(connection, {"xlsx_config_reset", "", 0, 0, Reach::kDirectOnly, reset_config});
  add_function(connection, {"xlsx_clear_problems", "", 0, 0, Reach::kDirectOnly, clear_problems});
  add_function(connection, {"xlsx_password", "text", 1, 1, Reach::kDirectOnly, add_password});
  add_function(connection, {"xlsx_ddl", "table [, dialect]", 1, 2, Reach::kConnection, ddl});
  add_function(connection, {"xlsx_type", "type, system", 2, 2, Reach::kConnection, type_name});
  add_function(connection, {"xlsx_version", "", 0, 0, Reach::kPure, version});
  check(connection->db(),
        sqlite3_create_collation(connection->db(), "xlsx_decimal", SQLITE_UTF8, nullptr, compare_decimals));
}

}  // namespace xlsx
