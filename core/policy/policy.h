#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/policy/problem_log.h"
#include "core/policy/spelling_watch.h"
#include "core/policy/text_cleaner.h"
#include "core/value/converter.h"

namespace xlsx {

/// What a column asks of its values.
struct Demands {
  Type type;
  bool is_not_null = false;
  /// The column's DEFAULT as it was written, before conversion.
  std::optional<OwnedValue> default_literal{};
};

/// What was found in one row. Its problems wait here, because a later column may still reject the row.
class Findings {
 public:
  [[nodiscard]] bool is_empty() const { return problems_.empty(); }
  [[nodiscard]] std::size_t size() const { return problems_.size(); }
  void add(Problem problem) { problems_.push_back(std::move(problem)); }
  /// Says where the problems from the `first` on were met.
  void locate(std::size_t first, const Place& place);
  [[nodiscard]] bool drops_row() const;
  /// Why it does, with a line for each problem.
  [[nodiscard]] std::string reasons() const;

  /// Logs the problems and forgets them. Returns whether the row stays; throws if the statement fails.
  bool settle(Reporter& reporter);

 private:
  std::vector<Problem> problems_;
};

/// The one place that decides what becomes of a value, for tables, xlsx_cast and xlsx_import alike.
class Policy {
 public:
  /// A DEFAULT that does not fit the type is an Error.
  Policy(Demands demands, const Rules& rules, const Provenance& provenance);

  /// The value that the column gives for `input`. Its bytes are those of `input`, or last until the next
  /// call.
  Value apply(const Value& input, Findings& findings);
  /// The value of a column that lies beyond the last filled cell of its row.
  Value apply_past_row_end(Findings& findings);
  /// The value of a column that the sheet lacks, under `missing_columns=fill`.
  Value fill(Findings& findings);
  /// Treats `value` as one that did not convert.
  Value refuse(const Value& value, const Mismatch& mismatch, Findings& findings) const;
  /// Adds the finding for a key that an earlier row has.
  void refuse_duplicate(const Value& value, std::string message, Findings& findings) const;
  /// Adds a finding that fails only under `on_warning=fail`.
  void warn(Code code, Action action, const Value& value, Message message, Findings& findings) const;

  /// Gives the advice for a cell that was kept or nulled because inference guessed a policy.
  using Advisor = std::function<Advice(const Problem&)>;
  void set_advisor(Advisor advisor) { advisor_ = std::move(advisor); }

  /// From now on, warns of text that becomes a number by a guess, as SpellingWatch says.
  void watch_spellings(SpellingWatch::Locate locate) { spellings_.emplace(std::move(locate)); }
  /// Reports what only all the values of a sheet together can show.
  void end_sheet(Reporter& reporter);
  /// The same for a sheet that is left before its end. It is too late to fail by then, so it only logs.
  void leave_sheet(Reporter& reporter);

  /// Whether a cell counts as blank: empty, nothing but spaces, or one of `null_values`.
  [[nodiscard]] bool is_blank(const Value& input) { return cleaner_.clean(input).is_blank(); }
  [[nodiscard]] Profile profile() const { return profile_; }
  void set_workbook_system(DateSystem system) { converter_.set_workbook_system(system); }

  /// What apply() is sure to do to values without flags, so that a caller can do it faster.
  struct Shortcuts {
    /// The kinds that apply() returns unchanged. kBlank also covers a column past the end of its row.
    KindSet unchanged;
    bool widens_integers = false;
    /// Whether text may be offered to apply_plainly() first.
    bool reads_plain_text = false;
  };
  [[nodiscard]] Shortcuts shortcuts() const;
  /// True if it has set `out` to what apply() would give for `text`, which has no flags, without a finding.
  [[gnu::always_inline]] bool apply_plainly(std::string_view text, Value& out) {
    return converter_.convert_plainly(text, !spellings_ || spellings_->is_done_with_marks(), out);
  }

 private:
  Value apply_to_blank(Findings& findings);
  Value apply_to_error(const Value& cell, Findings& findings);
  Value convert(const Value& value, Findings& findings);
  Value cut_at_terminator(const Value& text, Findings& findings) const;
  Value complete(const Value& text, Findings& findings);
  /// `advice` on the value itself takes the place of that on `on_error`.
  Value remedy(const Value& value, Code code, Message message, Findings& findings,
               std::string_view advice = {}) const;
  Value apply_incomplete(const Value& value, Message message, Findings& findings) const;
  void add(Problem problem, bool yields_null, Findings& findings) const;

  Demands demands_;
  Profile profile_;
  Converter converter_;
  TextCleaner cleaner_;
  Remedy on_error_;
  Remedy on_overflow_;
  ErrorCells error_cells_;
  Terminators terminators_;
  Incomplete incomplete_;
  bool is_on_error_guessed_;
  bool is_on_overflow_guessed_;
  bool is_error_cells_guessed_;
  OnWarning on_warning_;
  /// The `fail_null_*` setting that makes a blank a failure, if one does.
  std::optional<Setting> fail_null_;
  OwnedValue default_;
  /// The value that `on_error=default` gives; nothing if the `default_*` setting does not fit the type.
  std::optional<OwnedValue> remedy_default_;
  std::string padded_;
  Advisor advisor_;
  std::optional<SpellingWatch> spellings_;
};

}  // namespace xlsx
