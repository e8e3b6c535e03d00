#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ext/table/table.h"

namespace xlsx {

/// A constraint whose value xFilter is given.
struct Term {
  /// Among the table's arguments if `is_argument`, else among its stream's columns; -1 is the rowid.
  int column;
  /// One of SQLITE_INDEX_CONSTRAINT_*.
  unsigned char op;
  bool is_argument;
  /// An IN, whose value is the whole list.
  bool is_list;
  /// An equality that an index of the rows can serve.
  bool is_key;
  /// Whether long digits in this key are equal only if they are spelled alike.
  bool is_text_key;
  Narrows narrows;
};

/// What xBestIndex chose.
struct Plan {
  UsedColumns used;
  std::vector<Term> terms;
};

/// Fills in `info`, with a number that no other plan has. False if an argument is not yet at hand.
bool choose_plan(const Table& table, sqlite3_index_info& info);
/// One that lacks an argument which the statement uses is an Error.
Plan decode_plan(const Table& table, const char* text);

/// The values of the terms that narrow a read.
class Narrowing {
 public:
  Narrowing() = default;
  Narrowing(const Plan& plan, std::span<sqlite3_value*> values);

  void apply_to(Request& request) const;
  bool operator==(const Narrowing&) const = default;

 private:
  /// A test of a file's or a sheet's name. It holds if it does for any of the texts.
  struct NameTest {
    unsigned char op;
    std::vector<std::string> texts;

    [[nodiscard]] bool holds_for(const std::string& name) const;
    bool operator==(const NameTest&) const = default;
  };

  std::vector<NameTest> of_files_;
  std::vector<NameTest> of_sheets_;
  std::uint32_t last_row_ = kLastRow;
};

}  // namespace xlsx
