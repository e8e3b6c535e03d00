#include "core/intl/decoder.h"

#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <cstring>

#include "core/intl/icu.h"
#include "core/intl/unicode.h"

namespace xlsx {
namespace {

std::size_t valid_utf8_size(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t at = 0; at < text.size();) {
    if (std::uint64_t word = 0; at + sizeof word <= text.size()) {
      std::memcpy(&word, bytes + at, sizeof word);
      if ((word & 0x8080808080808080U) == 0) {
        at += sizeof word;
        continue;
      }
    }
    const std::size_t start = at;
    UChar32 code = 0;
    U8_NEXT(bytes, at, text.size(), code);  // NOLINT
    if (code < 0) return start;
  }
  return text.size();
}

}  // namespace

Decoder::Decoder(const std::string& encoding) : converter_(nullptr, ucnv_close) {
  if (ucnv_compareNames(encoding.c_str(), "UTF-8") == 0) return;
  UErrorCode status = U_ZERO_ERROR;
  converter_.reset(ucnv_open(check_encoding(encoding).c_str(), &status));
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  check_icu(status);
}

bool Decoder::pass_utf8(std::string_view bytes, bool is_last, std::string& out) {
  const std::size_t start = out.size();
  out.append(unfinished_).append(bytes);
  const std::size_t end = start + valid_utf8_size(std::string_view(out).substr(start));
  unfinished_.assign(out, end);
  out.resize(end);
  return unfinished_.size() < (is_last ? 1U : U8_MAX_LENGTH);
}

bool Decoder::decode(std::string_view bytes, bool is_last, std::string& out) {
  if (!converter_) return pass_utf8(bytes, is_last, out);
  // There is room for all, so no character is split between two pieces.
  wide_.resize(4 * bytes.size() + 64);
  char16_t* end = wide_.data();
  const char* next = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, end + wide_.size(), &next, next + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  icu::UnicodeString(0, wide_.data(), static_cast<int32_t>(end - wide_.data())).toUTF8String(out);
  return succeeded(status);
}

}  // namespace xlsx
