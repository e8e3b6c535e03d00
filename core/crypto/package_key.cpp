#include "core/crypto/package_key.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/fields.h"
#include "core/crypto/crypto_api.h"
#include "core/crypto/passwords.h"
#include "core/xml/parser.h"

namespace xlsx {

namespace {

/// MS-OFFCRYPTO 2.3.4.5 to 2.3.4.9.
PackageKey find_standard_key(std::string_view info, const Resources& resources) {
  constexpr HashKind kHash = HashKind::kSha1;
  const CryptoApiHeader header(info, CryptoApiHeader::Cipher::kAes);
  const auto attempt = [&](std::string_view password) -> std::optional<std::string> {
    const std::string hash =
        hash_of(kHash, spin_password(kHash, header.salt, password, 50'000, resources) + counter_bytes(0));
    std::string key;
    for (const char filler : {'\x36', '\x5C'}) {
      std::string block(64, filler);
      std::transform(hash.begin(), hash.end(), block.begin(), block.begin(), std::bit_xor<>());
      key += hash_of(kHash, block);
    }
    key.resize(header.key_size);
    const std::string verifier = Aes(key, Aes::Mode::kEcb).decrypted(header.verifier);
    if (!verifier.substr(16).starts_with(hash_of(kHash, verifier.substr(0, 16)))) return std::nullopt;
    return key;
  };
  return {find_key(info, resources, attempt)};
}

/// The data and its key each have a cipher and a hash of their own.
struct AgileCipher {
  explicit AgileCipher(const Element& element) : salt(from_base64(element.get("saltValue"))) {
    const std::string_view cipher = element.get("cipherAlgorithm");
    const std::string_view chaining = element.get("cipherChaining");
    if (cipher.empty() || salt.empty() || salt.size() > PackageKey::kLongestSalt) fail_encryption_header();
    if (cipher != "AES") refuse_encryption(cipher);
    if (chaining != "ChainingModeCBC" && chaining != "ChainingModeCFB") fail_encryption_header();
    mode = chaining == "ChainingModeCBC" ? Aes::Mode::kCbc : Aes::Mode::kCfb8;
    key_size = parse_integer<std::size_t>(element.get("keyBits")).value_or(0) / 8;
    if (!Aes::is_key_size(key_size)) fail_encryption_header();
    hash = hash_named(element.get("hashAlgorithm"));
  }

  static HashKind hash_named(std::string_view name) {
    std::string plain(name);
    std::erase(plain, '-');
    if (plain == "MD5") return HashKind::kMd5;
    if (plain == "SHA1") return HashKind::kSha1;
    if (plain == "SHA256") return HashKind::kSha256;
    if (plain == "SHA384") return HashKind::kSha384;
    if (plain == "SHA512") return HashKind::kSha512;
    refuse_encryption(fmt::format("the hash {}", name));
  }

  std::string salt;
  Aes::Mode mode = Aes::Mode::kCbc;
  std::size_t key_size = 0;
  HashKind hash = HashKind::kSha1;
};

/// MS-OFFCRYPTO 2.3.4.10.
struct AgileHeader final : XmlHandler {
  void open(const Element& element) override {
    const auto bytes = [&](std::string_view attribute) { return from_base64(element.get(attribute)); };
    if (element.is("encryption", "keyData")) {
      data.emplace(element);
    } else if (element.is("encryption", "dataIntegrity")) {
      integrity = {bytes("encryptedHmacKey"), bytes("encryptedHmacValue")};
    } else if (element.is("keyEncryptor", "encryptedKey") && element.find("X509Certificate")) {
      has_certificate = true;
    } else if (element.is("keyEncryptor", "encryptedKey")) {
      wrapping.emplace(element);
      rounds = checked_spin_count(element.get("spinCount"));
      verifier = bytes("encryptedVerifierHashInput");
      verifier_hash = bytes("encryptedVerifierHashValue");
      key = bytes("encryptedKeyValue");
    }
  }

  std::optional<AgileCipher> data;
  std::optional<AgileCipher> wrapping;
  bool has_certificate = false;
  std::uint32_t rounds = 0;
  /// These are encrypted.
  std::optional<PackageKey::Integrity> integrity;
  std::string verifier;
  std::string verifier_hash;
  std::string key;
};

/// MS-OFFCRYPTO 2.3.4.11 to 2.3.4.14.
PackageKey find_agile_key(std::string_view info, const Resources& resources) {
  AgileHeader header;
  const std::string_view xml = bytes_field(info, 8);
  // Some writers pad the stream.
  XmlParser(header, "the password-protected workbook's encryption header")
      .feed(xml.substr(0, xml.rfind('>') + 1), true);
  if (header.has_certificate && !header.wrapping) refuse_encryption("a certificate");
  if (!header.data || !header.wrapping) fail_encryption_header();
  const AgileCipher& data = *header.data;
  const AgileCipher& wrapping = *header.wrapping;
  if (header.key.size() < data.key_size || header.verifier.size() < wrapping.salt.size() ||
      header.verifier_hash.size() < hash_size(wrapping.hash))
    fail_encryption_header();

  const auto attempt = [&](std::string_view password) -> std::optional<std::string> {
    const std::string hash = spin_password(wrapping.hash, wrapping.salt, password, header.rounds, resources);
    const auto unwrap = [&](std::string_view bytes, const char* block, std::size_t size) {
      std::string key = hash_of(wrapping.hash, hash + block);
      key.resize(wrapping.key_size, '\x36');
      return Aes(key, wrapping.mode).decrypted(bytes, wrapping.salt).substr(0, size);
    };
    const std::string verifier = unwrap(header.verifier, kVerifierBlock, wrapping.salt.size());
    if (hash_of(wrapping.hash, verifier) !=
        unwrap(header.verifier_hash, kVerifierHashBlock, hash_size(wrapping.hash)))
      return std::nullopt;
    return unwrap(header.key, kKeyBlock, data.key_size);
  };
  PackageKey found{find_key(info, resources, attempt), data.mode, data.hash, data.salt};
  if (header.integrity) {
    const Aes aes(found.key, data.mode);
    const auto decrypt = [&](std::string_view bytes, const char* block) {
      return aes.decrypted(bytes, hash_of(data.hash, data.salt + block)).substr(0, hash_size(data.hash));
    };
    found.integrity = {decrypt(header.integrity->key, kIntegrityKeyBlock),
                       decrypt(header.integrity->code, kIntegrityCodeBlock)};
  }
  return found;
}

}  // namespace

PackageKey find_package_key(std::string_view info, const Resources& resources) {
  switch (number_field(info, 2, 2)) {
    case 2: return find_standard_key(info, resources);
    case 3: refuse_encryption("an add-in (extensible encryption)");
    case 4: return find_agile_key(info, resources);
    default: fail_encryption_header();
  }
}

}  // namespace xlsx
