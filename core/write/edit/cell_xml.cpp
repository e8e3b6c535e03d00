#include "core/write/edit/cell_xml.h"

#include <fmt/compile.h>

#include <array>
#include <charconv>

#include "core/base/text.h"

namespace xlsx {

namespace {

constexpr bool needs_hex_escape(char byte) {
  return static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
}

/// The bytes that may start something which is not copied as it is.
constexpr auto kMayNeedEscape = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = 0; byte < ' '; ++byte) table[byte] = true;
  for (const char byte : std::string_view("<>&\"_\xEF")) table[static_cast<unsigned char>(byte)] = true;
  return table;
}();

bool starts_with_noncharacter(std::string_view text) {
  return text.starts_with("\uFFFE") || text.starts_with("\uFFFF");
}

/// The escape of the character that follows would supply the last underscore too.
bool would_read_as_escape(std::string_view text) {
  return text.size() >= 7 && text.starts_with("_x") &&
         (text[6] == '_' || needs_hex_escape(text[6]) || starts_with_noncharacter(text.substr(6))) &&
         parse_integer<std::uint16_t>(text.substr(2, 4), 16);
}

/// Takes what it spells from `text`.
char* put_doubtful_character(char* out, std::string_view& text) {
  if (starts_with_noncharacter(text)) {
    out = put_bytes(out, text[2] == '\xBF' ? "_xFFFF_" : "_xFFFE_");
    text.remove_prefix(3);
    return out;
  }
  const char byte = text[0];
  const bool is_hex = needs_hex_escape(byte) || would_read_as_escape(text);
  text.remove_prefix(1);
  if (is_hex) return fmt::format_to(out, "_x{:04X}_", static_cast<unsigned char>(byte));
  switch (byte) {
    case '<': return put_bytes(out, "&lt;");
    case '>': return put_bytes(out, "&gt;");
    case '&': return put_bytes(out, "&amp;");
    case '"': return put_bytes(out, "&quot;");
    case '\t': return put_bytes(out, "&#9;");
    case '\n': return put_bytes(out, "&#10;");
    case '\r': return put_bytes(out, "&#13;");
    default: *out = byte; return out + 1;
  }
}

/// Whether eight bytes can be copied as they are.
bool is_plain_word(const char* bytes) {
  bool is_doubtful = false;
  for (std::size_t i = 0; i < 8; ++i) is_doubtful |= kMayNeedEscape[static_cast<unsigned char>(bytes[i])];
  return !is_doubtful;
}

char* put_escaped(char* out, std::string_view text) {
  const std::string_view whole = text;
  for (; text.size() >= 8 && is_plain_word(text.data()); text.remove_prefix(8))
    out = put_bytes(out, {text.data(), 8});
  // The last eight bytes overlap those before, which saves a loop whose length the processor can't foresee.
  if (whole.size() >= 8 && text.size() < 8 && is_plain_word(&whole[whole.size() - 8]))
    return put_bytes(out + text.size() - 8, {&whole[whole.size() - 8], 8});
  while (!text.empty()) {
    if (kMayNeedEscape[static_cast<unsigned char>(text[0])]) [[unlikely]] {
      out = put_doubtful_character(out, text);
    } else {
      *out++ = text[0];
      text.remove_prefix(1);
    }
  }
  return out;
}

char* put_text_content(char* out, std::string_view text) {
  const bool has_outer_space = !text.empty() && (is_ascii_space(text.front()) || is_ascii_space(text.back()));
  out = has_outer_space ? put_bytes(out, R"( t="inlineStr"><is><t xml:space="preserve">)")
                        : put_bytes(out, R"( t="inlineStr"><is><t>)");
  return put_bytes(put_escaped(out, text), "</t></is></c>");
}

char* put_integer(char* out, std::int64_t number) {
  constexpr std::size_t kMostDigits = 20;
  return std::to_chars(out, out + kMostDigits, number).ptr;
}

