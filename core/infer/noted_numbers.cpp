#include "core/infer/noted_numbers.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/iso.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/words/vocabulary.h"

namespace xlsx {

namespace {

constexpr auto kBounds = std::to_array<std::string_view>({"<", ">", "<=", ">=", "≤", "≥", "~", "≈"});
/// Japanese and Korean tables write these for a minus.
constexpr auto kTriangles = std::to_array<std::string_view>({"△", "▲"});
constexpr auto kFlagSigns = std::to_array<std::string_view>(
    {"*", "**", "***", "†", "‡", "※", "¹", "²", "³", "⁴", "¹⁾", "²⁾", "³⁾", "p)", "r)", "e)"});
constexpr auto kLocalUnits =
    std::to_array<std::string_view>({"руб", "руб.", "р.", "шт", "шт.", "кг", "км", "чел.", "Stk.", "Euro",
                                     "euros", "uds.", "個", "元", "건"});

template <std::size_t kCount>
bool is_one_of(const std::array<std::string_view, kCount>& list, std::string_view text) {
  return std::ranges::find(list, text) != list.end();
}

/// Text cut around its first number.
struct Noted {
  explicit Noted(std::string_view text) {
    std::size_t start = std::min(text.find_first_of("0123456789"), text.size());
    std::size_t end = start;
    for (std::size_t at = start; at < text.size();) {
      const bool is_part = is_digit(text[at]) || text[at] == '.' || text[at] == ',' || text[at] == '\'';
      const std::size_t length = is_part ? 1 : space_length(text.substr(at));
      if (length == 0) break;
      if (is_digit(text[at])) end = at + 1;
      at += length;
    }
    if (start > 0 && (text[start - 1] == '-' || text[start - 1] == '+')) --start;
    before = text.substr(0, start);
    figure = text.substr(start, end - start);
    after = text.substr(end);
    note = trim(after.empty() ? before : after);
  }

  [[nodiscard]] bool is_spaced() const { return note.size() < before.size() + after.size(); }

  [[nodiscard]] bool has_unit() const {
    if (is_ledger_side(note))
      return after.empty() ? is_spaced() : trim(before) == leading_currency_sign(before);
    if (!before.empty()) return after.empty() && is_spaced() && note.size() == 3 && is_unit(note);
    // Most single letters beside digits make a code, such as 12A or 7b.
    if (note.size() == 1 && !is_spaced()) return note.find_first_of("ghlmt") == 0;
    return is_unit(note) || is_one_of(kLocalUnits, note);
  }

  [[nodiscard]] bool has_flag() const {
    constexpr std::size_t kLongestFlag = 10;
    if ((!before.empty() && !after.empty()) || note.empty() || note.size() > kLongestFlag) return false;
    if (is_one_of(kFlagSigns, note)) return true;
    const bool has_marks = figure.find_first_of(".,") != std::string_view::npos;
    if (after.empty()) {
      return is_one_of(kBounds, note) || is_one_of(kTriangles, note) ||
             ((is_spaced() || has_marks) && note.size() == 1 && note.find_first_of("epr") == 0);
    }
    if (note.starts_with('[')) return note.ends_with(']');
    if (note.starts_with('(')) return note.ends_with(')') && note.size() <= 4;
    if (is_spaced() && has_marks && note.size() == 1) return is_letter(note[0]);
    return (is_spaced() || has_marks) && note.size() <= 3 &&
           note.find_first_not_of("bcdefprsuv") == std::string_view::npos;
  }

  [[nodiscard]] std::string pattern() const {
    const std::string digits = "#,##0.###";
    if (!after.empty()) return digits + quote_text(after);
    const std::string lead = quote_text(before);
    return is_one_of(kTriangles, note) ? digits + ";" + lead + digits
                                       : lead + digits + ";" + lead + "-" + digits;
  }

  std::string_view before, figure, after, note;
};

}  // namespace

bool NotedNumbers::add(std::string_view text, TextForms& forms, bool has_marks) {
  const Noted noted(text);
  if (noted.figure.empty() || noted.note.empty()) return false;
  const bool has_unit = noted.has_unit();
  if (!has_unit && !noted.has_flag()) return false;
  if (!figures_.add(noted.figure, forms, has_marks)) {
    if (!has_unit) return false;
    is_readable_ = false;
  }
  ++count_;
  if (has_unit && unit_.empty()) unit_ = noted.note;
  if ((has_unit && noted.note != unit_) || is_ledger_side(noted.note) || is_one_of(kBounds, noted.note) ||
      noted.figure.starts_with('+'))
    is_readable_ = false;
  if (is_readable_) add_pattern(noted.pattern());
  return true;
}

void NotedNumbers::add_pattern(std::string pattern) {
  constexpr std::size_t kMostPatterns = 12;
  if (std::ranges::find(patterns_, pattern) == patterns_.end()) patterns_.push_back(std::move(pattern));
  is_readable_ = patterns_.size() <= kMostPatterns;
}

bool is_number_range(std::string_view text) {
  const int from = consume_digits(text, 1, 3);
  text = trim(text);
  if (from < 0 || !(consume(text, "-") || consume(text, "–") || consume(text, "~") || consume(text, "～") ||
                    consume(text, "〜")))
    return false;
  text = trim(text);
  return consume_digits(text, 1, 3) > from && text.empty();
}

}  // namespace xlsx
