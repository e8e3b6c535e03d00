#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/format/plain/text_stream.h"

namespace xlsx {

/// A file that has no container but perhaps gzip, with its encoding. A byte order mark settles that. Without
/// one it is the setting's, or else UTF-8, until a format's own rule is applied.
class TextFile {
 public:
  /// `setting` may be empty.
  TextFile(OpenStream bytes, std::string setting, const Limits& limits);

  /// The start of the file as it is, and as text with any bad bytes left in or replaced.
  [[nodiscard]] std::string_view first_bytes() const { return first_bytes_; }
  [[nodiscard]] std::string_view head() const { return std::string_view(head_).substr(start_); }
  [[nodiscard]] bool is_head_all() const { return is_head_all_; }
  [[nodiscard]] bool is_gzip() const { return is_gzip_; }
  [[nodiscard]] std::uint64_t claimed_size() const { return claimed_size_; }

  /// Has the text start that many bytes further into the head.
  void skip(std::size_t size) { start_ += size; }
  /// The page's own `meta` counts unless the setting is given.
  void take_as_html();
  /// XML is UTF-8 unless it declares otherwise, so the setting counts only where that fails. The declaration
  /// is skipped, with any white space before it.
  void take_as_xml(const Resources& resources);

  /// The stream must not outlive this.
  [[nodiscard]] std::unique_ptr<TextStream> open() const;

 private:
  OpenStream bytes_;
  std::string setting_;
  std::string encoding_;
  bool is_marked_ = false;
  bool is_gzip_ = false;
  bool is_head_all_ = false;
  std::uint64_t claimed_size_ = 0;
  std::string first_bytes_;
  std::string head_;
  std::size_t start_ = 0;
};

}  // namespace xlsx
