#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/os/output.h"

namespace xlsx {

/// Bytes that must wait. Only the latest megabyte or so stays in memory, and the rest goes to a scratch.
class Spool {
 public:
  struct Span {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
  };

  explicit Spool(const Output& beside) : beside_(beside) {}

  [[nodiscard]] std::uint64_t size() const { return spilled_ + held_.size(); }
  void append(std::string_view bytes);
  /// Takes the first bytes from a span that is not empty. They are valid until the next call.
  std::string_view take(Span& span);

 private:
  const Output& beside_;
  std::unique_ptr<Output> scratch_;
  std::uint64_t spilled_ = 0;
  std::string held_;
  std::string piece_;
};

}  // namespace xlsx
