#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/calc/book.h"
#include "core/calc/reader_index.h"

namespace xlsx::calc {

/// Writes values into a book. It knows which formulas a changed cell reaches, and can undo what followed from
/// inputs.
class Changes {
 public:
  explicit Changes(Book& book)
      : book_(book),
        texts_(book.resources(), "the results of formulas"),
        memory_(book.resources(), "the results of formulas") {}

  /// Makes pending every formula that may read these cells, directly or not.
  void reach(std::span<const Range> changed);
  /// Whether a cell of this range was edited, or has another value than the file has.
  [[nodiscard]] bool was_changed(const Range& range) const;
  [[nodiscard]] bool has_inputs() const { return !affected_.empty(); }
  /// As reach(), for cells that an edit has changed. The formulas in them become pending too.
  void note_edited(std::span<const Range> edited);

  /// Gives a cell a value and a formula, which may be 0.
  void write(std::uint32_t sheet, std::uint32_t column, Slot& slot, const Scalar& value, FormulaId formula,
             bool is_affected);
  void resize(FormulaId array, const Area& area);
  /// Must be called before an affected formula gets its result, or is declined.
  void note_finished(FormulaId id) { finished_.push_back(id); }
  void make_pending(FormulaId id);

  /// Puts back all affected cells. Their formulas stay affected, and are pending again.
  void rewind();
  /// Also gives those formulas the states that they had.
  void release();

 private:
  struct OldSlot {
    std::uint32_t sheet;
    std::uint32_t column;
    Slot slot;
  };

  void affect(const Range& readers);

  Book& book_;
  std::optional<ReaderIndex> index_;
  std::vector<Range> unfollowed_;
  std::vector<Range> edited_;
  std::vector<std::pair<FormulaId, State>> affected_;
  std::vector<FormulaId> finished_;
  std::vector<OldSlot> old_slots_;
  std::vector<std::pair<FormulaId, Area>> old_areas_;
  Scratch texts_;
  Reservation memory_;
};

}  // namespace xlsx::calc
