#include "core/crypto/biff_cipher.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/container/fields.h"
#include "core/crypto/crypto_api.h"
#include "core/crypto/passwords.h"
#include "core/intl/unicode.h"

namespace xlsx {

namespace {

/// Older programs ignore the rest of a longer password.
constexpr std::size_t kLongestOldPassword = 15;

/// RC4 with a new key for each block of the stream (MS-OFFCRYPTO 2.3.5 and 2.3.6).
class Rc4Cipher final : public BiffCipher {
 public:
  Rc4Cipher(HashKind hash, std::string secret, std::size_t key_size)
      : hash_(hash), secret_(std::move(secret)), key_size_(key_size) {}

  void decrypt(std::uint64_t offset, std::span<char> data) override {
    while (!data.empty()) {
      load(offset / stream_.size());
      const std::size_t at = offset % stream_.size();
      const std::span<char> piece = data.first(std::min(data.size(), stream_.size() - at));
      std::transform(piece.begin(), piece.end(), stream_.data() + at, piece.begin(), std::bit_xor<>());
      data = data.subspan(piece.size());
      offset += piece.size();
    }
  }

  bool opens(std::string verifier) {
    decrypt(0, verifier);
    return hash_of(hash_, verifier.substr(0, 16)) == verifier.substr(16);
  }

 private:
  void load(std::uint64_t block) {
    if (block == block_) return;
    std::string key = hash_of(hash_, secret_ + counter_bytes(block)).substr(0, key_size_);
    // A key of 40 bits is filled up to 128.
    if (key_size_ == 5) key.resize(16);
    fill_with_rc4(key, stream_);
    block_ = block;
  }

  HashKind hash_;
  std::string secret_;
  std::size_t key_size_;
  std::optional<std::uint64_t> block_;
  std::array<char, 1024> stream_{};
};

/// `derive` makes the secret from a password in UTF-16.
std::unique_ptr<BiffCipher> open_rc4(std::string_view file_pass, HashKind hash, std::size_t key_size,
                                     std::string_view verifier, const Resources& resources,
                                     const std::function<std::string(const std::string&)>& derive) {
  const auto attempt = [&](std::string_view password) -> std::optional<std::string> {
    const std::string whole = password_in_utf16(password);
    for (const std::string& units : {whole, whole.substr(0, 2 * kLongestOldPassword)}) {
      std::string secret = derive(units);
      if (Rc4Cipher(hash, secret, key_size).opens(std::string(verifier))) return secret;
    }
    return std::nullopt;
  };
  return std::make_unique<Rc4Cipher>(hash, find_key(fmt::format("RC4 {}", file_pass), resources, attempt),
                                     key_size);
}

std::unique_ptr<BiffCipher> open_plain_rc4(std::string_view header, const Resources& resources) {
  if (header.size() < 52) fail_encryption_header();
  return open_rc4(
      header, HashKind::kMd5, 16, header.substr(20, 32), resources, [&](const std::string& units) {
        const std::string salted = hash_of(HashKind::kMd5, units).substr(0, 5).append(header.substr(4, 16));
        std::string repeated;
        for (int i = 0; i < 16; ++i) repeated += salted;
        return hash_of(HashKind::kMd5, repeated).substr(0, 5);
      });
}

std::unique_ptr<BiffCipher> open_crypto_api(std::string_view bytes, const Resources& resources) {
  const CryptoApiHeader header(bytes, CryptoApiHeader::Cipher::kRc4);
  return open_rc4(
      bytes, HashKind::kSha1, header.key_size, header.verifier, resources,
      [&](const std::string& units) { return hash_of(HashKind::kSha1, std::string(header.salt) + units); });
}

/// The XOR obfuscation of MS-OFFCRYPTO 2.3.7, method 1.
class XorCipher final : public BiffCipher {
 public:
  XorCipher(std::string password, std::uint64_t key) {
    password.append("\xBB\xFF\xFF\xBA\xFF\xFF\xB9\x80\x00\xBE\x0F\x00\xBF\x0F\x00", 15);
    for (std::size_t at = 0; at < mask_.size(); ++at) {
      mask_[at] = std::rotl(
          static_cast<std::uint8_t>(static_cast<std::uint8_t>(password[at]) ^ (key >> (at % 2 * 8))), 2);
    }
  }

