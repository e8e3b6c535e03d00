#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/formula/lexer.h"
#include "core/write/edit/workbook_edit.h"

namespace xlsx {

/// Which sheets, defined names and other things of a workbook read which. A sheet counts as a whole.
class Dependencies {
 public:
  /// A sheet's is its index.
  using Id = std::size_t;
  struct Cells {
    Id sheet;
    Area area;
  };

  /// It starts with the workbook's Excel tables and what its defined names read.
  explicit Dependencies(WorkbookEdit& book);

  /// What every change reaches.
  [[nodiscard]] Id any_change() const { return any_change_; }
  Id add_reader();
  void add(Id reader, Id source);
  /// `scope` is the sheet whose local names the formula sees.
  void add_formula(Id reader, std::string_view formula, std::optional<Id> scope);

  /// The cells of an Excel table, or of a defined name that is one plain range.
  [[nodiscard]] std::optional<Cells> cells_named(std::string_view name, std::optional<Id> scope) const;

  /// For each id, whether it reads any_change(), directly or not.
  [[nodiscard]] std::vector<bool> find_stale() const;

 private:
  struct Name {
    Id id;
    std::optional<Cells> cells;
    bool is_function = false;
  };

  void add_tables();
  void add_names();
  void add_span(Id reader, Id first, Id last);
  void add_operand(Id reader, const syntax::Token& operand, std::optional<Id> scope);
  [[nodiscard]] const Name* find_name(std::string_view name, std::optional<Id> scope) const;

  WorkbookEdit& book_;
  /// The sheets, then the inner nodes of a binary tree over them, so that a span of any length takes few
  /// entries.
  std::vector<std::unordered_set<Id>> readers_;
  Id any_change_;
  /// By their folded spelling and then their scope.
  std::unordered_map<std::string, std::map<std::optional<Id>, Name>> names_;
  Reservation memory_;
};

}  // namespace xlsx
