#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ext/host/connection.h"
#include "ext/host/values.h"

namespace xlsx {

/// One call of an SQL function.
struct Call {
  Connection& connection;
  std::string_view function;
  std::span<sqlite3_value*> arguments;
  sqlite3_context* context;

  [[nodiscard]] Value value(std::size_t index) const { return to_value(arguments[index]); }
  /// `what` names the argument in the Error if it is NULL or a BLOB.
  [[nodiscard]] std::string text(std::size_t index, std::string_view what) const;

  struct Pair {
    /// The key, in lower case.
    std::string key;
    Value value;
    [[nodiscard]] std::string text() const { return to_argument_text(value, key); }
  };
  /// The keys and values from argument `first` on.
  [[nodiscard]] std::vector<Pair> pairs(std::size_t first) const;
  /// The list that the function's own problems go to.
  [[nodiscard]] std::shared_ptr<ProblemList> problems() const;
};

struct Function {
  enum class Reach : std::uint8_t {
    kPure,        ///< depends on its arguments alone
    kHarmless,    ///< looks at settings and the clock, and at nothing that is stored
    kConnection,  ///< looks at settings or tables
    kDirectOnly,  ///< reads a file, writes a table or changes a setting
  };
  static constexpr int kAnyCount = -1;

  const char* name;
  /// How it is called, for the Error when it has too few or too many arguments.
  const char* usage;
  std::size_t least;
  int most;
  Reach reach;
  std::function<OwnedValue(const Call&)> run;
};

void add_function(const std::shared_ptr<Connection>& connection, const Function& function);

/// xlsx_cast and xlsx_format
void add_conversion_functions(const std::shared_ptr<Connection>& connection);
/// xlsx_config, xlsx_config_reset, xlsx_clear_problems, xlsx_password, xlsx_ddl, xlsx_type,
/// xlsx_version and the collation xlsx_decimal
void add_small_functions(const std::shared_ptr<Connection>& connection);
/// xlsx_value and xlsx_calc
void add_formula_functions(const std::shared_ptr<Connection>& connection);
void add_text_function(const std::shared_ptr<Connection>& connection);
void add_attach_function(const std::shared_ptr<Connection>& connection);
void add_preview_function(const std::shared_ptr<Connection>& connection);
void add_import_function(const std::shared_ptr<Connection>& connection);
/// xlsx_workbook and, where files are allowed, xlsx_export
void add_export_functions(const std::shared_ptr<Connection>& connection);

}  // namespace xlsx
