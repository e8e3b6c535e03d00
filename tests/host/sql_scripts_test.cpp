// Runs the scripts of tests/sql, whose form is described in docs/architecture.md.

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <optional>

#include "core/base/text.h"
#include "tests/host/database.h"
#include "tests/support/builder.h"

namespace xlsx::test {
namespace {

std::pair<std::string, std::string> split_at_space(std::string_view text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  return {std::string(text.substr(0, space)), std::string(trim(text.substr(space)))};
}

class Script {
 public:
  explicit Script(std::filesystem::path path) : path_(std::move(path)) {}

  void run() {
    std::ifstream file(path_);
    for (std::string line; std::getline(file, line);) {
      ++line_;
      std::string_view rest = line;
      if (consume(rest, "--> ")) {
        expected_rows_.emplace_back(rest);
      } else if (consume(rest, "--! ")) {
        expected_error_ = rest;
      } else {
        if (sqlite3_complete(sql_.c_str()) != 0) run_statement();
        if (!line.starts_with("--")) add_sql(line);
        if (line.starts_with("--") && !take_directive(line)) take_workbook_line(line);
      }
    }
    run_statement();
  }

 private:
  void add_sql(const std::string& line) {
    if (trim(line).empty()) return;
    save_workbook();
    if (sql_.empty()) sql_line_ = line_;
    sql_ += line + "\n";
  }

  bool take_directive(std::string_view line) {
    if (consume(line, "-- case: ")) {
      save_workbook();
      database_.reset();
      database_path_ = "case" + std::to_string(line_) + ".db";
    } else if (consume(line, "-- file: ")) {
      write_file(split_at_space(line).first, split_at_space(line).second);
      return true;
    } else if (consume(line, "-- fixtures: ")) {
      std::filesystem::copy(std::filesystem::path(XLSX_TESTS "/fixtures") / line, line);
      return true;
    } else if (consume(line, "-- copy: ")) {
      std::filesystem::copy(split_at_space(line).first, split_at_space(line).second);
      return true;
    } else if (consume(line, "-- delete: ")) {
      std::filesystem::remove(line);
      return true;
    } else if (!consume(line, "-- reopen")) {
      return false;
    }
    database_.reset();
    database_.emplace(database_path_, line == " without the extension" ? nullptr
                                      : line == " with no files"       ? "sqlite3_xlsxnofile_init"
                                                                       : "sqlite3_xlsx_init");
    database_->run("PRAGMA synchronous = OFF");
    return true;
  }

  void take_workbook_line(std::string_view line) {
    if (consume(line, "-- workbook: ")) {
      save_workbook();
      workbook_path_ = line;
    } else if (line.starts_with("--|") || line.starts_with("--h")) {
      workbook().row(line.substr(3), line[2] == 'h');
    } else if (consume(line, "-- sheet: ")) {
      workbook().sheet(std::string(line));
    } else if (consume(line, "-- hidden sheet: ")) {
      workbook().sheet(std::string(line), "hidden");
    } else if (consume(line, "-- frozen rows: ")) {
      workbook().freeze(parse_integer<unsigned>(line).value());
    } else if (line == "-- summaries above") {
      workbook().summaries_above();
    } else if (consume(line, "-- filter: ")) {
      workbook().filter(line);
    } else if (consume(line, "-- print titles: ")) {
      workbook().print_titles(line);
    } else if (consume(line, "-- before: ")) {
      workbook().before(line);
    } else if (consume(line, "-- rows: ")) {
      workbook().raw_rows(line);
    } else if (consume(line, "-- after: ")) {
      workbook().after(line);
    } else if (consume(line, "-- in workbook: ")) {
      workbook().in_workbook(line);
    } else if (consume(line, "-- relate: ")) {
      workbook().relate(split_at_space(line).first, split_at_space(line).second);
    } else if (consume(line, "-- relate package: ")) {
      workbook().relate_package(split_at_space(line).first, split_at_space(line).second);
    } else if (consume(line, "-- part: ")) {
      workbook().part(split_at_space(line).first, split_at_space(line).second);
    }
  }

  Builder& workbook() { return workbook_ ? *workbook_ : workbook_.emplace(); }

  void save_workbook() {
    if (workbook_) {
      workbook_->save(workbook_path_);
      // tests/release replays the scripts on other systems, and takes each workbook at the line that saved
      // it.
      if (const char* kept = std::getenv("XLSX_KEEP_WORKBOOKS")) {
        workbook_->save(std::filesystem::path(kept) / path_.stem() / std::to_string(line_) / workbook_path_);
      }
    }
    workbook_.reset();
    workbook_path_ = "a.xlsx";
  }

