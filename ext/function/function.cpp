#include "ext/function/function.h"

#include "core/base/text.h"

namespace xlsx {
namespace {

struct Registration {
  std::shared_ptr<Connection> connection;
  Function function;
};

void call_function(sqlite3_context* context, int count, sqlite3_value** values) {
  const auto& registration = *static_cast<const Registration*>(sqlite3_user_data(context));
  const Function& function = registration.function;
  const auto run = [&] {
    const Call call{
        *registration.connection, function.name, {values, static_cast<std::size_t>(count)}, context};
    const Connection::InCall in_call(call.connection);
    if (call.arguments.size() < function.least ||
        (function.most != Function::kAnyCount && count > function.most)) {
      fail("wrong number of arguments; call {}({})", function.name, function.usage);
    }
    set_result(context, function.run(call).get());
  };
  const int code = guard(run, [&](const char* message) { sqlite3_result_error(context, message, -1); });
  if (code == SQLITE_NOMEM) return sqlite3_result_error_nomem(context);
  if (code != SQLITE_OK) sqlite3_result_error_code(context, code);
}

}  // namespace

std::string Call::text(std::size_t index, std::string_view what) const {
  return about(function, [&] { return to_argument_text(value(index), what); });
}

std::vector<Call::Pair> Call::pairs(std::size_t first) const {
  std::vector<Pair> pairs;
  for (std::size_t i = first; i < arguments.size(); i += 2) {
    std::string key = lower_ascii(text(i, "a key"));
    if (i + 1 == arguments.size())
      fail("{}: the key {} lacks a value; keys and values come in pairs", function,
           quote_text(shorten(key, 80)));
    pairs.push_back({std::move(key), value(i + 1)});
  }
  return pairs;
}

std::shared_ptr<ProblemList> Call::problems() const {
  return connection.problems_of({"", std::string(function)});
}

void add_function(const std::shared_ptr<Connection>& connection, const Function& function) {
  using Reach = Function::Reach;
  const int flags = function.reach == Reach::kPure         ? SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS
                    : function.reach == Reach::kHarmless   ? SQLITE_INNOCUOUS
                    : function.reach == Reach::kDirectOnly ? SQLITE_DIRECTONLY
                                                           : 0;
  // SQLite calls the destructor even if this fails.
  check(connection->db(),
        sqlite3_create_function_v2(connection->db(), function.name, -1, SQLITE_UTF8 | flags,
                                   new Registration{connection, function}, call_function, nullptr, nullptr,
                                   [](void* pointer) { delete static_cast<Registration*>(pointer); }));
}

}  // namespace xlsx
