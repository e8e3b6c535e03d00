#include "ext/table/plan.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "core/base/text.h"
#include "ext/host/values.h"

namespace xlsx {
namespace {

bool is_equality(unsigned char op) {
  return op == SQLITE_INDEX_CONSTRAINT_EQ || op == SQLITE_INDEX_CONSTRAINT_IS;
}
bool is_upper_bound(unsigned char op) {
  return op == SQLITE_INDEX_CONSTRAINT_LT || op == SQLITE_INDEX_CONSTRAINT_LE;
}

bool can_test_names(unsigned char op) {
  return is_equality(op) || is_upper_bound(op) || op == SQLITE_INDEX_CONSTRAINT_GT ||
         op == SQLITE_INDEX_CONSTRAINT_GE || op == SQLITE_INDEX_CONSTRAINT_NE ||
         op == SQLITE_INDEX_CONSTRAINT_LIKE || op == SQLITE_INDEX_CONSTRAINT_GLOB;
}

/// A rowid is never less than its row's number, so a bound on one is a bound on the other.
Narrows narrowed_by(const Table& table, int column) {
  if (column >= 0) return table.columns()[static_cast<std::size_t>(column)].narrows;
  const auto narrows_rows = [](const Table::ColumnInfo& info) { return info.narrows == Narrows::kRows; };
  return std::any_of(table.columns().begin(), table.columns().end(), narrows_rows) ? Narrows::kRows
                                                                                   : Narrows::kNothing;
}

/// What can be done with a usable constraint that is not on an argument.
Term term_for(const Table& table, sqlite3_index_info& info, int index) {
  const auto& constraint = info.aConstraint[index];
  const int column =
      constraint.iColumn < 0 ? -1 : constraint.iColumn - static_cast<int>(table.arguments().size());
  const std::string collation = lower_ascii(sqlite3_vtab_collation(&info, index));
  Term term{column,
            constraint.op,
            false,
            sqlite3_vtab_in(&info, index, -1) != 0,
            false,
            false,
            narrowed_by(table, column)};
  const bool is_known_collation =
      collation == "binary" || collation == "nocase" || collation == "rtrim" || collation == "xlsx_decimal";
  term.is_key = is_equality(term.op) && !term.is_list && is_known_collation;
  term.is_text_key = column >= 0 && collation != "xlsx_decimal" &&
                     affinity_of(table.columns()[static_cast<std::size_t>(column)].type) == Affinity::kText;
  const bool can_narrow = term.narrows == Narrows::kRows ? is_equality(term.op) || is_upper_bound(term.op)
                                                         : can_test_names(term.op) && collation == "binary";
  if (!can_narrow) term.narrows = Narrows::kNothing;
  return term;
}

/// A literal is looked up once, which takes a whole scan. Were that cheap, an OR would scan for each side.
bool is_repeated_lookup(const Term& term, sqlite3_index_info& info, int index) {
  sqlite3_value* literal = nullptr;
  return term.is_key && sqlite3_vtab_rhs_value(&info, index, &literal) != SQLITE_OK;
}

void estimate(sqlite3_index_info& info, bool is_lookup, bool lacks_argument) {
  info.estimatedRows = is_lookup ? 10 : 100'000;
  info.estimatedCost = is_lookup ? 100 : 1e6;
  // SQLite may ask about one side of an OR without the arguments. Such a plan must lose to any other.
  if (lacks_argument) info.estimatedCost *= 1e28;
}

std::string encode(const Term& term) {
  return fmt::format(" {} {} {:d}{:d}{:d}{:d}{}", term.column, static_cast<int>(term.op), term.is_argument,
                     term.is_list, term.is_key, term.is_text_key, static_cast<int>(term.narrows));
}

/// Each value of a term; of an IN, each of its list.
std::vector<OwnedValue> values_of(const Term& term, sqlite3_value* value) {
  if (!term.is_list) return {to_value(value)};
  std::vector<OwnedValue> values;
  sqlite3_value* item = nullptr;
  int code = sqlite3_vtab_in_first(value, &item);
  for (; code == SQLITE_OK; code = sqlite3_vtab_in_next(value, &item)) values.emplace_back(to_value(item));
  if (code == SQLITE_NOMEM) throw std::bad_alloc();
  if (code != SQLITE_DONE) fail("the list of an IN cannot be read");
  return values;
}

std::uint32_t last_row_for(unsigned char op, const Value& bound) {
  if (bound.kind != Kind::kInteger && bound.kind != Kind::kReal) return kLastRow;
  const double number = bound.kind == Kind::kReal ? bound.real : static_cast<double>(bound.integer);
  const double last = op == SQLITE_INDEX_CONSTRAINT_LT ? std::ceil(number) - 1 : std::floor(number);
  return static_cast<std::uint32_t>(std::clamp<double>(last, 0, kLastRow));
}

}  // namespace

bool choose_plan(const Table& table, sqlite3_index_info& info) {
  static std::atomic<unsigned> last_number = 0;
  const auto argument_count = static_cast<int>(table.arguments().size());
  std::string text = std::to_string(info.colUsed);
  std::uint64_t offered = 0;
  std::uint64_t given = 0;
  int term_count = 0;
  bool is_lookup = false;
  for (int i = 0; i < info.nConstraint; ++i) {
    const auto& constraint = info.aConstraint[i];
    if (constraint.op == SQLITE_INDEX_CONSTRAINT_LIMIT || constraint.op == SQLITE_INDEX_CONSTRAINT_OFFSET)
      continue;
    Term term{constraint.iColumn, constraint.op, true, false, false, false, Narrows::kNothing};
    if (constraint.iColumn >= 0 && constraint.iColumn < argument_count) {
      const std::uint64_t bit =
          constraint.op == SQLITE_INDEX_CONSTRAINT_EQ ? std::uint64_t{1} << constraint.iColumn : 0;
      offered |= bit;
      if (constraint.usable == 0 || (bit & ~given) == 0) continue;
      given |= bit;
      info.aConstraintUsage[i].omit = 1;
    } else {
      if (constraint.usable == 0) continue;
      term = term_for(table, info, i);
      if (!term.is_key && term.narrows == Narrows::kNothing) continue;
      sqlite3_vtab_in(&info, i, 1);
      is_lookup |= is_repeated_lookup(term, info, i);
    }
    info.aConstraintUsage[i].argvIndex = ++term_count;
    text += encode(term);
  }
  if (offered != given) return false;

  estimate(info, is_lookup, (info.colUsed & ((std::uint64_t{1} << argument_count) - 1) & ~given) != 0);
  info.idxNum = static_cast<int>(++last_number % std::numeric_limits<int>::max());
  info.idxStr = sqlite3_mprintf("%s", text.c_str());
  info.needToFreeIdxStr = 1;
  if (info.idxStr == nullptr) throw std::bad_alloc();
  return true;
}

Plan decode_plan(const Table& table, const char* text) {
  const std::vector<std::string_view> words = split_words(text);
  const std::size_t hidden = table.arguments().size();
  const std::uint64_t used = parse_integer<std::uint64_t>(words.at(0)).value();
  // The top bit of colUsed stands for all columns from 63 on.
  Plan plan{{used >> hidden, 63 - hidden}, {}};
  for (std::size_t at = 1; at + 2 < words.size(); at += 3) {
    const std::string_view flags = words[at + 2];
    plan.terms.push_back({parse_integer<int>(words[at]).value(),
                          parse_integer<unsigned char>(words[at + 1]).value(), flags[0] == '1',
                          flags[1] == '1', flags[2] == '1', flags[3] == '1',
                          static_cast<Narrows>(flags[4] - '0')});
  }
  // SQLite 3.40 withholds the arguments from the right side of a RIGHT JOIN, and would compare them
  // with the rows of the wrong file.
  for (std::size_t argument = 0; argument < hidden; ++argument) {
    const auto gives_it = [&](const Term& term) {
      return term.is_argument && term.column == static_cast<int>(argument);
    };
    if ((used >> argument & 1U) != 0 && std::none_of(plan.terms.begin(), plan.terms.end(), gives_it)) {
      fail(
          "table {}: the argument {} is used but not given; on the right of a RIGHT or FULL JOIN, put the "
          "call in a MATERIALIZED common table expression",
          quote_name(table.name().name), table.arguments()[argument]);
    }
  }
  return plan;
}

Narrowing::Narrowing(const Plan& plan, std::span<sqlite3_value*> values) {
  for (std::size_t i = 0; i < plan.terms.size(); ++i) {
    const Term& term = plan.terms[i];
    if (term.narrows == Narrows::kNothing) continue;
    NameTest test{term.op, {}};
    std::uint32_t last_row = 0;
    bool is_all_text = true;
    for (const OwnedValue& owned : values_of(term, values[i])) {
      const Value value = owned.get();
      last_row = std::max(last_row, last_row_for(term.op, value));
      is_all_text &= value.kind == Kind::kText;
      if (is_all_text) test.texts.emplace_back(value.text());
    }
    if (term.narrows == Narrows::kRows) {
      last_row_ = std::min(last_row_, last_row);
    } else if (is_all_text) {
      (term.narrows == Narrows::kFiles ? of_files_ : of_sheets_).push_back(std::move(test));
    }
  }
}

bool Narrowing::NameTest::holds_for(const std::string& name) const {
  return std::any_of(texts.begin(), texts.end(), [&](const std::string& text) {
    switch (op) {
      case SQLITE_INDEX_CONSTRAINT_NE: return name != text;
      case SQLITE_INDEX_CONSTRAINT_LT: return name < text;
      case SQLITE_INDEX_CONSTRAINT_LE: return name <= text;
      case SQLITE_INDEX_CONSTRAINT_GT: return name > text;
      case SQLITE_INDEX_CONSTRAINT_GE: return name >= text;
      case SQLITE_INDEX_CONSTRAINT_LIKE: return sqlite3_strlike(text.c_str(), name.c_str(), 0) == 0;
      case SQLITE_INDEX_CONSTRAINT_GLOB: return sqlite3_strglob(text.c_str(), name.c_str()) == 0;
      default: return name == text;
    }
  });
}

void Narrowing::apply_to(Request& request) const {
  const auto filter = [](const std::vector<NameTest>& tests) {
    return [tests](const std::string& name) {
      return std::all_of(tests.begin(), tests.end(),
                         [&](const NameTest& test) { return test.holds_for(name); });
    };
  };
  request.is_file_wanted = filter(of_files_);
  request.is_sheet_wanted = filter(of_sheets_);
  request.last_row = last_row_;
}

}  // namespace xlsx
