#include "core/write/edit/sheet_names.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/crypto/primitives.h"

namespace xlsx {

namespace {

constexpr std::size_t kLongestSheetName = 31;

bool is_forbidden_in_sheet_name(char32_t code) {
  return code < ' ' || code == 0xFFFE || code == 0xFFFF || code >= Utf8Character::kMalformed ||
         std::u32string_view(U"[]:*?/\\［］：＊？／＼￥").find(code) != std::u32string_view::npos;
}

/// The whole characters that fit in that many UTF-16 units.
std::string_view first_units(std::string_view text, std::size_t units) {
  std::size_t size = 0;
  while (size < text.size()) {
    const Utf8Character next = first_character(text.substr(size));
    const std::size_t needed = next.size == 4 ? 2 : 1;
    if (needed > units) break;
    units -= needed;
    size += next.size;
  }
  return text.substr(0, size);
}

std::string without_forbidden_characters(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    const Utf8Character next = first_character(text);
    name += is_forbidden_in_sheet_name(next.code) ? "_" : text.substr(0, next.size);
    text.remove_prefix(next.size);
  }
  return name;
}

/// Empty for a legal name.
std::string_view fault_of_sheet_name(std::string_view name) {
  if (name.empty()) return "it is empty";
  if (first_units(name, kLongestSheetName) != name) return "it has more than 31 characters";
  if (without_forbidden_characters(name) != name)
    return "it has one of [ ] : * ? / \\, one of their full-width forms ［ ］ ： ＊ ？ ／ ＼ ￥, or a "
           "character that is not printable";
  if (name.starts_with('\'') || name.ends_with('\'')) return "it starts or ends with an apostrophe";
  return equals_ignoring_case(name, "History") ? "Excel keeps that name for itself" : "";
}

}  // namespace

void check_sheet_name(std::string_view name) {
  const std::string_view fault = fault_of_sheet_name(name);
  if (!fault.empty()) fail("a sheet can't be named {}: {}", quote_text(shorten(name, 100)), fault);
}

std::string legal_sheet_name(std::string_view text) {
  if (trim(text).empty()) return "(empty)";
  std::string name = without_forbidden_characters(first_units(text, kLongestSheetName));
  if (name.front() == '\'') name.front() = '_';
  if (name.back() == '\'') name.back() = '_';
  return equals_ignoring_case(name, "History") ? name + "_" : name;
}

std::string distinct_sheet_name(std::string_view text) {
  if (first_units(text, kLongestSheetName) == text) return legal_sheet_name(text);
  const std::string ending = "~" + text_mark(text);
  return legal_sheet_name(std::string(first_units(text, kLongestSheetName - ending.size())) + ending);
}

std::string text_mark(std::string_view text) {
  std::string mark;
  for (const char byte : hash_of(HashKind::kSha256, text).substr(0, 4))
    mark += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return mark;
}

}  // namespace xlsx
