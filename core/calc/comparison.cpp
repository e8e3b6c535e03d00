#include "core/calc/comparison.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/intl/letters.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {
namespace {

// Texts are in the order of Windows for English: by letters, then by accents, hyphens and apostrophes.

/// The place of each character of ASCII, or 0 for one that is passed over.
constexpr std::array<std::uint8_t, 128> kAsciiPlaces = [] {
  std::array<std::uint8_t, 128> places{};
  std::uint8_t next = 0;
  for (const char c :
       std::string_view(" \t\n\v\f\r!\"#$%&()*,./:;?@[\\]^_`{|}~+<=>0123456789abcdefghijklmnopqrstuvwxyz"))
    places[static_cast<unsigned char>(c)] = ++next;
  for (std::size_t c = 'A'; c <= 'Z'; ++c) places[c] = places[c - 'A' + 'a'];
  return places;
}();

std::u32string plain_letters(char32_t folded) {
  switch (folded) {
    case U'ß': return U"ss";
    case U'æ': return U"ae";
    case U'œ': return U"oe";
    case U'þ': return U"th";
    case U'ø': return U"o";
    case U'ð':
    case U'đ': return U"d";
    case U'ł': return U"l";
    case U'ı': return U"i";
    // A letter of its own.
    case U'й': return {folded};
    default: return {folded < kAsciiPlaces.size() ? folded : base_letter(folded)};
  }
}

/// Beyond ASCII, a character's place is its code.
std::u32string places_of(std::u32string_view folded) {
  std::u32string places;
  for (const char32_t character : folded) {
    for (const char32_t letter : plain_letters(character)) {
      if (const char32_t place = letter < kAsciiPlaces.size() ? kAsciiPlaces[letter] : letter; place != 0)
        places.push_back(place);
    }
  }
  return places;
}

/// ASCII, the plain letters of Greek and Russian, and the Chinese and Korean characters.
bool has_known_place(char32_t place) {
  return place < kAsciiPlaces.size() || (place >= U'α' && place <= U'ω') ||
         (place >= U'а' && place <= U'я') || (place >= 0x4E00 && place <= 0x9FA5) ||
         (place >= 0xAC00 && place <= 0xD7A3);
}

int compare_places(char32_t a, char32_t b) {
  const bool is_korean_beside_chinese =
      std::min(a, b) >= 0x4E00 && std::min(a, b) < 0xAC00 && std::max(a, b) >= 0xAC00;
  if (has_known_place(a) && has_known_place(b) && !is_korean_beside_chinese) return a < b ? -1 : 1;
  // Other signs lie among those of ASCII, and so before its letters.
  const auto is_sign = [](char32_t place) {
    return !has_known_place(place) && !is_unicode_letter(place) && place >= 0xA1 && place <= 0xF7 &&
           place != 0xAD;
  };
  const auto is_plain_letter = [](char32_t place) {
    return has_known_place(place) && place >= kAsciiPlaces['a'];
  };
  if ((is_sign(a) && is_plain_letter(b)) || (is_sign(b) && is_plain_letter(a))) return is_sign(a) ? -1 : 1;
  // Other scripts come after ASCII.
  if (std::min(a, b) < kAsciiPlaces.size() && std::max(a, b) >= 0x370 && is_unicode_letter(std::max(a, b)))
    return a < b ? -1 : 1;
  throw Declined{"puts texts in order by characters whose order in Excel is not known"};
}

int compare_in_full(std::string_view first, std::string_view second) {
  const std::u32string a = folded_characters(first);
  const std::u32string b = folded_characters(second);
  const std::u32string a_places = places_of(a);
  const std::u32string b_places = places_of(b);
  if (const auto [x, y] = std::ranges::mismatch(a_places, b_places);
      x != a_places.end() && y != b_places.end())
    return compare_places(*x, *y);
  if (a_places.size() != b_places.size()) return a_places.size() < b_places.size() ? -1 : 1;
  const auto [x, y] = std::ranges::mismatch(a, b);
  if (x == a.end() || y == b.end()) return static_cast<int>(x != a.end()) - static_cast<int>(y != b.end());
  // An accent or a hyphen puts a text after the one that lacks it.
  const auto is_plain = [](char32_t c) {
    return c < kAsciiPlaces.size() ? kAsciiPlaces[c] != 0 : has_known_place(c);
  };
  if (is_plain(*x) != is_plain(*y)) return is_plain(*x) ? -1 : 1;
  return *x < *y ? -1 : 1;
}

}  // namespace

double as_shown(double number) {
  if (std::abs(number) < 1e15 && number == std::trunc(number)) return number;
  return Decimal::from_double_as_shown(number).to_double().value_or(number);
}

int compare_numbers(double a, double b) {
  if (a != b && std::abs(a - b) <= 2e-14 * std::abs(a)) {
    a = as_shown(a);
    b = as_shown(b);
  }
  return a < b ? -1 : static_cast<int>(a > b);
}

bool are_equal_texts(std::string_view a, std::string_view b) {
  if (equals_ignoring_case(a, b)) return true;
  return !is_all_ascii(a) && !is_all_ascii(b) && fold_case(a) == fold_case(b);
}

int compare_texts(std::string_view a, std::string_view b) {
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (!is_ascii(a[i]) || !is_ascii(b[i])) break;
    const int first = kAsciiPlaces[static_cast<unsigned char>(a[i])];
    const int second = kAsciiPlaces[static_cast<unsigned char>(b[i])];
    if (first != second && (first == 0 || second == 0)) break;
    if (first != second) return first - second;
  }
  return are_equal_texts(a, b) ? 0 : compare_in_full(a, b);
}

int compare(const Scalar& a, const Scalar& b) {
  if (a.is_blank() && b.is_text()) return b.size == 0 ? 0 : -1;
  if (b.is_blank() && a.is_text()) return a.size == 0 ? 0 : 1;
  if (a.type != b.type && !a.is_blank() && !b.is_blank()) return a.type < b.type ? -1 : 1;
  return a.is_text() ? compare_texts(a.text(), b.text()) : compare_numbers(a.number, b.number);
}

double add_and_snap(double a, double b) {
  const double sum = a + b;
  const bool is_tiny = sum != 0 && std::abs(sum) < 1e-14 * std::abs(a);
  return is_tiny && std::ilogb(a) - std::ilogb(sum) >= 50 ? 0 : sum;
}

}  // namespace xlsx::calc
