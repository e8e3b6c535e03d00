#include "core/infer/number_twins.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/decimal.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

// A spelling is the count of zeros that end the fraction, and these bits.
constexpr std::uint64_t kZeroCountBits = 0x0F;
constexpr std::uint64_t kCommaBit = 0x10;
constexpr std::uint64_t kInUseBit = 0x20;
constexpr unsigned kSpellingWidth = 6;

}  // namespace

void NumberTwins::add(std::string_view text) {
  if (text.size() > kDoubleDigits) return;
  std::uint64_t digits = 0;
  std::uint64_t places = 0;
  char mark = 0;
  for (const char c : text) {
    if (is_digit(c)) {
      digits = digits * 10 + static_cast<unsigned>(c - '0');
      places += mark != 0 ? 1 : 0;
    } else if (mark == 0 && (c == '.' || c == ',')) {
      mark = c;
    } else {
      return;
    }
  }
  add(digits, places, mark);
}

[[gnu::flatten]] void NumberTwins::add(std::uint64_t digits, std::uint64_t places, char mark) {
  std::uint64_t zeros = 0;
  for (; zeros < places && digits % 10 == 0; digits /= 10) ++zeros;
  const std::uint64_t spelling = (mark == ',' ? kCommaBit : 0) | zeros;
  spellings_[places - zeros] |= 1U << spelling;
  // A whole number with no mark goes with either mark.
  if (mark == 0) spellings_[0] |= 1U << kCommaBit;
  remember(digits << 4U | (places - zeros), kInUseBit | spelling);
}

bool NumberTwins::exist(std::string_view decimal_mark) const {
  const bool is_comma = decimal_mark == ",";
  if (!is_comma && decimal_mark != ".") return false;
  if (is_comma ? with_comma_ : with_point_) return true;
  return has_forgotten_ && std::ranges::any_of(spellings_, [&](std::uint32_t seen) {
           return std::popcount(static_cast<std::uint16_t>(seen >> (is_comma ? kCommaBit : 0))) > 1;
         });
}

void NumberTwins::remember(std::uint64_t number, std::uint64_t spelling) {
  constexpr unsigned kHashWidth = 8;
  if (buckets_.empty()) buckets_ = std::vector<Bucket>(std::size_t{1} << kHashWidth);
  Bucket& bucket = buckets_[number * 0x9E3779B97F4A7C15U >> (64 - kHashWidth)];
  const std::uint64_t added = number << kSpellingWidth | spelling;
  for (std::uint64_t& entry : bucket) {
    if (entry == 0) entry = added;
    if (entry >> kSpellingWidth != number) continue;
    if (((entry ^ added) & kZeroCountBits) != 0) {
      (((entry | added) & kCommaBit) != 0 ? with_comma_ : with_point_) = true;
    }
    return;
  }
  // The first half of a full bucket stays, and the second is a queue.
  has_forgotten_ = true;
  bucket[4] = std::exchange(bucket[5], std::exchange(bucket[6], std::exchange(bucket[7], added)));
}

}  // namespace xlsx
