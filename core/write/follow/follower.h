#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/lexer.h"
#include "core/write/follow/edits.h"
#include "core/write/follow/list_change.h"
#include "core/write/sheet/row_splice.h"

namespace xlsx {

/// Rewrites references for the lists that an export changes, and logs those that it can't save.
class Follower {
 public:
  /// What a formula is for, which says when a reference in it stands for a list's records.
  enum class Use : std::uint8_t {
    /// A range does.
    kCell,
    /// So does a single cell that is the whole body, as an argument of a function.
    kRule,
    /// So does such a cell by itself. If the list gets other columns, so does a range of them all.
    kName,
    /// So does the header alone, if there are no records.
    kFilter,
    /// A range or such a cell does, but no range across one row.
    kSeries,
    /// None does.
    kPlace,
  };

  /// What has a formula.
  struct Holder {
    /// For the log, as in "the name Rate".
    std::string_view what;
    Use use;
    /// The sheet of the references that name none, and of the holder itself. It may be null.
    const SheetEntry* sheet = nullptr;
    /// The cell that its relative references are written for, if any: where it was, and where it is now.
    Address before{};
    Address after{};
  };

  Follower(WorkbookEdit& book, Edits& edits) : book_(book), edits_(edits) {}

  /// A sheet has one at most.
  void add(ListChange change);
  [[nodiscard]] bool has_changes() const { return !changes_.empty(); }
  /// Null if the sheet has none.
  [[nodiscard]] const ListChange* change_of(const SheetEntry& sheet) const;

  std::string follow(std::string_view formula, const Holder& holder);
  void follow_text(Node& element, const Holder& holder);
  void follow_attribute(Node& element, std::string_view attribute, const Holder& holder);
  /// It must come after all changes are added, and before any cell is followed.
  void follow_names();
  /// For the cells of a sheet. It notes the formulas that may give another result as edited.
  RowSplice::Follow for_cells_of(const SheetEntry& sheet);

 private:
  /// A reference, with what its neighbours in the formula say of it.
  struct Written {
    syntax::Cells cells;
    std::string_view qualifier;
    bool is_argument = false;
    /// The formula has nothing but references.
    bool is_alone = false;
  };

  struct Followed {
    std::string text;
    bool is_broken = false;
  };

  Followed rewrite(std::string_view formula, const std::vector<syntax::Token>& tokens, const Holder& holder);
  Followed follow_and_log(std::string_view formula, const std::vector<syntax::Token>& tokens,
                          const Holder& holder);
  std::optional<syntax::Cells> follow_reference(const Written& written, const Holder& holder);
  void doubt_span(const Written& written, const SheetEntry& first, const SheetEntry& last,
                  const Holder& holder);
  void doubt_meaning(const ListChange& change, const Area& area, const Holder& holder);
  void doubt_indirect(const std::vector<syntax::Token>& tokens, const Holder& holder);
  [[nodiscard]] bool may_concern(std::string_view formula, const Holder& holder) const;
  [[nodiscard]] bool uses_unsettled_name(const std::vector<syntax::Token>& tokens) const;
  void warn(const Holder& holder, Action action, const std::string& message);

  WorkbookEdit& book_;
  Edits& edits_;
  /// By the index of their sheet.
  std::map<std::size_t, ListChange> changes_;
  /// The folded names that may give something else, although no cell that they read was edited.
  std::set<std::string> unsettled_names_;
  /// What is said only once: its message, and the sheet that it is about.
  std::set<std::pair<std::string, const SheetEntry*>> doubts_;
  bool is_trying_ = false;
};

}  // namespace xlsx
