#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/calc/values.h"

namespace xlsx::calc {

class Context;

/// How an argument is calculated.
enum class Takes : std::uint8_t {
  /// One value. A range gives the cell in line with the formula or, where arrays are wanted, a call for each
  /// cell.
  kValue,
  /// The same, but a range of several cells is #VALUE!, as in the functions of the Analysis ToolPak.
  kLoneValue,
  /// A reference or an array, as it is.
  kCells,
  /// The same, and operators within the argument work on whole ranges even in an ordinary formula.
  kArray,
};

enum Trait : std::uint8_t {
  kNoTraits = 0,
  /// It reads all cells of its ranges and depends on nothing else, so its result is kept for equal calls.
  kReadsWholeRanges = 1,
  /// It may read cells that its arguments do not name.
  kFindsCells = 2,
  /// Its third argument is read in the size of its first.
  kResizesThird = 4,
  kSubtotals = 8,
  /// Given an array of references, it is called for each.
  kTakesEachReference = 16,
};

/// An entry in the table of functions. `adapter.h` makes one from a plain C++ function.
struct Function {
  static constexpr std::size_t kMostParameters = 8;
  static constexpr std::uint8_t kMostArguments = 255;

  std::string_view name;
  /// Arguments of kValue are scalars here. It may throw Fault, Stopped and Declined.
  Operand (*invoke)(Context&, std::span<const Operand>) = nullptr;
  std::array<Takes, kMostParameters> parameters{};
  std::uint8_t parameter_count = 0;
  /// How many of the last parameters repeat.
  std::uint8_t cycle = 0;
  std::uint8_t least = 0;
  std::uint8_t traits = kNoTraits;

  [[nodiscard]] constexpr bool accepts(std::size_t count) const {
    return count >= least && count <= (cycle > 0 ? kMostArguments : parameter_count);
  }
  [[nodiscard]] constexpr Takes takes(std::size_t position) const {
    const std::size_t fixed = parameter_count - cycle;
    return parameters[position < fixed ? position : fixed + (position - fixed) % cycle];
  }
  [[nodiscard]] constexpr bool has(Trait trait) const { return (traits & trait) != 0; }
};

/// By its name in capitals, with no prefix. Null if we lack it. `functions/` defines these two.
const Function* find_function(std::string_view name);
/// The functions that find_function() knows, in the order of their names.
std::span<const Function* const> all_functions();

}  // namespace xlsx::calc