  void decrypt(std::uint64_t offset, std::span<char> data) override {
    std::uint64_t at = offset + data.size();
    for (char& byte : data)
      byte = static_cast<char>(std::rotl(static_cast<std::uint8_t>(byte), 3) ^ mask_[at++ % mask_.size()]);
  }

 private:
  std::array<std::uint8_t, 16> mask_{};
};

/// The specification's two tables are the states of one shift register, so they are computed here.
unsigned xor_key_of(std::string_view password) {
  const auto step = [](unsigned state) {
    return ((state << 1U) & 0xFFFFU) ^ ((state & 0x8000U) != 0 ? 0x1021U : 0U);
  };
  unsigned key = 0;
  unsigned weight = 0x8000;
  unsigned initial = 0xFFFF;
  for (const char byte : std::string(password.rbegin(), password.rend())) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      weight = step(weight);
      initial = step(initial);
      if ((static_cast<unsigned char>(byte) & 0x7FU & (1U << bit)) != 0) key ^= weight;
    }
  }
  return key ^ initial;
}

unsigned xor_verifier_of(std::string_view password) {
  unsigned verifier = 0;
  const auto add = [&](unsigned byte) {
    verifier = (((verifier << 1U) & 0x7FFFU) | (verifier >> 14U)) ^ byte;
  };
  for (const char byte : std::string(password.rbegin(), password.rend()))
    add(static_cast<unsigned char>(byte));
  add(static_cast<unsigned>(password.size()));
  return verifier ^ 0xCE4BU;
}

/// The password was typed in a code page that the file does not name.
std::vector<std::string> single_byte_spellings(std::string_view password) {
  const std::string units = password_in_utf16(password).substr(0, 2 * kLongestOldPassword);
  std::vector<std::string> spellings(1);
  for (std::size_t at = 0; at < units.size(); at += 2) spellings[0] += units[units[at] != 0 ? at : at + 1];
  if (is_all_ascii(password)) return spellings;
  for (const int page : {1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 874}) {
    std::string bytes;
    for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
    const std::string table = password_in_utf16(to_utf8(bytes, fmt::format("windows-{}", page)));
    std::string& spelling = spellings.emplace_back();
    for (std::size_t at = 0; at < units.size(); at += 2) {
      std::size_t byte = 0;
      while (byte < bytes.size() && bytes_field(table, 2 * byte, 2) != bytes_field(units, at, 2)) ++byte;
      spelling += byte < bytes.size() ? bytes[byte] : '?';
    }
  }
  return spellings;
}

std::unique_ptr<BiffCipher> open_xor(std::string_view header, const Resources& resources) {
  if (header.size() < 4) fail_encryption_header();
  const std::uint64_t key = number_field(header, 0, 2);
  const auto attempt = [&](std::string_view password) -> std::optional<std::string> {
    for (const std::string& bytes : single_byte_spellings(password)) {
      if (!bytes.empty() && xor_key_of(bytes) == key && xor_verifier_of(bytes) == number_field(header, 2, 2))
        return bytes;
    }
    return std::nullopt;
  };
  return std::make_unique<XorCipher>(find_key(fmt::format("XOR {}", header), resources, attempt), key);
}

}  // namespace

std::unique_ptr<BiffCipher> BiffCipher::open(std::string_view file_pass, bool is_biff8, const Input& input,
                                             Resources& resources) {
  return about(input.source().label(), [&] {
    if (!is_biff8) return open_xor(file_pass, resources);
    const std::string_view header = bytes_field(file_pass, 2);
    if (number_field(file_pass, 0, 2) == 0) return open_xor(header, resources);
    return number_field(header, 2, 2) == 1 ? open_plain_rc4(header, resources)
                                           : open_crypto_api(header, resources);
  });
}

}  // namespace xlsx
