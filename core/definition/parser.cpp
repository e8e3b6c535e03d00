#include "core/definition/parser.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/suggestion.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

bool is_at_end_of_argument(const SqlTokens& tokens) { return tokens.at_end() || tokens.is_at(','); }

bool is_at_assignment(SqlTokens ahead) { return ahead.take_name() && ahead.is_at('='); }

std::pair<std::string, Literal> take_assignment(SqlTokens& tokens) {
  std::string key = tokens.take_name().value_or("");
  tokens.expect('=');
  auto value = tokens.take_literal();
  if (!value) tokens.fail_expected("a value for " + key);
  return {std::move(key), std::move(*value)};
}

OwnedValue parse_blob_literal(std::string_view hex) {
  std::string bytes;
  for (; !hex.empty(); hex.remove_prefix(2)) {
    const auto byte = hex.size() < 2 ? std::nullopt : parse_integer<std::uint8_t>(hex.substr(0, 2), 16);
    if (!byte) fail("DEFAULT: a blob is written as pairs of hexadecimal digits");
    bytes += static_cast<char>(*byte);
  }
  return Value::of(Kind::kBlob, bytes);
}

OwnedValue take_default(SqlTokens& tokens) {
  const SqlTokens before = tokens;
  const Literal literal = tokens.take_literal().value_or(Literal());
  std::string_view text = literal.text;
  if (literal.is_quoted) return Value::of_text(text);
  const std::string word = lower_ascii(text);
  if (word == "null") return {};
  if (word == "true" || word == "false") return Value::of_boolean(word == "true");
  if (word.size() >= 3 && word.starts_with("x'") && word.ends_with('\''))
    return parse_blob_literal(text.substr(2, text.size() - 3));
  consume(text, "+");
  if (const auto integer = parse_integer<std::int64_t>(text)) return Value::of_integer(*integer);
  const auto number = Decimal::parse(text);
  if (!number || !number->to_double())
    before.fail_expected("a number, or a text in single quotes, for DEFAULT");
  return Value::of(Kind::kDecimal, text);
}

/// Refuses a clause of SQL that only an ordinary table has, and says how to get its effect.
void refuse_foreign_clause(SqlTokens tokens) {
  const std::string word = upper_ascii(tokens.take_word().value_or(""));
  const auto is_among = [&](std::string_view words) {
    return std::ranges::count(split_words(words), word) > 0;
  };
  if (is_among("UNIQUE CHECK REFERENCES FOREIGN CONSTRAINT")) {
    fail(
        "an xlsx table takes no {}; put it on an ordinary table and load that with xlsx_import, where "
        "on_constraint says what becomes of a row that it refuses{}",
        word == "FOREIGN" ? "FOREIGN KEY" : word, word == "UNIQUE" ? ", or use PRIMARY KEY" : "");
  }
  if (is_among("COLLATE GENERATED AS")) fail("an xlsx table takes no {}; put it in a query or a view", word);
  if (is_among("AUTOINCREMENT")) fail("an xlsx table takes no AUTOINCREMENT; _row numbers its rows");
}

/// These words can also name a column, so what follows them decides.
bool is_at_table_constraint(SqlTokens tokens) {
  if (tokens.take_keywords("CONSTRAINT")) return tokens.take_name() && is_at_table_constraint(tokens);
  return tokens.take_keywords("FOREIGN KEY") ||
         ((tokens.take_keywords("UNIQUE") || tokens.take_keywords("CHECK")) && tokens.is_at('('));
}

class Parser {
 public:
  Parser(std::string_view text, Form form) : tokens_(text), form_(form) {}

  Definition parse() && {
    if (SqlTokens ahead = tokens_; ahead.take_string() && is_at_end_of_argument(ahead)) {
      definition_.source = tokens_.take_string();
      tokens_.take(',');
    }
    while (!tokens_.at_end()) {
      if (tokens_.take('(')) {
        take_group();
      } else if (!tokens_.is_at(',')) {
        take_argument();
      }
      if (!tokens_.at_end()) tokens_.expect(',');
    }
    return std::move(definition_);
  }

 private:
  /// SQLite counts a group in brackets as one argument, and allows fewer arguments than columns.
  void take_group() {
    while (!tokens_.take(')')) {
      take_argument();
      tokens_.expect(',');
    }
  }

  void take_argument() {
    if (is_at_assignment(tokens_)) {
      const auto [key, value] = take_assignment(tokens_);
      const auto setting = find_setting(key);
      if (definition_.options.has(key)) return definition_.options.set_again(key, value);
      if (setting && definition_.settings.find(*setting) != nullptr)
        fail("{} is given twice", lower_ascii(key));
      definition_.set(key, value);
    } else if (tokens_.take_keywords("PRIMARY KEY")) {
      take_key();
    } else {
      if (is_at_table_constraint(tokens_)) refuse_foreign_clause(tokens_);
      take_column();
    }
  }

  void set_key(std::vector<std::string> names) {
    if (!definition_.key.empty())
      fail("a table has one PRIMARY KEY; for a key of two columns write PRIMARY KEY(a, b)");
    definition_.key = std::move(names);
  }

  void take_key() {
    std::vector<std::string> names;
    tokens_.expect('(');
    do {
      const auto name = tokens_.take_name();
      if (!name) tokens_.fail_expected("a column's name");
      names.push_back(*name);
    } while (tokens_.take(','));
    tokens_.expect(')');
    set_key(std::move(names));
  }

