#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/address.h"
#include "core/base/problem_code.h"
#include "core/base/value.h"
#include "core/policy/advice.h"
#include "core/policy/message.h"
#include "core/settings/choices.h"

namespace xlsx {

/// What was done about a problem: the column `action` of `xlsx_problems`.
enum class Action : std::uint8_t { kFailed, kRejected, kDefaulted, kNulled, kChanged, kSkipped, kKept };
std::string_view action_name(Action action);

/// Where a problem was found. A part that does not apply is empty or 0.
struct Place {
  /// A path, or nothing for a BLOB and outside a workbook.
  std::optional<std::string> file{};
  std::optional<std::string> sheet{};
  /// Outside a workbook, the table or function that the value came from.
  std::string origin{};
  std::uint64_t row = 0;
  std::uint32_t column = 0;
  std::optional<std::string> column_name{};

  /// `C17`, if it is one cell.
  [[nodiscard]] std::optional<std::string> address() const;
  /// `orders.xlsx, Orders!C17, column "amount"`
  [[nodiscard]] std::string to_text() const;
};

/// An entry of `xlsx_problems`.
struct Problem {
  Code code;
  Action action;
  Message message;
  Place place{};
  OwnedValue value{};
  /// No policy or option of the user's asked for this, so `on_warning=fail` refuses it.
  bool is_warning = false;
  /// The `on_warning` in force for the column that the warning is about. Without one, the Reporter's applies.
  std::optional<OnWarning> on_warning{};

  std::optional<Advice> advice{};

  /// The message without its place and its advice, for whoever sent the file.
  [[nodiscard]] std::string reason() const;
  /// The message with its advice, which must be resolved.
  [[nodiscard]] std::string full_message() const;
  /// The same with its place.
  [[nodiscard]] std::string to_text() const;
};

}  // namespace xlsx
