#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ext/table/table.h"

namespace xlsx {

/// A constraint whose value xFilter is given.
struct Term {
  /// What the term is good for, besides narrowing.
  enum class Use : std::uint8_t {
    kNone,
    kArgument,
    kKey,    ///< an equality or an IN, which an index of the rows can serve
    kBound,  ///< an inequality on the one column that such an index can be sorted by
  };

  /// Among the table's arguments for a kArgument, else among its stream's columns; -1 is the rowid.
  int column;
  /// One of SQLITE_INDEX_CONSTRAINT_*.
  unsigned char op;
  Use use = Use::kNone;
  Narrows narrows = Narrows::kNothing;
  /// Whether the term is an IN. Its value is then the whole list, except that an argument gets one item at a
  /// time.
  bool is_list = false;
  bool is_literal = false;
  /// Whether its column has text affinity, so that long digits are equal only if they are spelled alike.
  bool is_text = false;

  [[nodiscard]] bool is_upper_bound() const {
    return op == SQLITE_INDEX_CONSTRAINT_LT || op == SQLITE_INDEX_CONSTRAINT_LE;
  }
  [[nodiscard]] bool is_lower_bound() const {
    return op == SQLITE_INDEX_CONSTRAINT_GT || op == SQLITE_INDEX_CONSTRAINT_GE;
  }
  [[nodiscard]] bool is_equality() const {
    return op == SQLITE_INDEX_CONSTRAINT_EQ || op == SQLITE_INDEX_CONSTRAINT_IS;
  }
};

/// Calls `visit` with xFilter's value of a term; for an IN, with each of its list.
void for_each_value(const Term& term, sqlite3_value* value, const std::function<void(sqlite3_value*)>& visit);

/// What xBestIndex chose.
struct Plan {
  UsedColumns used;
  std::vector<Term> terms;
  /// The arguments that the statement uses and does not give.
  std::vector<std::size_t> lacking_arguments{};
};

/// Fills in `info`, with a number that no other plan has. False if an argument is not yet at hand.
bool choose_plan(Table& table, sqlite3_index_info& info);
/// Reads back the plan that choose_plan() wrote. It is an Error if SQLite has withheld the arguments of a
/// call.
Plan decode_plan(const Table& table, int number, const char* text);

}  // namespace xlsx
