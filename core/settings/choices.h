#pragma once

// The settings whose value is one of a few words. Each list of words serves both the table of settings,
// which checks what users type, and Rules::choice.

#include <array>
#include <cstdint>
#include <optional>

#include "core/base/calendar.h"
#include "core/base/decimal.h"
#include "core/base/enum_table.h"

namespace xlsx {

/// The values of `on_error` and `on_overflow`.
enum class Remedy : std::uint8_t { kFail, kReject, kDefault, kNull, kKeep };
inline constexpr auto kRemedyWords = std::to_array<Word<Remedy>>({{"fail", Remedy::kFail},
                                                                  {"reject", Remedy::kReject},
                                                                  {"default", Remedy::kDefault},
                                                                  {"null", Remedy::kNull},
                                                                  {"keep", Remedy::kKeep}});

enum class OnWarning : std::uint8_t { kLog, kFail };
inline constexpr auto kOnWarningWords =
    std::to_array<Word<OnWarning>>({{"log", OnWarning::kLog}, {"fail", OnWarning::kFail}});

enum class MissingColumns : std::uint8_t { kFail, kFill };
inline constexpr auto kMissingColumnsWords =
    std::to_array<Word<MissingColumns>>({{"fail", MissingColumns::kFail}, {"fill", MissingColumns::kFill}});

enum class BadFiles : std::uint8_t { kFail, kSkip };
inline constexpr auto kBadFilesWords =
    std::to_array<Word<BadFiles>>({{"fail", BadFiles::kFail}, {"skip", BadFiles::kSkip}});

enum class ErrorCells : std::uint8_t { kConvert, kNull, kFail };
inline constexpr auto kErrorCellsWords = std::to_array<Word<ErrorCells>>(
    {{"convert", ErrorCells::kConvert}, {"null", ErrorCells::kNull}, {"fail", ErrorCells::kFail}});

enum class Calculate : std::uint8_t { kMissing, kAlways, kNever };
inline constexpr auto kCalculateWords = std::to_array<Word<Calculate>>(
    {{"missing", Calculate::kMissing}, {"always", Calculate::kAlways}, {"never", Calculate::kNever}});

enum class Precision : std::uint8_t { kNormal, kHigh, kLow };
inline constexpr auto kPrecisionWords = std::to_array<Word<Precision>>(
    {{"normal", Precision::kNormal}, {"high", Precision::kHigh}, {"low", Precision::kLow}});

enum class Terminators : std::uint8_t { kYes, kQuoted, kNo };
inline constexpr auto kTerminatorsWords = std::to_array<Word<Terminators>>(
    {{"yes", Terminators::kYes}, {"quoted", Terminators::kQuoted}, {"no", Terminators::kNo}});

enum class Incomplete : std::uint8_t { kError, kDiscardWarn, kReplaceWarn, kReplace, kRetainWarn, kRetain };
inline constexpr auto kIncompleteWords =
    std::to_array<Word<Incomplete>>({{"error", Incomplete::kError},
                                     {"discard_warn", Incomplete::kDiscardWarn},
                                     {"replace_warn", Incomplete::kReplaceWarn},
                                     {"replace", Incomplete::kReplace},
                                     {"retain_warn", Incomplete::kRetainWarn},
                                     {"retain", Incomplete::kRetain}});

inline constexpr auto kRoundingWords = std::to_array<Word<Rounding>>({{"half_up", Rounding::kHalfUp},
                                                                      {"half_even", Rounding::kHalfEven},
                                                                      {"truncate", Rounding::kTruncate},
                                                                      {"fail", Rounding::kFail}});

/// `auto` names no system, so the workbook's own applies.
inline constexpr auto kDateSystemWords = std::to_array<Word<std::optional<DateSystem>>>(
    {{"auto", std::nullopt}, {"1900", DateSystem::k1900}, {"1904", DateSystem::k1904}});

}  // namespace xlsx
