#include "ext/table/plan.h"

#include <algorithm>
#include <atomic>
#include <limits>

#include "core/base/text.h"
#include "ext/host/statement.h"
#include "ext/host/values.h"

namespace xlsx {
namespace {

using Use = Term::Use;

/// A term, and its position among SQLite's constraints.
struct Offer {
  int constraint;
  Term term;
};

bool can_test_names(const Term& term) {
  return term.is_equality() || term.is_upper_bound() || term.is_lower_bound() ||
         term.op == SQLITE_INDEX_CONSTRAINT_NE || term.op == SQLITE_INDEX_CONSTRAINT_LIKE ||
         term.op == SQLITE_INDEX_CONSTRAINT_GLOB;
}

/// A rowid is never less than its row's number, so a bound on one is a bound on the other.
Narrows narrowed_by(const Table& table, int column) {
  if (column >= 0) return table.columns()[static_cast<std::size_t>(column)].narrows;
  const auto narrows_rows = [](const Table::ColumnInfo& info) { return info.narrows == Narrows::kRows; };
  return std::any_of(table.columns().begin(), table.columns().end(), narrows_rows) ? Narrows::kRows
                                                                                   : Narrows::kNothing;
}

Term plain_term(sqlite3_index_info& info, int index, int column) {
  Term term{column, info.aConstraint[index].op};
  sqlite3_value* literal = nullptr;
  term.is_list = sqlite3_vtab_in(&info, index, -1) != 0;
  term.is_literal = !term.is_list && sqlite3_vtab_rhs_value(&info, index, &literal) == SQLITE_OK;
  return term;
}

/// What can be done with a usable constraint that is not on an argument.
Term term_for(const Table& table, sqlite3_index_info& info, int index) {
  const int position = info.aConstraint[index].iColumn;
  const int column = position < 0 ? -1 : position - static_cast<int>(table.arguments().size());
  const std::string collation = lower_ascii(sqlite3_vtab_collation(&info, index));
  const bool is_known_collation =
      collation == "binary" || collation == "nocase" || collation == "rtrim" || collation == "xlsx_decimal";
  const bool has_text_affinity =
      column >= 0 && affinity_of(table.columns()[static_cast<std::size_t>(column)].type) == Affinity::kText;
  Term term = plain_term(info, index, column);
  term.is_text = has_text_affinity && collation != "xlsx_decimal";
  if (term.is_equality() && is_known_collation) term.use = Use::kKey;
  if ((term.is_upper_bound() || term.is_lower_bound()) && !has_text_affinity && !term.is_literal)
    term.use = Use::kBound;
  const Narrows narrows = narrowed_by(table, column);
  if (narrows == Narrows::kRows ? term.is_equality() || term.is_upper_bound()
                                : can_test_names(term) && collation == "binary")
    term.narrows = narrows;
  return term;
}

/// How few rows a plan's terms leave for each outer row, from the best down.
enum class Selectivity : std::uint8_t { kLookup, kBand, kHalf, kAll };

/// Leaves the uses that an index can serve together: its equalities, and one list or the bounds of one
/// column.
Selectivity choose_uses(const Table& table, std::vector<Offer>& offers) {
  const auto has = [&](auto test) {
    return std::find_if(offers.begin(), offers.end(), [&](const Offer& offer) { return test(offer.term); });
  };
  const auto is_on_rows = [&](const Term& term) { return narrowed_by(table, term.column) == Narrows::kRows; };
  // A literal does not count as a lookup: it is looked up once, which takes a whole scan. If that seemed
  // cheap, SQLite would scan once for each side of an OR.
  const bool has_lookup =
      has([](const Term& t) { return t.use == Use::kKey && !t.is_list && !t.is_literal; }) != offers.end();
  // A list may be long and never change, and then going through it for each lookup would cost more than it
  // saves.
  auto list = has([&](const Term& t) { return t.use == Use::kKey && t.is_list && is_on_rows(t); });
  if (list == offers.end() && !has_lookup)
    list = has([](const Term& t) { return t.use == Use::kKey && t.is_list; });
  const auto band = has([&](const Term& low) {
    const auto closes_it = [&](const Term& t) {
      return t.use == Use::kBound && t.is_upper_bound() && t.column == low.column;
    };
    return low.use == Use::kBound && low.is_lower_bound() && has(closes_it) != offers.end();
  });
  if (band != offers.end()) list = offers.end();
  const auto bound = band != offers.end() || list != offers.end()
                         ? band
                         : has([](const Term& t) { return t.use == Use::kBound; });
  for (auto offer = offers.begin(); offer != offers.end(); ++offer) {
    Term& term = offer->term;
    const bool is_spare_list = term.use == Use::kKey && term.is_list && offer != list;
    const bool is_spare_bound =
        term.use == Use::kBound && (bound == offers.end() || term.column != bound->term.column);
    if (is_spare_list || is_spare_bound) term.use = Use::kNone;
  }
  if (has_lookup || (list != offers.end() && is_on_rows(list->term))) return Selectivity::kLookup;
  if (band != offers.end()) return Selectivity::kBand;
  return list != offers.end() || bound != offers.end() ? Selectivity::kHalf : Selectivity::kAll;
}

void estimate(sqlite3_index_info& info, Selectivity reach, std::size_t index_terms, bool lacks_argument) {
  switch (reach) {
    case Selectivity::kLookup: info.estimatedCost = index_terms > 1 ? 80 : 100; break;
    case Selectivity::kBand: info.estimatedCost = 1000; break;
    // This costs more than half of a scan, so that SQLite prefers one scan to a scan for each side of an OR.
    case Selectivity::kHalf: info.estimatedCost = 6e5; break;
    case Selectivity::kAll: info.estimatedCost = 1e6; break;
  }
  info.estimatedRows = static_cast<sqlite3_int64>(info.estimatedCost / 10);
  // SQLite may ask about one side of an OR without the arguments. Such a plan must lose to any other.
  if (lacks_argument) info.estimatedCost *= 1e28;
}

std::string encode(const Term& term) {
  return fmt::format(" {} {} {}{}{:d}{:d}{:d}", term.column, static_cast<int>(term.op),
                     static_cast<int>(term.use), static_cast<int>(term.narrows), term.is_list,
                     term.is_literal, term.is_text);
}

/// Whether a running statement, or a view or trigger that it may use, has the words of a RIGHT JOIN.
bool may_run_right_join(sqlite3* db) {
  const auto has_words = [](std::string_view sql) {
    const std::string text = lower_ascii(sql);
    return text.find("join", std::min(text.find("right"), text.find("full"))) != std::string::npos;
  };
  for (sqlite3_stmt* each = sqlite3_next_stmt(db, nullptr); each != nullptr;
       each = sqlite3_next_stmt(db, each)) {
    const char* sql = sqlite3_sql(each);
    if (sqlite3_stmt_busy(each) != 0 && (sql == nullptr || has_words(sql))) return true;
  }
  for (Statement stored(db, "SELECT sql FROM sqlite_temp_schema WHERE type IN ('view', 'trigger')");
       stored.step();) {
    if (has_words(stored.text(0))) return true;
  }
  return false;
}

/// SQLite 3.40 withholds a call's arguments on the right side of a RIGHT JOIN, and would compare them with
/// the table's own. The plan looks like that of a query which merely selects them. But SQLite then plans a
/// second pass over the same columns, for the rows without a match, and to that one it gives the arguments.
bool is_withheld(const Table& table, int plan_number, std::uint64_t used, std::size_t argument) {
  const auto later = table.last_plans_giving.find({used, static_cast<int>(argument)});
  return later != table.last_plans_giving.end() && later->second > plan_number &&
         may_run_right_join(table.connection().db());
}

bool is_limit_or_offset(int operation) {
  return operation == SQLITE_INDEX_CONSTRAINT_LIMIT || operation == SQLITE_INDEX_CONSTRAINT_OFFSET;
}

}  // namespace

void for_each_value(const Term& term, sqlite3_value* value,
                    const std::function<void(sqlite3_value*)>& visit) {
  if (!term.is_list) return visit(value);
  sqlite3_value* item = nullptr;
  int code = sqlite3_vtab_in_first(value, &item);
  for (; code == SQLITE_OK; code = sqlite3_vtab_in_next(value, &item)) visit(item);
  if (code == SQLITE_NOMEM) throw std::bad_alloc();
  if (code != SQLITE_DONE) fail("the list of an IN cannot be read");
}

bool choose_plan(Table& table, sqlite3_index_info& info) {
  static std::atomic<unsigned> last_number = 0;
  const auto argument_count = static_cast<int>(table.arguments().size());
  std::vector<Offer> offers;
  std::uint64_t offered = 0;
  std::uint64_t given = 0;
  for (int i = 0; i < info.nConstraint; ++i) {
    const auto& constraint = info.aConstraint[i];
    if (is_limit_or_offset(constraint.op)) continue;
    if (constraint.iColumn >= 0 && constraint.iColumn < argument_count) {
      const std::uint64_t bit =
          constraint.op == SQLITE_INDEX_CONSTRAINT_EQ ? std::uint64_t{1} << constraint.iColumn : 0;
      offered |= bit;
      if (constraint.usable == 0 || (bit & ~given) == 0) continue;
      given |= bit;
      offers.push_back({i, plain_term(info, i, constraint.iColumn)});
      offers.back().term.use = Use::kArgument;
    } else if (constraint.usable != 0) {
      offers.push_back({i, term_for(table, info, i)});
    }
  }
  if (offered != given) return false;

  const Selectivity reach = choose_uses(table, offers);
  std::string text = std::to_string(info.colUsed);
  int term_count = 0;
  std::size_t index_terms = 0;
  for (const auto& [index, term] : offers) {
    if (term.use == Use::kNone && term.narrows == Narrows::kNothing) continue;
    if (term.use != Use::kArgument) sqlite3_vtab_in(&info, index, 1);
    if (term.use == Use::kKey || term.use == Use::kBound) ++index_terms;
    info.aConstraintUsage[index].omit = term.use == Use::kArgument ? 1 : 0;
    info.aConstraintUsage[index].argvIndex = ++term_count;
    text += encode(term);
  }
  estimate(info, reach, index_terms,
           (info.colUsed & ((std::uint64_t{1} << argument_count) - 1) & ~given) != 0);
  info.idxNum = static_cast<int>(++last_number % std::numeric_limits<int>::max());
  for (const Offer& offer : offers) {
    if (offer.term.use == Use::kArgument)
      table.last_plans_giving[{info.colUsed, offer.term.column}] = info.idxNum;
  }
  info.idxStr = sqlite3_mprintf("%s", text.c_str());
  info.needToFreeIdxStr = 1;
  if (info.idxStr == nullptr) throw std::bad_alloc();
  return true;
}

Plan decode_plan(const Table& table, int number, const char* text) {
  const std::vector<std::string_view> words = split_words(text);
  const std::size_t hidden = table.arguments().size();
  const std::uint64_t used = parse_integer<std::uint64_t>(words.at(0)).value();
  // The top bit of colUsed stands for all columns from 63 on.
  Plan plan{{used >> hidden, 63 - hidden}, {}};
  for (std::size_t at = 1; at + 2 < words.size(); at += 3) {
    const std::string_view flags = words[at + 2];
    plan.terms.push_back({parse_integer<int>(words[at]).value(),
                          parse_integer<unsigned char>(words[at + 1]).value(),
                          static_cast<Use>(flags[0] - '0'), static_cast<Narrows>(flags[1] - '0'),
                          flags[2] == '1', flags[3] == '1', flags[4] == '1'});
  }
  for (std::size_t argument = 0; argument < hidden; ++argument) {
    const auto gives_it = [&](const Term& term) {
      return term.use == Use::kArgument && term.column == static_cast<int>(argument);
    };
    if ((used >> argument & 1U) == 0 || std::any_of(plan.terms.begin(), plan.terms.end(), gives_it)) continue;
    if (is_withheld(table, number, used, argument)) {
      fail(
          "table {}: this version of SQLite does not pass on the arguments of a call on the right of a RIGHT "
          "JOIN; "
          "put the call in a MATERIALIZED common table expression",
          quote_name(table.name().name));
    }
    plan.lacking_arguments.push_back(argument);
  }
  return plan;
}

}  // namespace xlsx
