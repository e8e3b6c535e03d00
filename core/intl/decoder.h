#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace xlsx {

/// Turns bytes into UTF-8, piece by piece, and replaces nothing.
class Decoder {
 public:
  /// An encoding that ICU does not know by that name is an Error.
  explicit Decoder(const std::string& encoding);

  /// Appends the text to `out`. At bytes that are not valid it stops, and returns false.
  [[nodiscard]] bool decode(std::string_view bytes, bool is_last, std::string& out);

 private:
  bool pass_utf8(std::string_view bytes, bool is_last, std::string& out);

  /// Null for UTF-8.
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  std::u16string wide_;
  /// UTF-8 that the next piece may complete.
  std::string unfinished_;
};

}  // namespace xlsx