/// The fewest digits that read back as the same double.
char* put_real(char* out, double number) { return fmt::format_to(out, FMT_COMPILE("{}"), number); }

std::int64_t serial_milliseconds(const Value& moment, DateSystem system) {
  return kCalendarKinds.has(moment.kind) ? to_serial(moment.integer, system) : moment.integer;
}

char* put_number(char* out, const Value& value, DateSystem system) {
  switch (value.kind) {
    case Kind::kInteger: return put_integer(out, value.integer);
    case Kind::kReal: return put_real(out, value.real);
    case Kind::kDecimal: return put_bytes(out, value.text());
    default: break;
  }
  const std::int64_t serial = serial_milliseconds(value, system);
  return serial % kDay == 0 ? put_integer(out, serial / kDay)
                            : put_real(out, static_cast<double>(serial) / kDay);
}

}  // namespace

std::string escape_string(std::string_view text) {
  std::string xml(room_for_cell(Value::of_text(text)), '\0');
  xml.resize(static_cast<std::size_t>(put_escaped(xml.data(), text) - xml.data()));
  return xml;
}

double cell_number(const Value& value, DateSystem system) {
  if (value.kind == Kind::kReal) return value.real;
  if (value.kind == Kind::kInteger) return static_cast<double>(value.integer);
  if (value.kind == Kind::kDecimal) return parse_double(value.text()).value_or(0);
  return static_cast<double>(serial_milliseconds(value, system)) / kDay;
}

char* put_cell_content(char* out, const Value& value, DateSystem system) {
  switch (value.kind) {
    case Kind::kBlank: return put_bytes(out, "/>");
    case Kind::kText: return put_text_content(out, value.text());
    case Kind::kBoolean:
      return put_bytes(out, value.integer != 0 ? R"( t="b"><v>1</v></c>)" : R"( t="b"><v>0</v></c>)");
    default: return put_bytes(put_number(put_bytes(out, "><v>"), value, system), "</v></c>");
  }
}

void append_formula_cell(std::string& out, std::string_view address, std::string_view formula_xml,
                         const Value& result, std::uint32_t style, DateSystem system) {
  const std::size_t start = out.size();
  out.resize(start + formula_xml.size() + room_for_cell(result));
  char* end = put_bytes(put_bytes(out.data() + start, R"(<c r=")"), address);
  if (style != 0) end = put_integer(put_bytes(end, R"(" s=")"), style);
  const Kind kind = result.kind;
  end = put_bytes(end, kind == Kind::kText      ? R"(" t="str"><f>)"
                       : kind == Kind::kBoolean ? R"(" t="b"><f>)"
                       : kind == Kind::kError   ? R"(" t="e"><f>)"
                                                : R"("><f>)");
  end = put_bytes(put_bytes(end, formula_xml), "</f>");
  if (kind == Kind::kText || kind == Kind::kError) {
    end = put_bytes(end, trim(result.text()).size() < result.size ? R"(<v xml:space="preserve">)" : "<v>");
    end = put_bytes(put_escaped(end, result.text()), "</v>");
  } else if (kind != Kind::kBlank) {
    end = put_bytes(end, "<v>");
    end = put_bytes(
        kind == Kind::kBoolean ? put_integer(end, result.integer) : put_number(end, result, system), "</v>");
  }
  out.resize(static_cast<std::size_t>(put_bytes(end, "</c>") - out.data()));
}

void append_cell(std::string& out, std::string_view letters, std::string_view row_digits, const Value& value,
                 std::uint32_t style, DateSystem system) {
  const std::size_t start = out.size();
  out.resize(start + room_for_cell(value));
  char* end = put_bytes(put_bytes(put_bytes(out.data() + start, R"(<c r=")"), letters), row_digits);
  if (style != 0) end = put_integer(put_bytes(end, R"(" s=")"), style);
  end = put_cell_content(put_bytes(end, "\""), value, system);
  out.resize(static_cast<std::size_t>(end - out.data()));
}

}  // namespace xlsx
