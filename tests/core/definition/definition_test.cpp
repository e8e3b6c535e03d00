#include "core/base/error.h"
#include "core/base/text.h"
#include "core/definition/parser.h"
#include "core/definition/printer.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_CASE("a mistyped definition says where, and what was probably meant" * doctest::test_suite("core")) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"orders.xlsx", "a path in single quotes"},
      {"\"orders.xlsx\"", "a path in single quotes"},
      {"'a.xlsx', 'Orders'", "sheet='Orders'"},
      {"shet=1", "unknown key 'shet'; did you mean sheet?"},
      {"header=1, HEADER=2", "header is given twice"},
      {"header='5:4'", "header: '5:4' is not a row number or a span"},
      {"footer=many", "footer: 'many' is not auto, find or a count of rows"},
      {"id INTEGRE", "column \"id\": unknown type 'INTEGRE'; did you mean INTEGER?"},
      {"id INT NOT NUL", "did you mean NOT NULL"},
      {"id INT name TEXT", "unexpected 'name'; is a comma missing?"},
      {"id INT UNIQUE", "on_constraint"},
      {"id REFERENCES items", "on_constraint"},
      {"id INT, CONSTRAINT positive CHECK (id > 0)", "on_constraint"},
      {"id INT, FOREIGN KEY (id) REFERENCES items", "takes no FOREIGN KEY"},
      {"skip=2", "unknown key 'skip'; start_row gives"},
      {"hidden=perhaps", "unknown value 'perhaps'. The choices are keep, skip."},
      {"id INT header=2", "header is an option of the table"},
      {"id DECIMAL(39,2)", "a DECIMAL's precision from 1 to 38"},
      {"id DECIMAL(2,3)", "a DECIMAL's scale from 0 to 2"},
      {"id MAP<INT>", "MAP<key type, value type>"},
      {"id INT FROM Amount", "a header in single quotes"},
      {"id INT FROM coment('a')", "did you mean comment?"},
      {"id INT FROM file(sise)", "did you mean size?"},
      {"id TEXT FROM property('author')", "did you mean authors?"},
      {"id INT FROM column(A1)", "a column's letters"},
      {"id INT DEFAULT none", "for DEFAULT"},
      {"a INT PRIMARY KEY, b INT PRIMARY KEY", "PRIMARY KEY(a, b)"},
      {"id INT INFERRED", "unexpected 'INFERRED'"},
      {"locale=xx", "locale: 'xx' is not a known locale"},
      {"time_zone='../../etc/passwd'", "unknown time zone"},
      {"date_format='dd.MM.yyyy T'", "unknown letter T"},
      {"decimal_format='kg'", "not a number pattern"},
  };
  for (const auto& entry : cases)
    CHECK_THROWS_WITH_AS(parse_definition(entry.first, Form::kTyped), doctest::Contains(entry.second), Error);
}

TEST_CASE("a printed definition parses to itself" * doctest::test_suite("properties")) {
  check_property(500, [] {
    const auto any_text = [] {
      return any_of({"a", "Order No.", "it's", "say \"x\"", "a, b)", "--", "primary", "é\n東", "\\"});
    };
    Definition definition;
    definition.source = any_text();
    definition.set(any_of({"sheet", "range", "stop_at", "skip_rows", "null_values", "default_string"}),
                   {any_text(), true});
    definition.set("header", {any_of({"auto", "true", "false", "1", "4:5"})});
    for (int count = any_from(1, 4); count > 0; --count) {
      Column column{any_text(), parse_type(any_of({"INT", "decimal(9, 2)", "DECIMAL_TEXT", "nchar(3)",
                                                   "MAP<STRING,STRUCT<\"a b\" INT>>"}))};
      const std::string source =
          any_of({"column(F)", "cell(B2)", "comment('a' OR 'b')", "row(hidden)", "property('title')", "'x'"});
      SqlTokens tokens(source);
      column.source = take_source(tokens);
      column.default_literal = Value::of_text(any_text());
      column.keys[ColumnKey::kDescription] = any_text();
      column.is_inferred = any_from(0, 1) == 1;
      (any_from(0, 1) == 1 ? column.added : column.settings).set(Setting::kNullValues, any_text());
      definition.columns.push_back(column);
    }
    const std::string printed = to_stored_text(definition);
    const Definition parsed = parse_definition(printed, Form::kStored);
    RC_ASSERT(to_stored_text(parsed) == printed);
    RC_ASSERT(parsed.source == definition.source && parsed.columns.size() == definition.columns.size());
    const Column& last = parsed.columns.back();
    RC_ASSERT(last.name == definition.columns.back().name && last.keys == definition.columns.back().keys);
    RC_ASSERT(last.added.values() == definition.columns.back().added.values());
  });
}

}  // namespace
}  // namespace xlsx::test
