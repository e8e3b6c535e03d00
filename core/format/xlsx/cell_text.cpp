#include "core/format/xlsx/cell_text.h"

#include <utility>

#include "core/opc/escapes.h"
#include "core/xml/scanner.h"

namespace xlsx {
namespace {

const char* scan_end_tag(const char* at, std::string_view prefix, std::string_view name) {
  Tag tag;
  at = scan_tag(at, prefix, tag);
  return at != nullptr && tag.is_end && tag.name == name ? at : nullptr;
}

}  // namespace

bool TextScanner::decode(std::string_view& text) {
  decoded_.clear();
  joined_.clear();
  if (!append_decoded(decoded_, text)) return false;
  append_unescaped(joined_, decoded_);
  text = joined_;
  return true;
}

const char* TextScanner::plain(const char* at, std::string_view name, std::string_view& text) {
  bool is_encoded = false;
  const char* end = scan_text(at, is_encoded);
  if (end == nullptr) return nullptr;
  text = {at, static_cast<std::size_t>(end - at)};
  return is_encoded && !decode(text) ? nullptr : scan_end_tag(end, prefix_, name);
}

const char* TextScanner::scan_run_text(const char* at) {
  bool is_encoded = false;
  const char* end = scan_text(at, is_encoded);
  decoded_.clear();
  if (end == nullptr || !append_decoded(decoded_, {at, static_cast<std::size_t>(end - at)})) return nullptr;
  return scan_end_tag(end, prefix_, "t");
}

const char* TextScanner::scan_run_properties(const char* at) {
  for (Tag tag; at != nullptr && (at = scan_tag(at, prefix_, tag)) != nullptr;) {
    if (tag.is_end) return tag.name == "rPr" ? at : nullptr;
    if (tag.name == "vertAlign") runs_.align(tag.get("val"));
    if (!tag.is_empty) at = scan_end_tag(at, prefix_, tag.name);
  }
  return nullptr;
}

const char* TextScanner::skip_reading(const char* at) {
  Tag tag;
  at = scan_tag(at, prefix_, tag);
  if (at == nullptr || tag.name != "t" || tag.is_end || tag.is_empty) return nullptr;
  at = scan_run_text(at);
  return at != nullptr ? scan_end_tag(at, prefix_, "rPh") : nullptr;
}

const char* TextScanner::rich(const char* at, std::string_view holder, JoinedText& text) {
  runs_.clear();
  Tag tag;
  for (bool is_in_run = false; at != nullptr && (at = scan_tag(at, prefix_, tag)) != nullptr;) {
    if (tag.is_end) {
      if (tag.name != (is_in_run ? "r" : holder)) return nullptr;
      if (!std::exchange(is_in_run, false)) {
        text = runs_.finish();
        return at;
      }
      runs_.reset_alignment();
    } else if (tag.is_empty) {
      if (tag.name == "t") runs_.append("");
    } else if (tag.name == "t") {
      at = scan_run_text(at);
      runs_.append(decoded_);
    } else if (tag.name == "r" && !is_in_run) {
      is_in_run = true;
    } else if (tag.name == "rPr" && is_in_run) {
      at = scan_run_properties(at);
    } else {
      at = tag.name == "rPh" ? skip_reading(at) : nullptr;
    }
  }
  return nullptr;
}

}  // namespace xlsx
