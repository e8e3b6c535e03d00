#include "core/base/text.h"

#include <algorithm>
#include <array>

#include "core/base/utf8.h"
#include "core/calc/functions/adapter.h"
#include "core/calc/functions/families.h"
#include "core/calc/functions/gathering.h"
#include "core/calc/functions/wildcards.h"
#include "core/intl/letters.h"
#include "core/intl/unicode.h"

// Lengths and positions count UTF-16 units, of which an emoji has two.

namespace xlsx::calc {
namespace text {
namespace {

using Text = std::string_view;

constexpr Whole kMostUnits = 32'767;
/// No text of more bytes fits a cell.
constexpr std::size_t kMostBytes = 3 * kMostUnits;

void expect(bool condition) { require(condition, ErrorCode::kValue); }

Whole units_of(const Utf8Character& character) { return character.size == 4 ? 2 : 1; }

Whole length(Text text) {
  Whole units = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Utf8Character next = first_character(text.substr(at));
    units += units_of(next);
    at += next.size;
  }
  return units;
}

/// The bytes that the first so many units take.
std::size_t bytes_of(Text text, Whole units) {
  std::size_t at = 0;
  while (units > 0 && at < text.size()) {
    const Utf8Character next = first_character(text.substr(at));
    units -= units_of(next);
    at += next.size;
  }
  if (units < 0) throw Declined{"cuts an emoji or a like character in half"};
  return at;
}

Whole count_of(double number) {
  expect(number >= 0);
  return static_cast<Whole>(std::min(number, 0x1p31));
}

/// What LEFT or RIGHT took. Some releases of Excel count an emoji as one here, and others as two.
Text end_part(Text part, Text whole) {
  if (part.size() < whole.size() && length(part) != static_cast<Whole>(count_characters(part)))
    throw Declined{
        "calls LEFT or RIGHT across an emoji or a like character, which releases of Excel count differently"};
  return part;
}

Text left(Text text, Optional<double, 1> count) {
  return end_part(text.substr(0, bytes_of(text, count_of(count))), text);
}

Text right(Text text, Optional<double, 1> count) {
  return end_part(text.substr(bytes_of(text, std::max<Whole>(length(text) - count_of(count), 0))), text);
}

Text middle(Text text, Whole start, double count) {
  expect(start >= 1);
  text.remove_prefix(bytes_of(text, start - 1));
  return text.substr(0, bytes_of(text, count_of(count)));
}

std::string replace(Text text, Whole start, double count, Text with) {
  expect(start >= 1);
  const std::size_t from = bytes_of(text, start - 1);
  return std::string(text).replace(from, bytes_of(text.substr(from), count_of(count)), with);
}

std::string substitute(Text text, Text old, Text with, const std::optional<Whole>& instance) {
  expect(instance.value_or(1) >= 1);
  std::string result;
  Whole seen = 0;
  for (std::size_t at = 0; !old.empty() && (at = text.find(old)) != Text::npos;
       text.remove_prefix(at + old.size())) {
    ++seen;
    result.append(text.substr(0, at)).append(instance.value_or(seen) == seen ? with : old);
    expect(result.size() <= kMostBytes);
  }
  return result.append(text);
}

/// The text from a position on, which may lie just past its end.
Text from_position(Text text, Whole start) {
  expect(start >= 1 && start <= length(text) + 1);
  return text.substr(bytes_of(text, start - 1));
}

Whole find(Text wanted, Text text, Optional<Whole, 1> start) {
  text = from_position(text, start);
  const std::size_t at = text.find(wanted);
  expect(at != Text::npos);
  return start + length(text.substr(0, at));
}

Whole search(Text pattern, Text text, Optional<Whole, 1> start) {
  text = from_position(text, start);
  const std::optional<std::size_t> before = Wildcards(pattern).find(text);
  if (!before || (text.empty() && !pattern.empty())) throw Fault{ErrorCode::kValue};
  std::size_t at = 0;
  for (std::size_t i = 0; i < *before; ++i) at += first_character(text.substr(at)).size;
  return start + length(text.substr(0, at));
}

/// `is_upper(follows_letter)` picks the case of each character.
template <typename IsUpper>
std::string recased(Text text, IsUpper is_upper) {
  std::string result;
  bool follows_letter = false;
  while (!text.empty()) {
    const Utf8Character next = first_character(text);
    const char32_t changed =
        is_upper(follows_letter) ? to_upper_letter(next.code) : to_lower_letter(next.code);
    const bool ends_word =
        text.size() == next.size || !is_unicode_letter(first_character(text.substr(next.size)).code);
    if (changed == next.code || next.code == U'µ') {
      result += text.substr(0, next.size);
    } else {
      append_utf8(result, next.code == U'Σ' && follows_letter && ends_word ? U'ς' : changed);
    }
    follows_letter = is_unicode_letter(next.code);
    text.remove_prefix(next.size);
  }
  return result;
}

std::string upper(Text text) {
  return recased(text, [](bool /*follows_letter*/) { return true; });
}
std::string lower(Text text) {
  return recased(text, [](bool /*follows_letter*/) { return false; });
}
std::string proper(Text text) {
  return recased(text, [](bool follows_letter) { return !follows_letter; });
}

std::string trimmed(Text text) {
  std::string result;
  for (const char c : text) {
    if (c != ' ' || (!result.empty() && result.back() != ' ')) result.push_back(c);
  }
  if (result.ends_with(' ')) result.pop_back();
  return result;
}

std::string cleaned(Text text) {
  std::string result(text);
  std::erase_if(result, [](char c) { return static_cast<unsigned char>(c) < ' '; });
  return result;
}

std::string repeated(Text text, double times) {
  const Whole count = count_of(times);
  expect(count * length(text) <= kMostUnits);
  std::string result;
  for (Whole i = 0; i < count && !text.empty(); ++i) result += text;
  return result;
}

bool exact(Text a, Text b) { return a == b; }

std::string concatenate(const Repeated<Text>& parts) {
  std::string result;
  for (const auto& [part] : parts) result += part;
  return result;
}

void check_joined(const std::string& joined, bool is_complete) {
  if (joined.size() > kMostBytes || (is_complete && length(joined) > kMostUnits))
    throw Fault{ErrorCode::kCalc};
}

std::string concat(Context& context, Operands parts) {
  std::string result;
  for_each_value(context, parts, [&](const Scalar& value, bool /*is_direct*/) {
    result += context.text(value);
    check_joined(result, false);
  });
  check_joined(result, true);
  return result;
}

/// Puts the delimiters between its items, each in turn.
class Joiner {
 public:
  Joiner(Context& context, const Grid& delimiters, bool skips_empty)
      : context_(context), skips_empty_(skips_empty) {
    if (delimiters.size() > kMostBytes) throw Declined{"calls TEXTJOIN with a vast range of delimiters"};
    for (std::size_t i = 0; i < delimiters.size(); ++i) delimiters_.push_back(context.text(delimiters.at(i)));
    skips_empty_ = skips_empty || std::ranges::all_of(delimiters_, &Text::empty);
  }