  void take_column() {
    const SqlTokens start = tokens_;
    const bool is_first = definition_.columns.empty() && !definition_.source;
    const auto name = tokens_.is_at('\'') ? tokens_.take_string() : tokens_.take_name();
    const bool is_like_a_path =
        !name || tokens_.is_at('.') || tokens_.is_at('/') ||
        (is_at_end_of_argument(tokens_) && lower_ascii(*name).find(".xl") != std::string::npos);
    if (is_like_a_path) {
      start.fail_expected(is_first ? "a path in single quotes as the first argument, an option or a column"
                                   : "an option such as `sheet='Orders'`, or a column,");
    }
    if (name->empty()) fail("a column's name cannot be empty");
    if (start.is_at('\'') && is_at_end_of_argument(tokens_))
      start.fail_expected("a key, as in `sheet='Orders'`,");
    Column column{*name};
    about("column " + quote_name(*name), [&] {
      if (!is_at_end_of_argument(tokens_) && !is_at_clause()) {
        refuse_foreign_clause(tokens_);
        column.type = take_type(tokens_);
      }
      Settings* settings = &column.settings;
      while (!is_at_end_of_argument(tokens_)) take_clause(column, settings);
    });
    // The advice for a column that was declared without a type is a second definition, which replaces it.
    const auto untyped = std::ranges::find_if(definition_.columns, [&](const Column& earlier) {
      return !earlier.type && column.type && earlier.name == column.name;
    });
    (untyped != definition_.columns.end() ? *untyped : definition_.columns.emplace_back()) =
        std::move(column);
  }

  [[nodiscard]] bool is_at_clause() const {
    static constexpr std::array<std::string_view, 5> kStarts{"from", "not", "null", "primary", "default"};
    const std::string word = lower_ascii(SqlTokens(tokens_).take_word().value_or(""));
    return is_at_assignment(tokens_) || std::find(kStarts.begin(), kStarts.end(), word) != kStarts.end();
  }

  void take_clause(Column& column, Settings*& settings) {
    if (is_at_assignment(tokens_)) {
      take_column_key(column, *settings);
    } else if (tokens_.take_keywords("FROM")) {
      if (!column.source.is_absent()) fail("FROM is given twice; several headers are joined with OR");
      column.source = take_source(tokens_);
    } else if (tokens_.take_keywords("NOT NULL")) {
      column.is_not_null = true;
    } else if (tokens_.take_keywords("PRIMARY KEY")) {
      set_key({column.name});
    } else if (tokens_.take_keywords("DEFAULT")) {
      column.default_literal = take_default(tokens_);
    } else if (form_ == Form::kStored && tokens_.take_keywords("INFERRED")) {
      column.is_inferred = true;
      settings = &column.added;
    } else if (form_ == Form::kStored && tokens_.take_keywords("FIXED")) {
      settings = &column.added;
    } else if (!tokens_.take_keywords("NULL")) {
      fail_clause();
    }
  }

  void take_column_key(Column& column, Settings& settings) {
    const auto [key, value] = take_assignment(tokens_);
    if (equals_ignoring_case(key, "old_name")) {
      // Definitions of format 2 may hold this key, which has no effect.
      if (form_ == Form::kStored) return;
      fail("a column has one name, so there is no old_name; give it another with `AS` in a query or a view");
    }
    const auto* own = std::ranges::find(kColumnKeys, lower_ascii(key), &Word<ColumnKey>::text);
    if (own != kColumnKeys.end()) {
      const ColumnKey column_key = own->meaning;
      column.keys[column_key] = is_switch(column_key)
                                    ? about(key, [&text = value.text] { return check_switch(text); })
                                    : value.text;
      return;
    }
    const std::vector<std::string_view> options = Options::keys();
    if (std::find(options.begin(), options.end(), lower_ascii(key)) != options.end()) {
      fail("{} is an option of the table; put a comma before it", key);
    }
    settings.set(setting_named(key, texts_of(kColumnKeys)), value.text);
  }

  [[noreturn]] void fail_clause() const {
    static constexpr std::array<std::string_view, 4> kClauses{"FROM", "NOT NULL", "PRIMARY KEY", "DEFAULT"};
    static constexpr std::array<std::string_view, 4> kFirstWords{"FROM", "NOT", "PRIMARY", "DEFAULT"};
    const auto word = SqlTokens(tokens_).take_word();
    if (!word) tokens_.fail_expected("FROM, NOT NULL, PRIMARY KEY, DEFAULT or key=value");
    refuse_foreign_clause(tokens_);
    const auto meant = near_spelling(*word, kFirstWords);
    fail(
        "unexpected {}; {}is a comma missing?", quote_text(shorten(*word, 80)),
        meant ? fmt::format("did you mean {}, or ", kClauses.at(choose("clause", *meant, kFirstWords))) : "");
  }

  SqlTokens tokens_;
  Form form_;
  Definition definition_;
};

}  // namespace

Definition parse_definition(std::string_view text, Form form) {
  if (text.find('\0') != std::string_view::npos) fail("a definition cannot hold a NUL character");
  return Parser(text, form).parse();
}

}  // namespace xlsx
