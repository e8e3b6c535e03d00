#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/policy/problem.h"
#include "core/settings/rules.h"
#include "core/value/number_text.h"
#include "core/value/type.h"

namespace xlsx {

/// Watches the texts that a column reads as numbers though nobody has said how they are spelled. It gives
/// each of its two warnings once.
class SpellingWatch {
 public:
  /// Says where the text that is being noted stands.
  using Locate = std::function<Place()>;

  /// Whether a column of this type has to guess under these rules.
  static bool is_needed(const Type& type, const Rules& rules);

  explicit SpellingWatch(Locate locate) : locate_(std::move(locate)) {}

  /// `text` was read as `number`. Returns a warning, without its place, if it has a second currency.
  std::optional<Problem> note(const Value& text, const TypedNumber& number);
  /// Whether note() would do nothing for a number that has no currency, whatever its marks.
  [[nodiscard]] bool is_done_with_marks() const { return is_mark_shown_ || has_warned_of_marks_; }
  /// Returns a warning if no text of the sheet showed which mark is the decimal one. Each sheet must show it
  /// for itself, because it may have another author.
  std::optional<Problem> end_sheet();

 private:
  void note_marks(const Value& text, const TypedNumber& number);

  Locate locate_;
  /// About the sheet's first text with two readings.
  std::optional<Problem> doubt_;
  bool is_mark_shown_ = false;
  bool has_warned_of_marks_ = false;
  std::string first_currency_;
  bool has_warned_of_currency_ = false;
};

}  // namespace xlsx