  void add(const Grid& items) {
    std::size_t next = 0;
    items.for_each_filled([&](const Scalar& value, std::size_t row, std::size_t column) {
      const std::size_t position = row * items.columns() + column;
      add_blanks(position - std::exchange(next, position + 1));
      add(context_.text(value));
    });
    add_blanks(items.size() - next);
  }
  [[nodiscard]] const std::string& result() const { return result_; }

 private:
  void add(Text item) {
    context_.tick();
    if (item.empty() && skips_empty_) return;
    if (count_ > 0) result_ += delimiters_[(count_ - 1) % delimiters_.size()];
    ++count_;
    check_joined(result_.append(item), false);
  }
  void add_blanks(std::size_t count) {
    for (; count > 0 && !skips_empty_; --count) add("");
  }

  Context& context_;
  std::vector<Text> delimiters_;
  bool skips_empty_;
  std::size_t count_ = 0;
  std::string result_;
};

std::string join(Context& context, const Grid& delimiters, const std::optional<bool>& skips_empty,
                 Operands parts) {
  Joiner joiner(context, delimiters, skips_empty.value_or(true));
  for (const Operand& part : parts) {
    if (!part.is_reference()) joiner.add(context.grid_of(part));
    for (const Range& range : part.ranges) joiner.add(context.grid_of(range));
  }
  check_joined(joiner.result(), true);
  return joiner.result();
}

std::string character(Whole code) {
  expect(code >= 1 && code <= 255);
  const std::string byte(1, static_cast<char>(code));
  return code < 128 ? byte : to_utf8(byte, "windows-1252");
}

Whole unicode(Text text) {
  expect(!text.empty());
  return first_character(text).code;
}

Whole code(Text text) {
  const Whole point = unicode(text);
  if (point < 128 || (point >= 160 && point <= 255)) return point;
  for (Whole byte = 128; byte < 160; ++byte) {
    if (text.starts_with(character(byte))) return byte;
  }
  // From the Cyrillic block to the punctuation, and among the ideographs, Windows has no look-alike to offer.
  if ((point >= 0x400 && point < 0x4BB) || (point >= 0x3040 && point < 0xD800 && point != 0x30FB)) return '?';
  throw Declined{"calls CODE with a character that Windows-1252 lacks"};
}

Scalar unicode_character(Context& context, Whole point) {
  expect(point >= 1 && point <= 0x10FFFF);
  if (is_surrogate(static_cast<char32_t>(point)) || (point & 0xFFFE) == 0xFFFE)
    return ErrorCode::kNotAvailable;
  std::string result;
  append_utf8(result, static_cast<char32_t>(point));
  return context.keep(result);
}

/// Of a range it takes the first cell, and of an array each value.
Operand only_text(Context& context, const Cells& values) {
  const Grid taken = context.settled(values.is_reference() ? values.part(0, 0, 1, 1) : Grid(values));
  const Array& texts = context.new_array(taken.rows(), taken.columns());
  for (std::size_t i = 0; i < taken.size(); ++i) {
    const Scalar value = taken.at(i);
    texts.values[i] = value.is_text() || value.is_error() ? value : Scalar::of_text("");
  }
  return context.to_operand(Grid(texts));
}

Scalar hyperlink(Scalar link, const std::optional<Scalar>& label) { return label.value_or(link); }

constexpr std::array kFunctions{
    function<length>("LEN"),
    function<left>("LEFT"),
    function<right>("RIGHT"),
    function<middle>("MID"),
    function<replace>("REPLACE"),
    function<substitute>("SUBSTITUTE"),
    function<find>("FIND"),
    function<search>("SEARCH"),
    function<upper>("UPPER"),
    function<lower>("LOWER"),
    function<proper>("PROPER"),
    function<trimmed>("TRIM"),
    function<cleaned>("CLEAN"),
    function<repeated>("REPT"),
    function<exact>("EXACT"),
    function<concatenate>("CONCATENATE"),
    function<concat>("CONCAT"),
    function<join>("TEXTJOIN"),
    function<character>("CHAR"),
    function<code>("CODE"),
    function<unicode_character>("UNICHAR"),
    function<unicode>("UNICODE"),
    function<only_text>("T", kTakesEachReference),
    function<hyperlink>("HYPERLINK"),
};

}  // namespace
}  // namespace text

std::span<const Function> text_functions() { return text::kFunctions; }

}  // namespace xlsx::calc
