#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace xlsx {

/// Finds texts that differ but would be one number, such as 4.1 and 4.10. Its memory is fixed, at about two
/// thousand different numbers. Beyond those, texts that are spelled as twins are, such as 4.1 and 7.20, count
/// too.
class NumberTwins {
 public:
  /// Only unsigned digits with at most one point or comma count.
  void add(std::string_view text);
  /// The same for text that has been taken apart. `mark` is 0 if it has none.
  void add(std::uint64_t digits, std::uint64_t places, char mark);
  /// Whether there are twins if `decimal_mark` is the decimal mark.
  [[nodiscard]] bool exist(std::string_view decimal_mark) const;

 private:
  /// Each entry packs a number and its spelling. 0 marks a free entry.
  using Bucket = std::array<std::uint64_t, 8>;

  void remember(std::uint64_t number, std::uint64_t spelling);

  std::vector<Bucket> buckets_;
  /// For each count of significant decimals, the spellings that were seen, as a set of bits.
  std::array<std::uint32_t, 16> spellings_{};
  bool has_forgotten_ = false;
  bool with_point_ = false;
  bool with_comma_ = false;
};

}  // namespace xlsx
