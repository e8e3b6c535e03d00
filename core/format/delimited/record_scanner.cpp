#include "core/format/delimited/record_scanner.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/base/error.h"
#include "core/formula/lexer.h"
#include "core/model/cell_values.h"
#include "core/xml/scanner.h"

namespace xlsx::delimited {
namespace {

constexpr std::uint64_t kEachByte = 0x0101010101010101U;

/// Whether the field is a formula that only gives a text, as `="007"` does.
bool is_guarded_text(std::string_view field) {
  if (field.size() < 3 || !field.starts_with("=\"") || !field.ends_with('"')) return false;
  const std::string_view inner = field.substr(2, field.size() - 3);
  for (std::size_t at = 0; (at = inner.find('"', at)) != std::string_view::npos; at += 2) {
    if (inner.substr(at, 2) != "\"\"") return false;
  }
  return true;
}

}  // namespace

RecordScanner::RecordScanner(const Dialect& dialect, Refuse refuse)
    : delimiter_(dialect.delimiter),
      delimiters_(kEachByte * static_cast<unsigned char>(delimiter_.empty() ? '\n' : delimiter_[0])),
      quote_(dialect.quote.empty() ? 256 : dialect.quote[0]),
      longest_(std::min(dialect.max_text, kLongestField)),
      refuse_(std::move(refuse)) {}

void RecordScanner::clear() {
  record_count_ = 0;
  cells_.clear();
  records_.clear();
  texts_.clear();
}

const char* RecordScanner::scan(std::string_view text) {
  const char* at = text.data();
  end_ = at + text.size();
  // DOS ends a text with this byte.
  while (at < end_ && (*at != '\x1A' || at + 1 < end_)) {
    const std::size_t first_cell = cells_.size();
    const char* next = scan_record(at);
    if (next == nullptr) break;
    ++record_count_;
    if (cells_.size() > first_cell)
      records_.push_back({record_count_, static_cast<std::uint32_t>(cells_.size())});
    at = next;
  }
  return at;
}

[[gnu::always_inline]] inline const char* RecordScanner::end_of_field(const char* at) const {
  for (;;) {
    // The lowest bit of `stops` is in the first byte that starts the delimiter, or is at most a CR.
    const std::uint64_t word = load_word(at);
    const std::uint64_t others = word ^ delimiters_;
    const std::uint64_t stops =
        (((others - kEachByte) & ~others) | ((word - kEachByte * ('\r' + 1)) & ~word)) & kEachByte * 0x80;
    if (stops == 0) {
      at += sizeof word;
      continue;
    }
    at += std::countr_zero(stops) / 8;
    if (*at == static_cast<char>(delimiters_)) {
      if (delimiter_.size() <= 1 || std::memcmp(at, delimiter_.data(), delimiter_.size()) == 0) return at;
    } else if (*at == '\n' || *at == '\r') {
      return at;
    }
    ++at;
  }
}

[[gnu::always_inline]] inline void RecordScanner::add_cell(const Value& value, std::uint32_t column) {
  cells_.append() = {value, 0, static_cast<std::uint16_t>(column), 0};
}

[[gnu::always_inline]] inline const char* RecordScanner::opening_quote(const char* at) const {
  while (*at == ' ' && *at != static_cast<char>(delimiters_)) ++at;
  return *at == quote_ ? at : nullptr;
}

const char* RecordScanner::scan_record(const char* at) {
  for (std::uint32_t column = 1;; ++column) {
    const char* const start = at;
    std::string_view field;
    if (const char* opening = opening_quote(at)) {
      if ((at = scan_quoted(opening, field)) == nullptr) return nullptr;
    } else {
      at = end_of_field(at);
      field = {start, at};
    }
    if (field.size() > longest_ || column > kLastColumn || field.starts_with('=') || field.starts_with('#'))
        [[unlikely]] {
      add_unusual(field, start, column);
    } else if (!field.empty()) {
      add_cell(text_cell(field), column);
    }
    if (*at != '\n' && *at != '\r') {
      at += delimiter_.size();
      continue;
    }
    // A CR at the end of a block may be half of a CRLF.
    if (at + (*at == '\r' ? 1 : 0) >= end_) return is_last_ ? end_ : nullptr;
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
  }
}

const char* RecordScanner::scan_quoted(const char* opening, std::string_view& field) {
  const char* closing = opening + 1;
  std::size_t doubled = 0;
  for (;; closing += 2, ++doubled) {
    closing =
        static_cast<const char*>(std::memchr(closing, quote_, static_cast<std::size_t>(end_ - closing)));
    if (closing == nullptr || closing[1] != quote_) break;
  }
  if (closing == nullptr) {
    constexpr std::string_view kAdvice = "; mend the file, or set `quote=''` if it has no fields in quotes";
    if (is_last_) refuse_(opening, fmt::format("a quote opens that is never closed{}", kAdvice));
    if (static_cast<std::size_t>(end_ - opening - 1) - doubled > kLongestField)
      refuse_(opening,
              fmt::format("a quote opens that is not closed within 16 MiB, the limit of a field{}", kAdvice));
    return nullptr;
  }
  const char* end = end_of_field(closing + 1);
  field = {opening + 1, closing};
  if (doubled > 0 || end > closing + 1) field = undoubled(field, *opening, {closing + 1, end});
  return end;
}

std::string_view RecordScanner::undoubled(std::string_view text, char quote, std::string_view tail) {
  char* const start = texts_.allocate(text.size() + tail.size());
  char* out = start;
  for (std::size_t at = 0; at < text.size(); at += text[at] == quote ? 2U : 1U) *out++ = text[at];
  return {start, out + tail.copy(out, tail.size())};
}

void RecordScanner::check_size(std::size_t size, const char* place) const {
  if (size > kLongestField) refuse_(place, "a field is longer than 16 MiB, which is the limit");
  if (size > longest_)
    refuse_(place, fmt::format("a field is longer than SQLite's length limit ({} bytes)", longest_));
}

void RecordScanner::add_unusual(std::string_view field, const char* place, std::uint32_t column) {
  check_size(field.size(), place);
  // A delimiter may end the record.
  if (column > kLastColumn + (field.empty() ? 1 : 0))
    refuse_(place, fmt::format("the record has more than {} fields, which is the limit", kLastColumn));
  if (syntax::is_error_name(field)) return add_cell(Value::of(Kind::kError, field), column);
  if (is_guarded_text(field)) field = undoubled(field.substr(2, field.size() - 3), '"', "");
  if (!field.empty()) add_cell(text_cell(field), column);
}

}  // namespace xlsx::delimited
