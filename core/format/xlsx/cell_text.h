#pragma once

#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/base/value.h"
#include "core/format/office/rich_text.h"
#include "core/model/cell_values.h"
#include "core/xml/parser.h"

namespace xlsx {

/// Notes in a decoded value what else its cell said: a text's JoinedText::raised_size, or that an error
/// has a `vm` attribute. A text that came from elsewhere than `inline_text` is left alone.
inline Value annotated(Value value, const JoinedText& inline_text, bool has_value_metadata) {
  if (value.kind == Kind::kText && value.chars == inline_text.text.data())
    value.extra = inline_text.raised_size;
  if (value.kind == Kind::kError && has_value_metadata) value.extra = 1;
  return value;
}

/// Reads text for the scanners. Each function returns the position after what it read, or null
/// to decline. The text it gives lies in the XML, or in this object until the next call.
class TextScanner {
 public:
  explicit TextScanner(std::string_view prefix) : prefix_(prefix) {}

  [[nodiscard]] std::string_view prefix() const { return prefix_; }
  /// Whether the last plain text lies in this object.
  [[nodiscard]] bool is_borrowed(std::string_view text) const { return text.data() == joined_.data(); }

  /// The character data of an element named `name`, and its end tag.
  const char* plain(const char* at, std::string_view name, std::string_view& text);
  /// The runs of `holder`, and its end tag. The text always lies in this object.
  const char* rich(const char* at, std::string_view holder, JoinedText& text);
  /// Decodes text that scan_text marked as encoded. False for a bad reference.
  bool decode(std::string_view& text);

 private:
  /// Leaves the content of a `t` element in decoded_.
  const char* scan_run_text(const char* at);
  const char* scan_run_properties(const char* at);
  const char* skip_reading(const char* at);

  std::string prefix_;
  std::string decoded_;
  std::string joined_;
  RunJoiner runs_;
};

}  // namespace xlsx