  void run_statement() {
    if (sql_.empty()) return;
    const Database::Outcome outcome = database_.value().run(sql_);
    const std::string got = outcome.code != SQLITE_OK ? "error: " + outcome.message
                            : outcome.rows.empty()    ? "(none)"
                                                      : join(outcome.rows, "\n");
    bool is_right = (outcome.code != SQLITE_OK) == expected_error_.has_value() &&
                    (expected_rows_.empty() || got == join(expected_rows_, "\n"));
    for (std::string_view parts = expected_error_ ? std::string_view(*expected_error_) : "";
         !parts.empty();) {
      const std::string_view part = parts.substr(0, parts.find(" ~ "));
      is_right = is_right && got.find(part) != std::string::npos;
      parts.remove_prefix(std::min(part.size() + 3, parts.size()));
    }
    CHECK_MESSAGE(is_right, path_.filename().string(), ":", sql_line_, ": ", sql_, "gave\n", got);
    sql_.clear();
    expected_rows_.clear();
    expected_error_.reset();
  }

  std::filesystem::path path_;
  ScratchFolder folder_;
  int line_ = 0;
  std::optional<Builder> workbook_;
  std::string workbook_path_ = "a.xlsx";
  std::string database_path_;
  std::optional<Database> database_;
  std::string sql_;
  int sql_line_ = 0;
  std::vector<std::string> expected_rows_;
  std::optional<std::string> expected_error_;
};

TEST_CASE("the SQL scripts give their expected rows" * doctest::test_suite("sql")) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(XLSX_TESTS "/sql")) {
    Script(entry.path()).run();
    ++count;
  }
  CHECK(count > 0);
}

TEST_CASE("a database of the first release opens whole" * doctest::test_suite("sql")) {
  const ScratchFolder folder;
  std::filesystem::copy(XLSX_TESTS "/fixtures/format-1", ".");
  Database db("stored.db");
  CHECK(db("SELECT format FROM inferred_definition") == "1");
  CHECK(db(read_file("queries.sql")) + "\n" == read_file("rows.txt"));
  CHECK(db("DROP TABLE inferred; DROP TABLE declared; DROP TABLE layout; SELECT name FROM sqlite_schema") ==
        "'copied'");
}

TEST_CASE("a database of format 2 opens whole" * doctest::test_suite("sql")) {
  const ScratchFolder folder;
  std::filesystem::copy(XLSX_TESTS "/fixtures/format-2", ".");
  Database db("stored.db");
  CHECK(db("SELECT format FROM inferred_definition") == "2");
  CHECK(db(read_file("queries.sql")) + "\n" == read_file("rows.txt"));
  CHECK(db("DROP TABLE inferred; DROP TABLE long; DROP TABLE levels; DROP TABLE form; SELECT count(*) FROM "
           "sqlite_schema") == "0");
}

TEST_CASE("a database of format 3 opens whole" * doctest::test_suite("sql")) {
  const ScratchFolder folder;
  std::filesystem::copy(XLSX_TESTS "/fixtures/format-3", ".");
  Database db("stored.db");
  CHECK(db("SELECT format FROM inferred_definition") == "3");
  CHECK(db(read_file("queries.sql")) + "\n" == read_file("rows.txt"));
}

TEST_CASE("tables of formats 1 and 2 keep their subtotals" * doctest::test_suite("sql")) {
  for (const std::string format : {"1", "2"}) {
    const ScratchFolder folder;
    std::filesystem::copy(XLSX_TESTS "/fixtures/format-3", ".");
    Database("stored.db", nullptr)
        .run(fmt::format(
            "UPDATE inferred_definition SET format = {0}; UPDATE whole_definition SET format = {0}", format));
    Database db("stored.db");
    CHECK(db("SELECT group_concat(_row) FROM inferred") == "'2,3,4,5,6,7,8,9'");
    CHECK(db("SELECT group_concat(row_number) FROM xlsx_problems WHERE action = 'kept'") == "'4,8'");
    CHECK(db("SELECT xlsx_ddl('inferred') LIKE '%subtotals=warn%', xlsx_ddl('whole') LIKE '%subtotals%'") ==
          "1|0");
  }
}

}  // namespace
}  // namespace xlsx::test
