#pragma once

#include <fmt/format.h>

#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace xlsx {

/// Spells each control character as an escape such as `\x1b`, so that the text can't steer a terminal.
/// Doing it again changes nothing.
std::string escape_controls(std::string_view text);

/// A fault in a workbook, a definition or an argument. Its message is for the user, and has no control
/// characters.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string_view message) : std::runtime_error(escape_controls(message)) {}

  /// Puts `subject` before the message. Unlike a new Error, this one keeps its class.
  void prepend(std::string_view subject) {
    std::runtime_error::operator=(
        std::runtime_error(fmt::format("{}: {}", escape_controls(subject), what())));
  }
};

/// The host asked to stop. It is no Error, so that code which tolerates bad input can't swallow it.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

template <typename... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

/// Runs `action`. An Error from it gets `subject` put before its message.
template <typename Action>
auto about(std::string_view subject, Action action) {
  try {
    return action();
  } catch (Error& error) {
    error.prepend(subject);
    throw;
  }
}

}  // namespace xlsx
