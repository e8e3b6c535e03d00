#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/base/utf8.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/regular_expressions.h"
#include "core/intl/letters.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {
namespace splitting {
namespace {

using Text = std::string_view;

bool is_on(std::optional<Whole> mode) {
  require(mode.value_or(0) == 0 || mode == 1, ErrorCode::kValue);
  return mode == 1;
}

/// Texts to look for. Where several fit, the first is taken.
class Delimiters {
 public:
  Delimiters(Context& context, const std::optional<Matrix>& given, bool ignores_case)
      : context_(context), ignores_case_(ignores_case) {
    constexpr std::size_t kMostDelimiters = 1 << 16;
    if (given && given->size() > kMostDelimiters)
      throw Declined{"splits a text by a vast range of delimiters"};
    for (std::size_t i = 0; given && i < given->size(); ++i) texts_.push_back(context.text(given->at(i)));
  }

  [[nodiscard]] bool has_empty() const { return std::ranges::any_of(texts_, &Text::empty); }
  [[nodiscard]] bool are_longer_than(std::size_t characters) const {
    return std::ranges::all_of(texts_, [&](Text text) { return count_characters(text) > characters; });
  }

  /// What lies between them. There is at least one piece. Going backwards differs only where delimiters
  /// overlap.
  [[nodiscard]] std::vector<Text> split(Text text, bool goes_backwards = false) const {
    std::vector<Text> pieces;
    for (std::size_t at = goes_backwards ? text.size() : 0; goes_backwards ? at-- > 0 : at < text.size();) {
      const std::size_t size = size_at_start(text.substr(at));
      if (size > 0) pieces.push_back(goes_backwards ? text.substr(at + size) : text.substr(0, at));
      if (size > 0) text = goes_backwards ? text.substr(0, at) : text.substr(at + size);
      if (!goes_backwards) at = size > 0 ? 0 : at + 1;
    }
    pieces.push_back(text);
    return pieces;
  }

 private:
  [[nodiscard]] std::size_t size_at_start(Text text) const {
    // Not within a character.
    if ((static_cast<unsigned char>(text[0]) & 0xC0U) == 0x80) return 0;
    for (Text wanted : texts_) {
      context_.tick();
      Text rest = text;
      while (!wanted.empty() && !rest.empty()) {
        const Utf8Character a = first_character(wanted);
        const Utf8Character b = first_character(rest);
        if (a.code != b.code && !(ignores_case_ && to_upper_letter(a.code) == to_upper_letter(b.code))) break;
        wanted.remove_prefix(a.size);
        rest.remove_prefix(b.size);
      }
      if (wanted.empty()) return text.size() - rest.size();
    }
    return 0;
  }

  Context& context_;
  bool ignores_case_;
  std::vector<Text> texts_;
};

template <bool kIsBefore>
Scalar beside(Context& context, Text text, const Matrix& given, std::optional<double> instance,
              std::optional<Whole> ignores_case, std::optional<Whole> matches_end,
              const std::optional<Any>& otherwise) {
  const Delimiters delimiters(context, given, is_on(ignores_case));
  const bool counts_end = is_on(matches_end);
  const double number = std::floor(instance.value_or(1));
  const std::size_t length = count_characters(text);
  require(number != 0 && (!instance || text.empty() || std::abs(number) <= static_cast<double>(length)),
          ErrorCode::kValue);
  require(!instance || text.empty() || !delimiters.are_longer_than(length), ErrorCode::kValue);
  const bool goes_backwards = number < 0;
  if (delimiters.has_empty()) return Scalar::of_text(kIsBefore == goes_backwards ? text : "");
  const std::vector<Text> pieces = delimiters.split(text, goes_backwards);
  if (std::abs(number) > static_cast<double>(pieces.size() - (counts_end ? 0 : 1)))
    return !otherwise              ? Scalar(ErrorCode::kNotAvailable)
           : otherwise->is_blank() ? Scalar::of_text("")
                                   : Scalar(*otherwise);
  // The pieces on either side of the delimiter. The one beyond the text's end is empty.
  const auto passed = static_cast<std::size_t>(std::abs(number));
  const std::size_t index = kIsBefore == goes_backwards ? passed : passed - 1;
  if (index == pieces.size()) return Scalar::of_text("");
  const auto start = static_cast<std::size_t>(pieces[index].data() - text.data());
  return Scalar::of_text(kIsBefore ? text.substr(0, start + pieces[index].size()) : text.substr(start));
}

Operand split(Context& context, Text text, const std::optional<Matrix>& across,
              const std::optional<Matrix>& down, Optional<bool, false> skips_empty,
              std::optional<Whole> ignores_case, const std::optional<Any>& padding) {
  const Delimiters of_columns(context, across, is_on(ignores_case));
  const Delimiters of_rows(context, down, is_on(ignores_case));
  require(!text.empty() && (across || down) && !of_columns.has_empty() && !of_rows.has_empty(),
          ErrorCode::kValue);
  std::vector<std::vector<Text>> rows;
  std::size_t width = 0;
  for (const Text line : of_rows.split(text)) {
    std::vector<Text> pieces = of_columns.split(line);
    if (skips_empty) std::erase(pieces, Text());
    width = std::max(width, pieces.size());
    if (!pieces.empty()) rows.push_back(std::move(pieces));
  }
  const Array& table = context.new_array(rows.size(), width);
  const Scalar missing = padding ? Scalar(*padding) : Scalar(ErrorCode::kNotAvailable);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < width; ++column)
      table.at(row, column) = column < rows[row].size() ? Scalar::of_text(rows[row][column]) : missing;
  }
  return table;
}

bool fits_expression(Context& context, Text text, Text pattern, std::optional<Whole> ignores_case) {
  return RegularExpression(context, pattern, is_on(ignores_case)).is_in(text);
}

constexpr std::array kFunctions{
    function<beside<true>>("TEXTBEFORE"),
    function<beside<false>>("TEXTAFTER"),
    function<split>("TEXTSPLIT"),
    function<fits_expression>("REGEXTEST"),
};

}  // namespace
}  // namespace splitting

std::span<const Function> splitting_functions() { return splitting::kFunctions; }

}  // namespace xlsx::calc
