#include "core/format/plain/text_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/part_stream.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// Empty if the bytes start with no mark. The start of an XML declaration serves as one.
std::string_view marked_encoding(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  constexpr auto kMarks =
      std::to_array<std::pair<std::string_view, std::string_view>>({{kUtf8Mark, "UTF-8"},
                                                                    {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                    {"\xFF\xFE", "UTF-16LE"},
                                                                    {"\xFE\xFF", "UTF-16BE"},
                                                                    {"<\0?\0x\0"sv, "UTF-16LE"},
                                                                    {"\0<\0?\0x"sv, "UTF-16BE"}});
  for (const auto& [mark, encoding] : kMarks) {
    if (bytes.starts_with(mark)) return encoding;
  }
  return "";
}

/// The name after `key=` in a tag, which is in lower case.
std::string_view label_in(std::string_view tag, std::string_view key) {
  const std::size_t at = tag.find(key);
  if (at == std::string_view::npos) return "";
  tag = trim(tag.substr(at + key.size()));
  if (!consume(tag, "=")) return "";
  tag.remove_prefix(std::min(tag.find_first_not_of(" \t\r\n\"'"), tag.size()));
  return tag.substr(0, tag.find_first_of(" \t\r\n\"';/?"));
}

/// With the white space before it. Empty if the text has none.
std::string_view xml_declaration(std::string_view text) {
  const std::size_t end = text.find("?>");
  const std::string_view tag = trim(text.substr(0, end));
  const bool is_one =
      end != std::string_view::npos && tag.starts_with("<?xml") && tag.size() > 5 && is_ascii_space(tag[5]);
  return is_one ? text.substr(0, end + 2) : "";
}

std::string_view label_of_page(std::string_view page) {
  for (std::size_t at = 0; (at = page.find('<', at)) != std::string_view::npos;) {
    const std::string_view rest = page.substr(at);
    at = page.find(rest.starts_with("<!--") ? "-->" : ">", at);
    if (!rest.starts_with("<meta")) continue;
    if (const std::string_view label = label_in(rest.substr(0, rest.find('>')), "charset"); !label.empty())
      return label;
  }
  return label_in(xml_declaration(page), "encoding");
}

/// What browsers and Excel take a label for. Empty if it is unknown.
std::string labelled_encoding(std::string_view label) {
  // A label that could be read as ASCII is not in one of the wide encodings, whatever it says.
  if (label.empty() || label.starts_with("utf") || label.starts_with("ucs") || label == "unicode")
    return "UTF-8";
  if (label == "iso-8859-1" || label == "latin1" || label == "us-ascii") return "windows-1252";
  if (label == "gb2312") return "GBK";
  if (label == "euc-kr" || label == "ks_c_5601-1987") return "windows-949";
  try {
    return check_encoding(label);
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

TextFile::TextFile(OpenStream bytes, std::string setting, const Limits& limits)
    : bytes_(std::move(bytes)), setting_(std::move(setting)) {
  constexpr std::size_t kHeadSize = 64 << 10;
  const auto read_head = [&] {
    const std::unique_ptr<ByteStream> stream = bytes_();
    first_bytes_ = stream->take(kHeadSize);
    is_head_all_ = first_bytes_.size() < kHeadSize;
    claimed_size_ = stream->claimed_size();
  };
  read_head();
  is_gzip_ = first_bytes_.starts_with("\x1F\x8B");
  if (is_gzip_) {
    bytes_ = [packed = bytes_, limits] { return open_gzip(packed(), limits); };
    read_head();
  }
  encoding_ = marked_encoding(first_bytes_);
  is_marked_ = !encoding_.empty();
  if (!is_marked_) encoding_ = setting_.empty() ? "UTF-8" : setting_;
  head_ = encoding_ == "UTF-8" || first_bytes_.starts_with("<?xml") ? first_bytes_
                                                                    : to_utf8(first_bytes_, encoding_);
  while (head().starts_with(kUtf8Mark)) skip(kUtf8Mark.size());
}

void TextFile::take_as_html() {
  if (is_marked_ || !setting_.empty()) return;
  encoding_ = labelled_encoding(label_of_page(lower_ascii(head())));
  if (encoding_.empty()) encoding_ = "UTF-8";
}

void TextFile::take_as_xml(const Resources& resources) {
  const std::string declaration = lower_ascii(xml_declaration(head()));
  skip(declaration.size());
  if (is_marked_) return;
  encoding_ = labelled_encoding(label_in(declaration, "encoding"));
  if (encoding_.empty()) encoding_ = "UTF-8";
  if (setting_.empty()) return;
  try {
    for (const std::unique_ptr<TextStream> text = open(); !text->at_end(); text->take(64 << 10))
      resources.check_interrupt();
  } catch (const Error&) {
    encoding_ = setting_;
  }
}

std::unique_ptr<TextStream> TextFile::open() const {
  return std::make_unique<TextStream>(bytes_(), encoding_, is_marked_, start_);
}

}  // namespace xlsx
