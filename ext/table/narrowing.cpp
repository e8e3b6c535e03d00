#include "ext/table/narrowing.h"

#include <algorithm>
#include <cmath>

#include "core/formula/sheets.h"
#include "ext/host/statement.h"

namespace xlsx {
namespace {

std::uint32_t last_row_for(unsigned char op, const Value& bound) {
  const std::optional<double> given = stored_number(bound);
  if (!given) return kLastTextRow;
  const double number = *given;
  const double last = op == SQLITE_INDEX_CONSTRAINT_LT ? std::ceil(number) - 1 : std::floor(number);
  return static_cast<std::uint32_t>(std::clamp<double>(last, 0, kLastTextRow));
}

/// The SQL spelling of a constraint's operator; empty for an equality.
std::string_view sql_operator(unsigned char op) {
  switch (op) {
    case SQLITE_INDEX_CONSTRAINT_NE: return "<>";
    case SQLITE_INDEX_CONSTRAINT_LT: return "<";
    case SQLITE_INDEX_CONSTRAINT_LE: return "<=";
    case SQLITE_INDEX_CONSTRAINT_GT: return ">";
    case SQLITE_INDEX_CONSTRAINT_GE: return ">=";
    case SQLITE_INDEX_CONSTRAINT_LIKE: return "LIKE";
    case SQLITE_INDEX_CONSTRAINT_GLOB: return "GLOB";
    default: return "";
  }
}

}  // namespace

Narrowing::Narrowing(const Plan& plan, std::span<sqlite3_value*> values) {
  for (std::size_t i = 0; i < plan.terms.size(); ++i) {
    const Term& term = plan.terms[i];
    if (term.narrows == Narrows::kNothing) continue;
    NameTest test{term.op, {}};
    std::uint32_t last_row = 0;
    bool is_all_text = true;
    for_each_value(term, values[i], [&](sqlite3_value* item) {
      const Value value = to_value(item);
      last_row = std::max(last_row, last_row_for(term.op, value));
      is_all_text &= value.kind == Kind::kText;
      if (is_all_text) test.texts.emplace_back(value.text());
    });
    if (term.narrows == Narrows::kFiles && term.op == SQLITE_INDEX_CONSTRAINT_EQ && !term.is_list) {
      const Value file = to_value(values[i]);
      if (!file.is_blank() && (term.is_literal || sqlite3_value_frombind(values[i]) != 0 ||
                               (is_all_text && parse_reference(file.text()))))
        named_file_ = plain_text(file);
    }
    if (term.narrows == Narrows::kRows) {
      last_row_ = std::min(last_row_, last_row);
    } else if (is_all_text) {
      std::sort(test.texts.begin(), test.texts.end());
      (term.narrows == Narrows::kFiles ? of_files_ : of_sheets_).push_back(std::move(test));
    }
  }
}

bool Narrowing::NameTest::holds_for(const std::string& name, sqlite3* db) const {
  const std::string_view spelling = sql_operator(op);
  if (spelling.empty()) return std::binary_search(texts.begin(), texts.end(), name);
  // SQLite has to make this comparison: it orders text in the database's encoding, and a host can override
  // like() and glob().
  return Statement(db, fmt::format("SELECT 1 WHERE ? {} ?", spelling),
                   {Value::of_text(name), Value::of_text(texts.at(0))})
      .step();
}

void Narrowing::apply_to(Request& request, sqlite3* db) const {
  const auto filter = [db](const std::vector<NameTest>& tests) {
    return [tests, db](const std::string& name) {
      return std::all_of(tests.begin(), tests.end(),
                         [&](const NameTest& test) { return test.holds_for(name, db); });
    };
  };
  request.is_file_wanted = filter(of_files_);
  request.is_sheet_wanted = filter(of_sheets_);
  request.last_row = last_row_;
  request.named_file = named_file_;
}

}  // namespace xlsx
