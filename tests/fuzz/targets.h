#pragma once

#include <span>
#include <string_view>

namespace xlsx::test {

/// Feeds any bytes to one of our parsers. It throws std::logic_error if a property does not hold.
struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view input);
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace xlsx::test
