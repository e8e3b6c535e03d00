#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/definition/column.h"
#include "core/infer/noted_numbers.h"
#include "core/infer/text_moments.h"
#include "core/infer/text_numbers.h"
#include "core/infer/whole_numbers.h"
#include "core/model/row.h"
#include "core/model/styles.h"
#include "core/words/vocabulary.h"

namespace xlsx {

/// The text that Excel shows for a number whose format pads it; nothing if that is just its digits.
std::optional<std::string> padded_text(const Cell& cell, const Styles& styles);

/// The settings that inference works under, ready for use. Columns with the same rules share one.
struct InferenceRules {
  explicit InferenceRules(Rules in_force);

  Rules rules;
  TextCleaner cleaner;
  TextForms forms;
  bool may_read_numbers;
  bool may_read_dates;
  bool may_read_booleans;
  bool has_marks;
  bool has_date_patterns;
  /// Whether a pattern may make a number or a date of text that starts with a word.
  bool has_patterns;
  int century_start;
  PlainMarks plain_marks;
  /// Whether dates may be counted without trying a pattern first.
  bool may_read_plain_dates;
};

/// Counts what one column holds, in constant memory, and then chooses its type.
class ColumnTally {
 public:
  explicit ColumnTally(std::shared_ptr<InferenceRules> rules);

  /// `place` says where the cell is. It is called only for the few that a warning may name.
  template <typename MakePlace>
  [[gnu::always_inline]] void add(const Cell& cell, const Styles& styles, MakePlace place) {
    const Value& value = cell.value;
    if (value.flags == 0 && plain_kinds_.has(value.kind)) {
      counts_.add(value.kind);
      note_value(value);
      if (!whole_example_.place && value.kind == Kind::kInteger) [[unlikely]]
        whole_example_ = {place(), value};
      return;
    }
    if (value.flags == 0 && value.kind == Kind::kText && add_plainly(value.text())) return;
    if (Example* example = add_slowly(cell, styles); example != nullptr && !example->place)
      *example = {place(), value};
  }

  /// What the advice depends on, besides the column.
  struct Surroundings {
    bool infers_others;
    DateSystem date_system;
  };
  /// Gives `column` its type and the settings that it needs, and reports any doubt.
  void decide(Column& column, const Surroundings& table, Reporter& reporter) const;

 private:
  struct Example {
    std::optional<Place> place;
    OwnedValue value;
  };
  /// Another way to read the column.
  struct Reading {
    Column column;
    /// How many cells it converts.
    std::uint64_t count;
    std::string effect;
  };
  struct Doubt {
    const Example* example;
    /// Empty if the cells' own entries in the log say enough.
    Message message;
    std::optional<Reading> reading{};
  };

  void note_value(const Value& value) {
    if (value.kind == Kind::kInteger) {
      has_long_integer_ |= !fits_a_double(value.integer) && !value.has(Value::kFromDouble);
      wholes_.add(value.integer);
    } else if (!has_late_day_ && kCalendarKinds.has(value.kind)) {
      note_day(value.integer);
    }
  }
  void note_day(std::int64_t moment);

  /// Counts most text as add_slowly() would. If it returns false, it has done nothing.
  bool add_plainly(std::string_view text) {
    return is_letter(text[0]) ? add_word(text) : is_text_uncleaned_ && add_figure(text);
  }
  bool add_word(std::string_view text);
  bool add_figure(std::string_view text);
  static bool may_start_with_month_or_currency(std::string_view text);
  static bool is_mark(std::string_view text) { return text.size() < 10 && is_missing_mark(text); }

  Example* add_slowly(const Cell& cell, const Styles& styles);
  Example* add_text(std::string_view text);
  [[nodiscard]] std::uint64_t count(Kind kind) const { return counts_.of(kind); }
  [[nodiscard]] std::uint64_t with_text(Kind kind) const { return count(kind) + moments_.count(kind); }
  [[nodiscard]] std::uint64_t number_count() const {
    return count(Kind::kInteger) + count(Kind::kReal) + numbers_.count();
  }
  [[nodiscard]] std::uint64_t date_count() const {
    return with_text(Kind::kDate) + with_text(Kind::kTimestamp);
  }
  /// How many cells vote.
  [[nodiscard]] std::uint64_t total() const;
  /// Whether a `+` stands where no minus and no fraction shows it to be a sign.
  [[nodiscard]] bool has_doubtful_plus() const;
  /// Whether the column has a code, such as 007, or numbers that look like codes when taken together.
  [[nodiscard]] bool holds_codes() const;

  /// The type of more than half of the cells, and how many those are.
  [[nodiscard]] std::pair<TypeId, std::uint64_t> majority() const;
  void write_settings(Column& column, std::uint64_t votes) const;

  // In column_doubts.cpp. `bare` is the column before it has a type.
  /// Why a column of numbers or dates has to stay TEXT.
  [[nodiscard]] std::optional<Doubt> doubt_spelling(const Column& bare) const;
  [[nodiscard]] std::optional<Doubt> doubt_numbers(const Column& bare) const;
  /// Whether whole numbers may be dates.
  [[nodiscard]] std::optional<Doubt> doubt_wholes(const Column& bare, TypeId type, DateSystem system) const;
  /// Whether the cells that a column of numbers keeps as text have something in common.
  [[nodiscard]] std::optional<Doubt> doubt_misfits(const Column& bare) const;
  [[nodiscard]] std::optional<Reading> as_numbers(Column bare) const;
  [[nodiscard]] Reading as_dates(Column bare) const;
  void report(const Column& column, std::optional<Doubt> doubt, std::uint64_t votes,
              const Surroundings& table, Reporter& reporter) const;

  std::shared_ptr<InferenceRules> rules_;
  KindSet plain_kinds_;
  bool is_text_uncleaned_;
  bool takes_words_at_a_glance_;
  KindCounts counts_;
  bool has_long_integer_ = false;

  bool has_code_ = false;
  bool has_dotted_groups_ = false;
  /// Whether some date cell has a day after the 12th, and whether one has a day that could be swapped with
  /// its month.
  bool has_late_day_ = false;
  bool has_swappable_day_ = false;
  bool is_cleaned_by_settings_ = false;
  /// The marks for a missing value, each once.
  std::vector<std::string> marks_;
  std::uint64_t ranges_ = 0;
  /// How many of `wholes_` were text.
  std::uint64_t wholes_in_text_ = 0;
  WholeNumbers wholes_;
  NotedNumbers noted_;
  TextNumbers numbers_;
  TextMoments moments_;
  Example number_example_, moment_example_, noted_example_, whole_example_, range_example_;
};

}  // namespace xlsx
