#include "core/numfmt/number_picture.h"

#include <algorithm>
#include <cstdlib>

#include "core/numfmt/digits.h"

namespace xlsx {

NumberPicture::NumberPicture(std::span<const FormatToken> tokens, const Marks& marks) : marks_(&marks) {
  using enum FormatToken::Is;
  std::vector<FormatToken>* part = &whole_;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const FormatToken& token = tokens[i];
    if (token.is == kDigit) {
      part->push_back(token);
    } else if (token.is == kPoint && part == &whole_) {
      has_point_ = true;
      part = &decimals_;
    } else if (token.is == kExponent && part != &exponent_) {
      exponent_mark_ = token.text.substr(0, 1);
      shows_plus_ = token.text.ends_with('+');
      part = &exponent_;
    } else if (token.is == kComma) {
      const std::size_t first = i;
      while (i + 1 < tokens.size() && tokens[i + 1].is == kComma) ++i;
      add_commas(i + 1 - first, first > 0 ? &tokens[first - 1] : nullptr,
                 i + 1 < tokens.size() ? &tokens[i + 1] : nullptr, *part);
    } else if (part == &exponent_ && exponent_.empty()) {
      exponent_mark_ += token.text;
    } else {
      if (token.is == kPercent) scale_ += 2;
      part->push_back({kLiteral, token.text});
    }
  }
  decimal_places_ = count_places(decimals_);
  if (exponent_mark_.empty()) return;
  // A mantissa or an exponent of zero is still written.
  for (std::vector<FormatToken>* places : {&whole_, &exponent_}) {
    const auto last = std::ranges::find(places->rbegin(), places->rend(), kDigit, &FormatToken::is);
    if (last != places->rend()) last->text = "0";
  }
}

/// Commas group between places, divide by a thousand after them, and are text anywhere else.
void NumberPicture::add_commas(std::size_t count, const FormatToken* before, const FormatToken* after,
                               std::vector<FormatToken>& part) {
  using enum FormatToken::Is;
  if (before == nullptr || (before->is != kDigit && before->is != kPoint)) {
    part.push_back({kLiteral, ","});
  } else if (after == nullptr || after->is != kDigit) {
    scale_ -= 3 * static_cast<int>(count);
  } else if (&part == &whole_) {
    has_groups_ = true;
  }
}

void NumberPicture::append(std::string& out, double number) const {
  Decimal digits = shown_digits(number);
  if (scale_ != 0 && exponent_mark_.empty()) digits.finish(false, scale_);
  if (exponent_mark_.empty()) digits.round(decimal_places_, Rounding::kHalfUp);
  if (number < 0 && !digits.is_zero()) out.push_back('-');
  if (exponent_mark_.empty()) return append_mantissa(out, digits);
  append_scientific(out, digits);
}

void NumberPicture::append_mantissa(std::string& out, const Decimal& number) const {
  append_whole(out, number, whole_, has_groups_ ? marks_ : nullptr);
  if (has_point_) append_short(out, marks_->decimal);
  append_decimals(out, number, decimals_);
}

void NumberPicture::append_scientific(std::string& out, Decimal number) const {
  // The exponent is a multiple of the number of places before the point.
  const int step = count_places(whole_);
  const auto fitting_exponent = [&] {
    if (number.is_zero() || step == 0) return number.magnitude();
    const int power = number.magnitude() - 1;
    return power - (power % step + step) % step;
  };
  number.round(decimal_places_ - fitting_exponent(), Rounding::kHalfUp);
  const int exponent = fitting_exponent();
  number.finish(false, -exponent);
  append_mantissa(out, number);
  out += exponent_mark_;
  if (exponent < 0 || shows_plus_) out.push_back(exponent < 0 ? '-' : '+');
  append_whole(out, shown_digits(exponent), exponent_);
}

}  // namespace xlsx
