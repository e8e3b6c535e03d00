#include "core/format/biff/formula_constants.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string_view>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/format/biff/stored_values.h"
#include "core/intl/unicode.h"

namespace xlsx {

namespace {

bool append_xls_element(TokenBytes& bytes, const FormulaContext& context, std::string& text) {
  const std::uint32_t type = bytes.number(1);
  if (type == 2)
    return append_text_constant(bytes, context.version == BiffVersion::k8 ? 2 : 1, context, text);
  TokenBytes value(bytes.take(8));
  switch (type) {
    case 0: return true;
    case 1: return append_number_constant(value, text);
    case 4: text += value.number(1) != 0 ? "TRUE" : "FALSE"; return true;
    case 16: return append_error_constant(value, text);
    default: return false;
  }
}

bool append_xlsb_element(TokenBytes& bytes, const FormulaContext& context, std::string& text) {
  switch (bytes.number(1)) {
    case 0: return append_number_constant(bytes, text);
    case 1: return append_text_constant(bytes, 2, context, text);
    case 2: text += bytes.number(1) != 0 ? "TRUE" : "FALSE"; return true;
    case 4: {
      TokenBytes value(bytes.take(4));
      return append_error_constant(value, text);
    }
    default: return false;
  }
}

}  // namespace

bool append_number_constant(TokenBytes& bytes, std::string& text) {
  // Excel writes an exponent only where plain digits would be longer than this.
  constexpr int kLongestPlain = 21;
  const std::uint64_t low = bytes.number(4);
  const auto number = std::bit_cast<double>(std::uint64_t{bytes.number(4)} << 32U | low);
  if (!std::isfinite(number)) return false;
  const Decimal decimal = Decimal::from_double_as_shown(number);
  const int magnitude = decimal.magnitude();
  const int length = magnitude > 0 ? magnitude : 2 - magnitude + decimal.significant_digits();
  text += length <= kLongestPlain ? decimal.to_text() : fmt::format("{:.15G}", number);
  return true;
}

bool append_error_constant(TokenBytes& bytes, std::string& text) {
  const std::string_view error = stored_error_text(bytes.number(1), "");
  text += error;
  return !error.empty();
}

bool append_text_constant(TokenBytes& bytes, std::size_t count_size, const FormulaContext& context,
                          std::string& text) {
  const std::size_t count = bytes.number(count_size);
  const bool is_wide = context.version == BiffVersion::k12 ||
                       (context.version == BiffVersion::k8 && (bytes.number(1) & 1U) != 0);
  const std::size_t unit_size = is_wide ? 2 : 1;
  const std::string_view stored = bytes.take(count * unit_size);
  // A formula quotes text as SQL quotes a name.
  if (is_wide) {
    text += quote_name(from_utf16(stored));
  } else if (is_all_ascii(stored)) {
    text += quote_name(stored);
  } else {
    text += quote_name(to_utf8(stored, context.version < BiffVersion::k8 ? context.encoding : "ISO-8859-1"));
  }
  return !bytes.has_overrun();
}

bool append_array_constant(TokenBytes& bytes, const FormulaContext& context, std::string& text) {
  const bool is_xlsb = context.version == BiffVersion::k12;
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  if (is_xlsb) {
    rows = bytes.number(4);
    columns = bytes.number(4);
  } else {
    const std::uint64_t bias = context.version == BiffVersion::k8 ? 1 : 0;
    columns = bytes.number(1) + bias;
    rows = bytes.number(2) + bias;
    if (columns == 0) columns = 256;
  }
  for (std::uint64_t i = 0; i < rows * columns; ++i) {
    const char separator = i % columns == 0 ? ';' : ',';
    text += i == 0 ? '{' : separator;
    const bool is_valid =
        is_xlsb ? append_xlsb_element(bytes, context, text) : append_xls_element(bytes, context, text);
    if (!is_valid || bytes.has_overrun() || text.size() > kLongestFormula) return false;
  }
  text += '}';
  return rows * columns > 0;
}

}  // namespace xlsx
