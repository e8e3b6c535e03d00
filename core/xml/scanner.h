#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

// The pieces of a fast reader for the plain XML that spreadsheets write. It accepts nothing that
// expat refuses, and it never explains: where it returns null or false, expat takes over.

namespace xlsx {

static_assert(std::endian::native == std::endian::little,
              "the scanner compares bytes as little-endian words");

/// Scanned text must be followed by this many NUL bytes. They end every loop, since XML has no NUL.
inline constexpr std::size_t kScanPadding = 32;

inline std::uint64_t load_word(const char* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

/// Skips `literal`, if it is at `at`.
template <std::size_t kSize>
[[gnu::always_inline]] inline bool skip_literal(const char*& at,
                                                const char (&literal)[kSize]) {  // NOLINT(*-c-arrays)
  if (std::memcmp(at, literal, kSize - 1) != 0) return false;
  at += kSize - 1;
  return true;
}

/// A short byte sequence that is known only at run time, compared without a loop or a call.
class KnownBytes {
 public:
  KnownBytes() = default;
  /// Text of more than 16 bytes gives one that never matches.
  explicit KnownBytes(std::string_view text);

  [[gnu::always_inline]] bool skip(const char*& at) const {
    if ((((load_word(at) & masks_[0]) ^ words_[0]) | ((load_word(at + 8) & masks_[1]) ^ words_[1])) != 0)
      return false;
    at += size_;
    return true;
  }

 private:
  std::array<std::uint64_t, 2> words_{1, 1};
  std::array<std::uint64_t, 2> masks_{};
  std::size_t size_ = 0;
};

struct Attribute {
  std::string_view name;
  std::string_view value;
};

struct Tag {
  static constexpr std::size_t kMaxAttributes = 16;

  /// The name, without its prefix.
  std::string_view name;
  bool is_end = false;
  bool is_empty = false;
  std::size_t attribute_count = 0;
  std::array<Attribute, kMaxAttributes> attributes;

  /// Null data if the attribute is absent.
  [[nodiscard]] std::string_view get(std::string_view attribute) const {
    for (std::size_t i = 0; i < attribute_count; ++i) {
      if (attributes[i].name == attribute) return attributes[i].value;
    }
    return {};
  }
};

inline const char* skip_xml_space(const char* at) {
  while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
  return at;
}

/// Reads the tag that follows any white space. Its name must have `prefix` (empty, or such as "x:").
const char* scan_tag(const char* at, std::string_view prefix, Tag& tag);

/// Bytes that are compared all at once.
using Lanes = signed char __attribute__((vector_size(16)));

[[gnu::always_inline]] inline Lanes load_lanes(const char* at) {
  Lanes bytes;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

/// Whether a comparison held anywhere. If so, `first` is set to the first such place.
[[gnu::always_inline]] inline bool find_lane(Lanes matches, std::size_t& first) {
#ifdef __SSE2__
  using Chars = char __attribute__((vector_size(16)));
  const auto bits = static_cast<unsigned>(__builtin_ia32_pmovmskb128(std::bit_cast<Chars>(matches)));
  if (bits != 0) first = static_cast<std::size_t>(std::countr_zero(bits));
  return bits != 0;
#else
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(matches);
  if ((low | high) != 0)
    first = static_cast<std::size_t>(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
  return (low | high) != 0;
#endif
}

/// The first byte from `at` on that is no ordinary ASCII text.
[[gnu::always_inline]] inline const char* find_special(const char* at) {
  for (;; at += sizeof(Lanes)) {
    const Lanes bytes = load_lanes(at);
    // As signed bytes, those of multi-byte characters are below ' ' too. `<` and `>` differ in one bit.
    const Lanes special = (bytes < ' ') | ((bytes | 2) == '>') | (bytes == '&') | (bytes == '_');
    if (std::size_t first = 0; find_lane(special, first)) return at + first;
  }
}

const char* scan_unusual_text(const char* at, bool& is_encoded);

/// Checks character data and returns the `<` that ends it. Sets `is_encoded` if the text may differ
/// from its bytes: it has a reference, a carriage return or `_x`.
[[gnu::always_inline]] inline const char* scan_text(const char* at, bool& is_encoded) {
  at = find_special(at);
  return *at == '<' ? at : scan_unusual_text(at, is_encoded);
}

/// Appends character data with its references and line ends resolved. False for a bad reference.
bool append_decoded(std::string& out, std::string_view raw);

}  // namespace xlsx
