#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/definition/options.h"
#include "core/layout/rows/row_window.h"
#include "core/model/workbook.h"
#include "core/policy/problem_log.h"

namespace xlsx {

/// The subjects of the advice on rows at the end of a table: those that are left out, and those that stay.
inline constexpr const char* kFooterVote = "footer";
inline constexpr const char* kLongerFooterVote = "longer footer";

/// Where a sheet of a workbook is, for a problem.
inline Place place_of(const Workbook& workbook, const Sheet& sheet) {
  const Source& source = workbook.source();
  return {source.is_blob() ? std::nullopt : std::optional(source.path), sheet.name};
}

/// A warning that points at the first filled cell of a row.
Problem warning_about(const Row& row, Place sheet, Code code, Action action, Message message);

/// One thing that the rules of layout tell a Reporter.
struct Note {
  struct Vote {
    std::string subject;
    std::string fix;
  };
  using BarredLabels = std::vector<std::size_t>;

  void give_to(Reporter& reporter) &&;
  /// Roughly the memory that a copy takes.
  [[nodiscard]] std::size_t bytes() const;

  std::variant<Problem, Vote, BarredLabels> content;
};

/// Logs the choices and doubts of the rules of layout in one sheet, each with advice that is true of it.
class Notes {
 public:
  /// `is_one_of_many` sheets that the table reads, for all of which its advice must hold.
  Notes(Reporter& reporter, Place sheet, const Options& options, bool is_one_of_many)
      : reporter_(reporter), sheet_(std::move(sheet)), options_(options), is_one_of_many_(is_one_of_many) {}

  /// From now on, `listener` is shown each note before the reporter is given it.
  void set_listener(std::function<void(const Note&)> listener) { listener_ = std::move(listener); }
  /// Later advice depends on this.
  [[nodiscard]] bool has_advised_other_header() const { return has_advised_other_header_; }

  /// Rows that are left out one after the other with the same words get one entry, which waits for this call
  /// or for another entry. Call it at a filled row that is not left out, and after the last row.
  void end_run() {
    if (run_) report_run();
  }

  /// Every sheet says which value of `header` gives the same as was found in it; empty if none does.
  void vote_for_header(const std::string& value);
  /// `what` completes "left out as".
  void left_out_of_header(const Row& row, const std::string& what);
  void doubt_header(std::uint32_t row, std::string_view why, const std::string& other_value);
  /// `row` is taken as the header, or as a record if `header` is 0. `rival` is the second choice for
  /// `header`.
  void doubt_choice_of_header(std::uint32_t row, std::uint32_t header, std::uint32_t rival);
  void doubt_raised_mark(Address cell, const Value& label);

  /// Every sheet says how many rows its footer has, and how many with those that are doubted.
  void vote_for_footer(std::uint64_t count);
  void vote_for_longer_footer(std::uint64_t count);
  void left_out_of_end(const Row& row, Message what);
  /// `label` is the row's first text, if `skip_rows` could leave it out by that.
  void doubt_end(const Row& row, std::string_view what, const std::optional<std::string>& label);

  void doubt_within(const Row& row, std::string_view what, const std::optional<std::string>& label);
  void left_out_as_subtotal(const Row& row);
  /// For a row that may gather others. `is_sure` if `subtotals=all` leaves it out.
  void doubt_sum(const Row& row, std::string_view what, const std::optional<std::string>& label,
                 bool is_sure);
  void doubt_section(const Row& row);
  /// For a label that no row gets, because too many adjoin it.
  void left_out_of_section(Address cell, std::string_view label);
  /// For a label that another replaces before any row has got it.
  void empty_section(Address cell, std::string_view label);
  void doubt_other_table(const Row& row, const std::optional<std::string>& label);
  void doubt_first_record(const Row& row);
  void doubt_side_by_side(Address start);
  /// These labels belong to records, so no advice may skip rows by them. See AdviceBook::bar.
  void bar_from_skipping(const std::vector<std::size_t>& label_hashes);

  /// `what` goes before "outside the Excel table".
  void outside_table(const Row& row, const ExcelTable& table, std::string_view what);
  /// For the first record below an Excel table.
  void doubt_below_table(const Row& row, const ExcelTable& table);
  /// Logs the first filled cell on each side of an Excel table. False if there is none.
  bool beside_table(const Row& row, const ExcelTable& table);
  /// Every sheet says which value of `range` gives the same as its Excel table does; empty if none does.
  void vote_for_range(const std::string& value);

  void covered_by_merge(Address cell, const Value& value);

 private:
  struct Run {
    Problem first;
    std::uint32_t last_row;
  };

  void tell(Note note);
  void vote(std::string subject, std::string fix) { tell({Note::Vote{std::move(subject), std::move(fix)}}); }
  void report_run();
  void report(Problem problem);
  void doubt(Problem problem, Advice advice);
  void doubt(const Row& row, Message message, Advice advice);
  /// With `is_asked_for`, it is no warning and needs no advice.
  void left_out(const Row& row, Message message, Advice advice, bool is_asked_for);
  [[nodiscard]] Problem at(Address cell, Message message, const Value& value = {}) const;

  Reporter& reporter_;
  std::function<void(const Note&)> listener_;
  Place sheet_;
  const Options& options_;
  bool is_one_of_many_;
  std::optional<Run> run_;
  /// Whether some advice would end the table sooner, so that a count of footer rows could not be added to it.
  bool has_advised_other_end_ = false;
  bool has_advised_other_header_ = false;
};

}  // namespace xlsx
