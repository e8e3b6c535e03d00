#pragma once

#include <cstddef>

// The thresholds that several rules of layout share.

namespace xlsx {

/// So many rows, columns or words of a kind are no chance.
inline constexpr std::size_t kSeveral = 3;
/// How many rows next to a row bear on it: as a sample of its columns, as its titles, or as a block of
/// totals.
inline constexpr std::size_t kNearRows = 10;
/// How many rows of a header may stand above or below the one that is found.
inline constexpr std::size_t kHeaderReach = 3;
/// A row of names may have one value among so many of them.
inline constexpr std::size_t kNamesPerValue = 4;
/// How many rows at the start of a table tell what its header and its records are like.
inline constexpr std::size_t kFirstRows = 32;
/// So many rows are no footer, whatever their shape. Notes can go on for any length.
inline constexpr std::size_t kLongestFooter = 1000;
/// How many rows a rule may hold or remember. It reads only as many as it needs.
inline constexpr std::size_t kMostHeldRows = 2000;

/// In characters, and in bytes for a figure, a unit or a caption.
inline constexpr std::size_t kShortWord = 10;
inline constexpr std::size_t kShortText = 24;
/// Of a longer text, no more is judged or quoted.
inline constexpr std::size_t kLongText = 200;

/// What adding up doubles can lose, as a share of the sum.
inline constexpr double kFloatingError = 1e-11;

}  // namespace xlsx
