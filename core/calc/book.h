#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/calc/program.h"
#include "core/calc/sheet_cells.h"
#include "core/model/workbook.h"

namespace xlsx::calc {

enum class State : std::uint8_t {
  /// Its saved result is trusted.
  kSaved,
  kCalculated,
  // The states from here on have no result.
  kPending,
  /// It waits for formulas that it reads.
  kWaiting,
  kDeclined,
};

/// Why a formula has no result.
struct Cause {
  /// The formula that can't be calculated. 0 stands for the one that is being calculated.
  FormulaId formula = 0;
  std::uint32_t reason = 0;
};

/// A cell with a formula, or the first cell of an array formula.
struct FormulaCell {
  Program* program;
  std::uint32_t sheet;
  Address address;
  Cause cause{};
  State state = State::kPending;
  bool has_saved_result : 1 = false;
  bool is_array : 1 = false;
  /// An array formula that fills as many cells as it has values.
  bool is_dynamic : 1 = false;
  /// An input or an edit may reach it.
  bool is_affected : 1 = false;
  /// Its `cause` was found, and it is being checked for whether it may keep its saved result.
  bool is_uncalculable : 1 = false;

  [[nodiscard]] bool has_result() const { return state < State::kPending; }
};

struct Table {
  std::uint32_t sheet;
  ExcelTable definition;
};

/// A workbook's cells and formulas in memory. A sheet is read when it is first asked for.
class Book {
 public:
  /// `workbook` must outlive it. Without one, there are no sheets and no names.
  Book(Workbook* workbook, Resources& resources, bool trusts_saved_results);

  [[nodiscard]] Workbook* workbook() const { return workbook_; }
  [[nodiscard]] Resources& resources() const { return resources_; }
  [[nodiscard]] Reservation& memory() { return memory_; }
  /// For what lasts as long as the book.
  [[nodiscard]] Scratch& constants() { return constants_; }
  [[nodiscard]] std::uint32_t sheet_count() const { return static_cast<std::uint32_t>(sheets_.size()); }

  SheetCells& sheet(std::uint32_t index) { return sheets_[index] ? *sheets_[index] : load(index); }

  /// Such a sheet is read only if a formula reads it.
  void note_lacks_formulas(std::uint32_t sheet) { lacking_formulas_.insert(sheet); }
  [[nodiscard]] bool may_have_formulas(std::uint32_t sheet) const {
    return !lacking_formulas_.contains(sheet);
  }
  /// Whatever reads these cells is declined for that reason.
  void make_unknown(const Range& cells, const std::string& reason);
  FormulaCell& formula(FormulaId id) { return formulas_[id - 1]; }
  [[nodiscard]] FormulaId last_formula() const { return static_cast<FormulaId>(formulas_.size()); }
  /// The cells that a formula fills.
  [[nodiscard]] Range range_of(FormulaId id) const;
  /// The areas of the array formulas.
  [[nodiscard]] std::map<FormulaId, Area>& arrays() { return arrays_; }

  /// The name as the formulas of `sheet` see it, or null.
  Program* find_name(std::string_view name, std::uint32_t sheet);
  const Table* find_table(std::string_view name);
  const Table* table_at(std::uint32_t sheet, Address cell);
  const std::vector<Table>& tables_of(std::uint32_t sheet);

  /// A number for the text of a reason, as in Declined.
  std::uint32_t add_reason(const std::string& reason);
  [[nodiscard]] const std::string& reason(std::uint32_t number) const { return *reasons_[number]; }

  /// How many programs are being compiled, one for the other.
  int compiling_depth = 0;

 private:
  class Loader;

  SheetCells& load(std::uint32_t index);
  Program& add_program(std::uint32_t sheet, Address origin, std::string_view text);

  Workbook* workbook_;
  Resources& resources_;
  bool trusts_saved_results_;
  Reservation memory_;
  Scratch constants_;
  std::vector<std::unique_ptr<SheetCells>> sheets_;
  std::set<std::uint32_t> lacking_formulas_;
  std::deque<FormulaCell> formulas_;
  std::deque<Program> programs_;
  std::map<FormulaId, Area> arrays_;
  /// By their folded spelling and their scope.
  std::map<std::pair<std::string, std::uint32_t>, const DefinedName*> names_;
  std::map<std::pair<const DefinedName*, std::uint32_t>, Program*> name_programs_;
  std::unordered_map<std::uint32_t, std::vector<Table>> tables_;
  std::optional<std::unordered_map<std::string, const Table*>> tables_by_name_;
  std::unordered_map<std::string, std::uint32_t> reason_numbers_;
  std::vector<const std::string*> reasons_;
};

}  // namespace xlsx::calc
