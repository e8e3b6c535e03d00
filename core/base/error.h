#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace xlsx {

/// Spells each control character as an escape such as `\x1b`, so that the text can't steer a terminal.
/// Doing it again changes nothing.
std::string escape_controls(std::string_view text);

/// A fault in a workbook, a definition or an argument. Its message is for the user, has no control
/// characters, and reads "[place: ]cause[; advice]".
class Error : public std::runtime_error {
 public:
  /// `words` are the cause, and then any advice after a semicolon.
  explicit Error(std::string_view words) : Error("", words) {}
  Error(std::string_view place, std::string_view words);

  /// Such as a file and its sheet, or an option. It may be empty.
  [[nodiscard]] std::string_view place() const { return {what(), place_size_}; }
  [[nodiscard]] std::string_view cause() const { return {what() + cause_start_, what() + advice_start_}; }
  /// With its semicolon, or empty.
  [[nodiscard]] std::string_view advice() const { return what() + advice_start_; }

  /// Makes `subject` the place, and any earlier place a part of the cause. The error keeps its class.
  void prepend(std::string_view subject) { *this = Error(subject, what()); }

 private:
  std::size_t place_size_;
  std::size_t cause_start_;
  std::size_t advice_start_;
};

/// The host asked to stop. It is no Error, so that code which tolerates bad input can't swallow it.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

[[noreturn]] void throw_error(fmt::string_view message, fmt::format_args args);

/// Throws an Error. Fields that open the message, as in "{}: ..." or "{}, {}: ...", are its place.
template <typename... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw_error(message, fmt::make_format_args(args...));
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
