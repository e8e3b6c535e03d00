#include "core/crypto/passwords.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/utf8.h"

namespace xlsx {

namespace {

constexpr std::uint32_t kRoundsBetweenChecks = 4096;

}  // namespace

std::string find_key(std::string_view lock, const Resources& resources, const TryPassword& attempt) {
  Keyring& keyring = resources.keyring();
  const std::string name = hash_of(HashKind::kSha256, lock);
  std::optional<std::string> key = keyring.key_of(name);
  if (key) return *key;
  key = attempt("VelvetSweatshop");
  // A copy, because the host's progress handler runs meanwhile and may change the list.
  const std::vector<std::string> passwords = keyring.passwords();
  for (auto password = passwords.begin(); !key && password != passwords.end(); ++password) {
    resources.check_interrupt();
    key = attempt(*password);
  }
  if (key) {
    keyring.keep_key(name, *key);
    return *key;
  }
  if (passwords.empty())
    fail("the workbook is password-protected, and no password is set; give it with `xlsx_password('...')`");
  if (passwords.size() == 1)
    fail(
        "the workbook is password-protected, and the password that is set is wrong; give the right one with "
        "`xlsx_password('...')`");
  fail(
      "the workbook is password-protected, and the {} passwords that are set are wrong; give the right one "
      "with `xlsx_password('...')`",
      passwords.size());
}

std::string password_in_utf16(std::string_view password) {
  std::string units;
  const auto add = [&](char32_t unit) { units.append(counter_bytes(unit), 0, 2); };
  while (!password.empty()) {
    const auto [code, size] = first_character(password);
    password.remove_prefix(size);
    if (code >= Utf8Character::kMalformed) {
      add(0xFFFD);
    } else if (code > 0xFFFF) {
      add(0xD800 + ((code - 0x10000) >> 10U));
      add(0xDC00 + (code & 0x3FFU));
    } else {
      add(code);
    }
  }
  return units;
}

std::uint32_t checked_spin_count(std::string_view text) {
  constexpr std::uint64_t kMostRounds = 10'000'000;
  const auto rounds = parse_integer<std::uint64_t>(text);
  if (!rounds) fail_encryption_header();
  if (*rounds > kMostRounds)
    fail("the encryption has a spin count of {}, and the limit is 10 million; save the workbook again",
         *rounds);
  return static_cast<std::uint32_t>(*rounds);
}

std::string spin_password(HashKind kind, std::string_view salt, std::string_view password,
                          std::uint32_t rounds, const Resources& resources) {
  std::string block = counter_bytes(0) + hash_of(kind, std::string(salt) + password_in_utf16(password));
  for (std::uint32_t round = 0; round < rounds; ++round) {
    if (round % kRoundsBetweenChecks == 0) resources.check_interrupt();
    counter_bytes(round).copy(block.data(), 4);
    hash_into(kind, block, block.data() + 4);
  }
  return block.substr(4);
}

std::string stretch_key(std::string_view key, std::string_view salt, std::uint32_t rounds, std::size_t size,
                        const Resources& resources) {
  Hmac hmac(HashKind::kSha1, key);
  std::string stretched;
  for (char block = 1; stretched.size() < size; ++block) {
    std::string link = std::string(salt) + std::string(3, '\0') + block;
    std::string sum(hash_size(HashKind::kSha1), '\0');
    for (std::uint32_t round = 0; round < rounds; ++round) {
      if (round % kRoundsBetweenChecks == 0) resources.check_interrupt();
      hmac.add(link);
      hmac.finish(link);
      std::transform(sum.begin(), sum.end(), link.begin(), sum.begin(), std::bit_xor<>());
    }
    stretched += sum;
  }
  return stretched.substr(0, size);
}

void refuse_encryption(std::string_view method) {
  fail(
      "the workbook is encrypted with {}, which is not supported; save it as xlsx from a current spreadsheet "
      "program, with or without a password",
      shorten(method, 80));
}

void fail_encryption_header() {
  fail("the workbook is password-protected, and its encryption header is damaged; save or download it again");
}

}  // namespace xlsx
