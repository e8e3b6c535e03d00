#include "core/calc/functions/wildcards.h"

#include <algorithm>

#include "core/intl/letters.h"

namespace xlsx::calc {
namespace {

/// Stands for `?`. It is no character.
constexpr char32_t kAnyCharacter = 0x110000;

bool starts_with_piece(std::u32string_view text, std::u32string_view piece) {
  const auto fits = [](char32_t wanted, char32_t found) {
    return wanted == found || wanted == kAnyCharacter;
  };
  return piece.size() <= text.size() && std::equal(piece.begin(), piece.end(), text.begin(), fits);
}

/// Drops the text up to the end of the piece's first place. A later place could only leave less for other
/// pieces.
bool pass_piece(std::u32string_view& text, std::u32string_view piece) {
  for (; text.size() >= piece.size(); text.remove_prefix(1)) {
    if (!starts_with_piece(text, piece)) continue;
    text.remove_prefix(piece.size());
    return true;
  }
  return false;
}

}  // namespace

Wildcards::Wildcards(std::string_view pattern) : pieces_(1) {
  bool is_plain = false;
  for (const char32_t c : folded_characters(pattern)) {
    if (is_plain || (c != '*' && c != '?' && c != '~')) {
      pieces_.back().push_back(c);
    } else if (c == '?') {
      pieces_.back().push_back(kAnyCharacter);
    } else if (c == '*') {
      pieces_.emplace_back();
    }
    is_plain = !is_plain && c == '~';
  }
}

bool Wildcards::matches(std::string_view text) const {
  const std::u32string folded = folded_characters(text);
  std::u32string_view rest = folded;
  if (!starts_with_piece(rest, pieces_.front())) return false;
  rest.remove_prefix(pieces_.front().size());
  if (pieces_.size() == 1) return rest.empty();
  for (std::size_t i = 1; i + 1 < pieces_.size(); ++i) {
    if (!pass_piece(rest, pieces_[i])) return false;
  }
  const std::u32string& last = pieces_.back();
  return last.size() <= rest.size() && starts_with_piece(rest.substr(rest.size() - last.size()), last);
}

std::optional<std::size_t> Wildcards::find(std::string_view text) const {
  const std::u32string folded = folded_characters(text);
  std::u32string_view rest = folded;
  if (!pass_piece(rest, pieces_.front())) return std::nullopt;
  const std::size_t before = folded.size() - rest.size() - pieces_.front().size();
  for (std::size_t i = 1; i < pieces_.size(); ++i) {
    if (!pass_piece(rest, pieces_[i])) return std::nullopt;
  }
  return before;
}

}  // namespace xlsx::calc
