#include "core/base/utf8.h"

#include <doctest/doctest.h>

#include "core/intl/unicode.h"
#include "core/xml/scanner.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("UTF-8 is decoded as ICU decodes it" * doctest::test_suite("properties")) {
  check_property(5000, [] {
    std::string bytes(1, static_cast<char>(any_from(0x70, 0xFF)));
    for (int more = any_from(0, 3); more > 0; --more) bytes += static_cast<char>(any_from(0x7C, 0xC3));
    const Utf8Character character = first_character(bytes);
    if (character.code < Utf8Character::kMalformed) {
      std::string encoded;
      append_utf8(encoded, character.code);
      RC_ASSERT(encoded == bytes.substr(0, character.size));
      RC_ASSERT(is_valid_utf8(encoded));
    } else {
      for (std::size_t size = 1; size <= bytes.size(); ++size)
        RC_ASSERT(!is_valid_utf8(bytes.substr(0, size)));
    }
  });
}

TEST_CASE("the scanner takes exactly the multi-byte characters that XML allows") {
  int disagreements = 0;
  for (int lead = 0x80; lead <= 0xFF; ++lead) {
    for (int second = 0x7F; second <= 0xC0; ++second) {
      for (const char* tail : {"", "\x80", "\xBD", "\xBE", "\xBF", "\xC0", "\x80\x80", "\xBF\xBF"}) {
        const std::string text = std::string{static_cast<char>(lead), static_cast<char>(second)} + tail;
        const bool is_allowed = is_valid_utf8(text) && text != "\uFFFE" && text != "\uFFFF";
        const std::string xml = "<t>" + text + "<" + std::string(kScanPadding, '\0');
        bool is_encoded = false;
        if ((scan_text(xml.data() + 3, is_encoded) != nullptr) != is_allowed) ++disagreements;
      }
    }
  }
  CHECK(disagreements == 0);
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
