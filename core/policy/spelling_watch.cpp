#include "core/policy/spelling_watch.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>

namespace xlsx {
namespace {

Problem spelling_doubt(const Value& text, std::string message, std::string alternative) {
  Problem problem{Code::kAmbiguous, Action::kKept, std::move(message), Place(), text, true};
  problem.advice = {"decimal_mark='.'", "confirms this", std::move(alternative)};
  return problem;
}

std::string_view narrow_currency(std::string_view sign) {
  if (sign == "￥") return "¥";
  if (sign == "￡") return "£";
  return sign == "￦" ? "₩" : sign;
}

}  // namespace

bool SpellingWatch::is_needed(const Type& type, const Rules& rules) {
  return type.is_number() && !rules.has_marks() &&
         !rules.is_set(type.family() == Family::kInteger ? Setting::kIntegerFormat : Setting::kDecimalFormat);
}

void SpellingWatch::note_marks(const Value& text, const TypedNumber& number) {
  if (!has_second_reading(text.text(), number)) {
    // An exponent alone shows nothing.
    is_mark_shown_ = text.text().find_first_of(".,") != std::string_view::npos;
  } else if (!doubt_) {
    doubt_ = spelling_doubt(
        text,
        fmt::format(
            "{} is read as {}, though no text read from the column shows which mark is the decimal one",
            describe(text), number.value.to_text()),
        "`decimal_mark=','` reads it the other way");
    doubt_->place = locate_();
  }
}

std::optional<Problem> SpellingWatch::note(const Value& text, const TypedNumber& number) {
  if (number.has_marks && !is_mark_shown_ && !has_warned_of_marks_) note_marks(text, number);
  if (number.sign_of_unit.empty() || number.sign_of_unit == "%" || has_warned_of_currency_)
    return std::nullopt;
  const std::string_view currency = narrow_currency(number.sign_of_unit);
  if (first_currency_.empty()) first_currency_ = currency;
  if (currency == first_currency_) return std::nullopt;
  has_warned_of_currency_ = true;
  return spelling_doubt(text,
                        fmt::format("{} is read as a number, though the column also has amounts in {}",
                                    describe(text), first_currency_),
                        "a `TEXT` column keeps the currencies");
}

std::optional<Problem> SpellingWatch::end_sheet() {
  std::optional<Problem> doubt = std::exchange(doubt_, std::nullopt);
  if (std::exchange(is_mark_shown_, false)) return std::nullopt;
  has_warned_of_marks_ = has_warned_of_marks_ || doubt.has_value();
  return doubt;
}

}  // namespace xlsx
