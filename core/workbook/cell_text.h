#pragma once

#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/base/value.h"
#include "core/xml/parser.h"

namespace xlsx {

/// Appends `text` with its `_xHHHH_` escapes decoded, which is how a workbook spells what XML can't.
void append_unescaped(std::string& out, std::string_view text);
std::string unescaped(std::string_view text);

/// A text cell's value, flagged if a table would trim it.
inline Value text_cell(std::string_view text) {
  Value value = Value::of_text(text);
  if (text.empty() || trim(text).size() != text.size()) value.flags = Value::kUntrimmed;
  return value;
}

/// Whether `element` holds a run of the rich text in `holder` (`si`, `is`). Phonetic runs do not count.
bool is_text_run(const Element& element, std::string_view holder);

/// Reads text for the scanners. Each function returns the position after what it read, or null
/// to decline. The text it gives lies in the XML, or in this object until the next call.
class TextScanner {
 public:
  explicit TextScanner(std::string_view prefix) : prefix_(prefix) {}

  [[nodiscard]] std::string_view prefix() const { return prefix_; }
  /// Whether the last text lies in this object.
  [[nodiscard]] bool is_borrowed(std::string_view text) const { return text.data() == joined_.data(); }

  /// The character data of an element named `name`, and its end tag.
  const char* plain(const char* at, std::string_view name, std::string_view& text);
  /// The runs of `holder`, and its end tag. `text` has null data if there is no run.
  const char* rich(const char* at, std::string_view holder, std::string_view& text);
  /// What scan_text found to be encoded. False for a bad reference.
  bool decode(std::string_view& text);

 private:
  const char* append_run(const char* at, std::string& out);

  std::string prefix_;
  std::string decoded_;
  std::string joined_;
};

}  // namespace xlsx
