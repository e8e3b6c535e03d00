#include "core/layout/rows/notes.h"

#include <utility>

#include "core/base/error.h"
#include "core/layout/rows/thresholds.h"

namespace xlsx {
namespace {

using AdviceIs = Advice::Is;

constexpr const char* kIsData = "`footer=0` says that it is data";

std::string option_text(std::string_view key, const std::string& value) {
  return value.empty() ? "" : fmt::format("{}={}", key, value);
}

Advice skipping(const std::optional<std::string>& label) {
  if (!label) return {"", "", "to leave it out, use `range`, `stop_at` or a WHERE on `_row`"};
  return {"skip_rows=", "leaves it out", kIsData, AdviceIs::kListed, *label};
}

}  // namespace

Problem warning_about(const Row& row, Place sheet, Code code, Action action, Message message) {
  const Cell* cell = first_filled(row);
  if (cell == nullptr) cell = row.cells.data();
  sheet.row = row.number;
  sheet.column = cell->column;
  return {code, action, std::move(message), std::move(sheet), cell->value, true};
}

void Note::give_to(Reporter& reporter) && {
  if (auto* problem = std::get_if<Problem>(&content)) reporter.report(std::move(*problem));
  if (const auto* vote = std::get_if<Vote>(&content)) reporter.vote(vote->subject, vote->fix);
  if (const auto* labels = std::get_if<BarredLabels>(&content)) reporter.bar(*labels);
}

std::size_t Note::bytes() const {
  std::size_t bytes = 2 * sizeof *this;
  if (const auto* problem = std::get_if<Problem>(&content))
    bytes += 2 * problem->message.text().size() + problem->value.get().size + problem->place.to_text().size();
  if (const auto* labels = std::get_if<BarredLabels>(&content)) bytes += labels->size() * sizeof(std::size_t);
  return bytes;
}

void Notes::tell(Note note) {
  if (listener_) listener_(note);
  std::move(note).give_to(reporter_);
}

Problem Notes::at(Address cell, Message message, const Value& value) const {
  Problem problem{Code::kAmbiguous, Action::kKept, std::move(message), sheet_, value, true};
  problem.place.row = cell.row;
  problem.place.column = cell.column;
  return problem;
}

void Notes::report_run() {
  Run run = *std::exchange(run_, std::nullopt);
  if (run.last_row > run.first.place.row)
    run.first.message += fmt::format(", and so are the rows down to row {}", run.last_row);
  tell({std::move(run.first)});
}

void Notes::report(Problem problem) {
  end_run();
  tell({std::move(problem)});
}

void Notes::doubt(Problem problem, Advice advice) {
  problem.advice = std::move(advice);
  report(std::move(problem));
}

void Notes::doubt(const Row& row, Message message, Advice advice) {
  doubt(warning_about(row, sheet_, Code::kAmbiguous, Action::kKept, std::move(message)), std::move(advice));
}

void Notes::left_out(const Row& row, Message message, Advice advice, bool is_asked_for) {
  if (run_ && run_->first.message.text() == message.text()) {
    run_->last_row = row.number;
    return;
  }
  end_run();
  Problem problem = warning_about(row, sheet_, Code::kLayout, Action::kSkipped, std::move(message));
  problem.is_warning = !is_asked_for;
  if (!is_asked_for) problem.advice = std::move(advice);
  run_ = {std::move(problem), row.number};
}

void Notes::vote_for_header(const std::string& value) { vote("header", option_text("header", value)); }

void Notes::left_out_of_header(const Row& row, const std::string& what) {
  left_out(row, "left out as " + what, {"header=find", "confirms this", "", AdviceIs::kVoted, "header"},
           options_.header.is == HeaderChoice::Is::kFind);
}

void Notes::doubt_header(std::uint32_t row, std::string_view why, const std::string& other_value) {
  doubt(at({row, 0}, fmt::format("this row is taken as the header, though {}", why)),
        {is_one_of_many_ ? "" : option_text("header", other_value), "reads it the other way",
         fmt::format("{} confirms this",
                     is_one_of_many_ ? "a row number for `header`" : fmt::format("`header={}`", row))});
}

void Notes::doubt_choice_of_header(std::uint32_t row, std::uint32_t header, std::uint32_t rival) {
  has_advised_other_header_ = true;
  if (header == 0) {
    doubt(at({row, 0}, fmt::format("the table is read with no header, though row {} may be one", rival)),
          {is_one_of_many_ ? "" : fmt::format("header={}", rival), "reads it the other way",
           "`header=false` confirms this"});
  } else if (rival == 0) {
    doubt_header(row, "the table may have none", "false");
  } else {
    doubt_header(row, fmt::format("row {} is nearly as likely", rival), std::to_string(rival));
  }
}

void Notes::doubt_raised_mark(Address cell, const Value& label) {
  doubt(at(cell,
           "the raised number at the end of this name is taken for a footnote's mark, and is no part of the "
           "name",
           label),
        {"names=marked", "keeps it", "`names=original` confirms this"});
}

void Notes::vote_for_footer(std::uint64_t count) {
  vote(kFooterVote, count <= kLongestFooter ? fmt::format("footer={}", count) : "");
}

void Notes::vote_for_longer_footer(std::uint64_t count) {
  vote(kLongerFooterVote, has_advised_other_end_ ? "" : fmt::format("footer={}", count));
}

void Notes::left_out_of_end(const Row& row, Message what) {
  left_out(row, std::move(what),
           {"footer=find", "confirms this", "`footer=0` keeps it", AdviceIs::kVoted, kFooterVote},
           options_.finds_footer);
}

void Notes::doubt_end(const Row& row, std::string_view what, const std::optional<std::string>& label) {
  // A count that suits this sheet would take records from another.
  doubt(row, fmt::format("this row stays, though it {}", what),
        is_one_of_many_ ? skipping(label)
                        : Advice{"", "leaves it out", kIsData, AdviceIs::kVoted, kLongerFooterVote});
}

void Notes::doubt_within(const Row& row, std::string_view what, const std::optional<std::string>& label) {
  doubt(row, fmt::format("this row stays, though it {}", what), skipping(label));
}

void Notes::left_out_as_subtotal(const Row& row) {
  left_out(row, "left out as a subtotal", {"subtotals=skip", "confirms this", "`subtotals=keep` keeps it"},
           options_.subtotals != Subtotals::kAuto);
}

void Notes::doubt_sum(const Row& row, std::string_view what, const std::optional<std::string>& label,
                      bool is_sure) {
  const bool suits_all = is_sure && !label && options_.subtotals == Subtotals::kAuto;
  doubt(row, fmt::format("this row stays, though it {}", what),
        suits_all ? Advice{"subtotals=all", "leaves it out", kIsData} : skipping(label));
}

void Notes::doubt_section(const Row& row) {
  doubt(row, "this row stays, though it looks like the label of a section",
        {"sections=on", "makes such labels a column", "`sections=off` says that they are data"});
}

void Notes::left_out_of_section(Address cell, std::string_view label) {
  Problem problem = at(cell, "left out as one of more adjoining labels than the name of a section can hold",
                       Value::of_text(label));
  problem.code = Code::kLayout;
  problem.action = Action::kSkipped;
  doubt(std::move(problem), {"", "", "`sections=off` reads such rows as data"});
}

void Notes::empty_section(Address cell, std::string_view label) {
  Problem problem = at(cell, "left out as the label of a section with no rows", Value::of_text(label));
  problem.code = Code::kLayout;
  problem.action = Action::kSkipped;
  problem.is_warning = false;
  report(std::move(problem));
}

void Notes::doubt_other_table(const Row& row, const std::optional<std::string>& label) {
  const bool is_first = !std::exchange(has_advised_other_end_, true);
  const bool can_stop = is_first && label && !options_.stop_at && !is_one_of_many_;
  doubt(row, "this row stays, though another table may start here",
        {can_stop ? "stop_at=" + quote_text(*label) : "", "ends the table above it", kIsData});
}

void Notes::doubt_first_record(const Row& row) {
  const bool can_start = !options_.start_row && !is_one_of_many_;
  doubt(row, "this row stays, though it has only words where the rows below have values",
        {can_start ? fmt::format("start_row={}", row.number + 1) : "", "leaves it out", kIsData});
}

void Notes::doubt_side_by_side(Address start) {
  vote(kLongerFooterVote, "");
  Advice advice{"region=1", "reads only the first table (see `xlsx_regions`)", ""};
  advice.drops_columns = true;
  // That header may lie outside the region.
  if (has_advised_other_header_) advice = {"", "", "`region` reads one table (see `xlsx_regions`)"};
  doubt(at(start, "the columns from here on stay, though they look like a table of their own"), advice);
}

void Notes::bar_from_skipping(const std::vector<std::size_t>& label_hashes) { tell({label_hashes}); }

void Notes::vote_for_range(const std::string& value) { vote("range", option_text("range", value)); }

void Notes::outside_table(const Row& row, const ExcelTable& table, std::string_view what) {
  left_out(row, fmt::format("{} outside the Excel table {} ({})", what, table.name, to_text(table.area)),
           {"", "confirms this", "a wider `range` reads more", AdviceIs::kVoted, "range"}, false);
}

void Notes::doubt_below_table(const Row& row, const ExcelTable& table) {
  // The table's name no longer gives the same rows.
  vote_for_range("");
  doubt(row,
        fmt::format("this row and any like it below stay, though they lie outside the Excel table {} ({})",
                    table.name, to_text(table.area)),
        {is_one_of_many_ ? "" : "range=" + quote_text(table.name), "leaves them out",
         "a wider `range` says that they are data"});
}

bool Notes::beside_table(const Row& row, const ExcelTable& table) {
  bool has_any = false;
  for (const Row& side :
       {row.clipped(1, table.area.left - 1), row.clipped(table.area.right + 1, kLastColumn)}) {
    if (first_filled(side) == nullptr) continue;
    outside_table(side, table, "this cell and any below it are left out because they lie");
    end_run();
    has_any = true;
  }
  return has_any;
}

void Notes::covered_by_merge(Address cell, const Value& value) {
  Problem problem = at(
      cell, advised("this value lies hidden under a merge", ", so `merged=fill` gives the one that is shown"),
      value);
  problem.code = Code::kLayout;
  problem.action = Action::kChanged;
  problem.is_warning = false;
  report(std::move(problem));
}

}  // namespace xlsx
