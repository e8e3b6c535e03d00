#include "core/format/plain/text_kind.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

constexpr std::string_view kUsualDelimiters = ",;\t|";

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// A stray control character is common in exports, and one byte in ten of compressed data is one.
bool is_binary(std::string_view text, std::string_view delimiter) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(
      text, [&](char c) { return c >= 0 && c < ' ' && !is_ascii_space(c) && !delimiter.starts_with(c); }));
  return count * 25 > text.size() &&
         (count > 2 || count * 3 > text.size() || text.find('\0') != std::string_view::npos);
}

/// A CSV file may start with a bracket too, as in `[1],[2]`.
bool is_json(std::string_view text) {
  if (std::string_view rest = text; consume(rest, "{"))
    return trim(rest).starts_with('"') || trim(rest).starts_with('}');
  if (!text.starts_with('[')) return false;
  // There may be a value on each line.
  const std::size_t end = std::min(text.find('\n'), text.size());
  return is_start_of_json(text) ||
         (trim(text.substr(end)).starts_with('[') && parse_json(text.substr(0, end), 1));
}

/// `text` is in lower case. It may be in quotes, or a data URL.
bool is_workbook_in_base64(std::string_view text) {
  consume(text, "\"");
  if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
  // The signatures of a zip and of a compound file.
  return text.starts_with("uesdb") || text.starts_with("0m8r4kgxgu");
}

bool is_mhtml(std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const std::string_view field = first_line.substr(0, first_line.find(':'));
  return field.size() < first_line.size() &&
         std::ranges::all_of(field, [](char c) { return is_letter(c) || c == '-'; }) &&
         mentions(text, "mime-version:") && mentions(text, "content-type:") && mentions(text, "\n--");
}

/// What follows the declaration, the comments and their like, up to a document type or the first tag.
std::string_view after_prolog(std::string_view text) {
  while (text.starts_with("<?") || text.starts_with("<!--")) {
    const std::string_view closing = text[1] == '?' ? ">" : "-->";
    const std::size_t end = text.find(closing);
    text = end == std::string_view::npos ? "" : trim(text.substr(end + closing.size()));
  }
  return text;
}

bool starts_a_page(std::string_view tag) {
  static const std::vector<std::string_view> tags =
      split_words("html head body meta title style script link table frameset form div center p h1 h2 h3");
  return std::ranges::find(tags, tag) != tags.end();
}

/// `text` is in lower case and starts with `<`. Nothing if it is no markup, as with a header
/// `<date>,<close>`.
std::optional<TextKind> kind_of_markup(std::string_view text, const std::string& subject) {
  const bool is_declared = text.starts_with("<?xml");
  std::string_view rest = after_prolog(text);
  const bool has_type = consume(rest, "<!doctype");
  if (!has_type && !consume(rest, "<") && !is_declared)
    return mentions(text, "<table") || rest.empty() ? std::optional(TextKind::kHtml) : std::nullopt;
  rest = trim(rest);
  const std::string_view root = rest.substr(0, rest.find_first_of(" \t\r\n/>["));
  const std::string_view name = root.substr(root.find(':') + 1);
  const std::string_view tag = rest.substr(0, rest.find('>'));
  const std::string_view after_tag = rest.substr(std::min(tag.size() + 1, rest.size()));
  if (!is_declared && !has_type && after_tag.find_first_of(kUsualDelimiters) == 0 && !mentions(text, "</"))
    return std::nullopt;
  if (name == "workbook" && (has_type || mentions(tag, "urn:schemas-microsoft-com:office:spreadsheet") ||
                             mentions(rest, "worksheet ss:")))
    return TextKind::kExcelXml;
  if (name == "document" && (has_type || mentions(tag, "opendocument"))) return TextKind::kFlatOds;
  if (is_declared ? root == "html" || root == "table"
                  : starts_a_page(root) || (mentions(text, "<table") && mentions(text, "<tr")))
    return TextKind::kHtml;
  if (!is_declared && !has_type && !mentions(tag, "xmlns") && !trim(after_tag).starts_with('<') &&
      !trim(text).ends_with(fmt::format("</{}>", root)) && !trim(text).ends_with("/>"))
    return std::nullopt;
  fail(
      "{}: this is XML, but neither Excel 2003 XML nor fods; open it in a spreadsheet program and save it as "
      "xlsx",
      subject);
}

/// Whether a table follows some words, which are no field of a record.
bool is_page_after_words(std::string_view text) {
  const std::string_view words = text.substr(0, text.find('<'));
  const std::size_t line_start = words.find_last_of("\r\n") + 1;
  const std::size_t mark = words.find_last_of(kUsualDelimiters);
  const bool is_in_field = mark != std::string_view::npos && mark >= line_start &&
                           (line_start > 0 || trim(words.substr(mark + 1)).empty());
  return !is_in_field && !mentions(words, "\"") && mentions(text, "<table") && mentions(text, "<tr");
}

}  // namespace

TextKind kind_of_text(std::string_view head, bool is_all, std::string_view delimiter,
                      const std::string& subject) {
  constexpr std::size_t kTop = 4096;
  if (is_binary(head.substr(0, kTop), delimiter)) {
    const bool may_be_wide =
        head.size() > 3 && ((head[0] == 0 && head[2] == 0) != (head[1] == 0 && head[3] == 0));
    if (may_be_wide) {
      fail(
          "{}: this is a binary file, or UTF-16 with no byte order mark; if it is text, set "
          "`encoding='utf-16{}'`",
          subject, head[0] == 0 ? "be" : "le");
    }
    fail("{}: this is a binary file, not an xlsx workbook or text, or it is a damaged zip; save it as xlsx",
         subject);
  }
  head = trim(head);
  if (head.empty() && is_all) fail("{}: the file is empty; save or download it again", subject);
  if (is_json(head)) {
    fail(
        "{}: this is JSON, not an xlsx workbook; if it is a server's reply, read it and download the file "
        "again",
        subject);
  }
  const std::string text = lower_ascii(head);
  if (is_workbook_in_base64(text))
    fail("{}: this is a workbook that is still encoded as base64; decode it first", subject);
  const bool is_sylk = text.starts_with("id;p") &&
                       (mentions(text, "\nc;y") || mentions(text, "\nc;x") || mentions(text, "\nc;k"));
  if (const char* name = is_mhtml(text)               ? "MHTML"
                         : is_sylk                    ? "SYLK"
                         : text.starts_with("{\\rtf") ? "RTF"
                                                      : nullptr)
    fail("{}: this is {}, which is not read; open it in a spreadsheet program and save it as xlsx", subject,
         name);
  if (text.starts_with('<')) return kind_of_markup(text, subject).value_or(TextKind::kDelimited);
  return is_page_after_words(text) ? TextKind::kHtml : TextKind::kDelimited;
}

}  // namespace xlsx
