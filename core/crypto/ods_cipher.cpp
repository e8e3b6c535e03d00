#include "core/crypto/ods_cipher.h"

#include <map>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/part_stream.h"
#include "core/crypto/ods_manifest.h"
#include "core/crypto/passwords.h"

namespace xlsx {

namespace {

/// A part's checksum covers this many of its bytes, deflated but not encrypted.
constexpr std::size_t kChecksummedSize = 1024;

/// How one part is encrypted (ODF 1.3, part 2, section 3.4).
struct PartLock {
  explicit PartLock(Node& data)
      : salt(from_base64(attribute_in(data, "key-derivation", "*:salt"))),
        vector(from_base64(attribute_in(data, "algorithm", "*:initialisation-vector"))),
        checksum(from_base64(data.get("*:checksum"))) {
    const std::string derivation = attribute_in(data, "key-derivation", "*:key-derivation-name");
    const std::string cipher = attribute_in(data, "algorithm", "*:algorithm-name");
    const auto mentions = [](const std::string& name, std::string_view word) {
      return lower_ascii(name).find(word) != std::string::npos;
    };
    if (derivation.empty() || cipher.empty()) fail_encryption_header();
    if (mentions(derivation, "argon2")) refuse_encryption("Argon2 for each part");
    if (!mentions(derivation, "pbkdf2")) refuse_encryption(derivation);
    if (mentions(cipher, "blowfish")) refuse_encryption("Blowfish");
    if (mentions(cipher, "tripledes")) refuse_encryption("3DES");
    key_size = cipher.ends_with("#aes256-cbc") ? 32 : cipher.ends_with("#aes192-cbc") ? 24 : 16;
    if (key_size == 16 && !cipher.ends_with("#aes128-cbc"))
      refuse_encryption(cipher.substr(cipher.find('#') + 1));
    rounds = checked_spin_count(attribute_in(data, "key-derivation", "*:iteration-count"));
    password_hash = hash_in_name(attribute_in(data, "start-key-generation", "*:start-key-generation-name"));
    checksum_hash = hash_in_name(data.get("*:checksum-type"));
    if (vector.size() != Aes::kBlockSize || rounds == 0) fail_encryption_header();
  }

  [[nodiscard]] std::string name() const { return fmt::format("ODF {} {} {}", key_size, rounds, salt); }

  /// Each part has a key of its own, which is derived from the password's hash.
  [[nodiscard]] std::string key_from(const std::string& start_key, const Resources& resources) const {
    const std::string lock = hash_of(HashKind::kSha256, name() + start_key);
    if (const auto known = resources.keyring().key_of(lock)) return *known;
    std::string key = stretch_key(start_key, salt, rounds, key_size, resources);
    resources.keyring().keep_key(lock, key);
    return key;
  }

  std::string salt;
  std::string vector;
  std::string checksum;
  std::size_t key_size = 0;
  std::uint32_t rounds = 0;
  HashKind password_hash = HashKind::kSha1;
  HashKind checksum_hash = HashKind::kSha1;
};

std::string find_start_key(Package& package, const std::string& part, const PartLock& lock) {
  // One block more than the checksum covers, and a byte to tell whether that block is the padded last one.
  std::string head(kChecksummedSize + Aes::kBlockSize + 1, '\0');
  PartStream stream(package, part, "an encrypted part");
  head.resize(stream.read(head.data(), head.size()));
  const auto attempt = [&](std::string_view password) -> std::optional<std::string> {
    std::string start_key = hash_of(lock.password_hash, password);
    std::string plain =
        Aes(lock.key_from(start_key, package.resources()), Aes::Mode::kCbc).decrypted(head, lock.vector);
    if (stream.at_end())
      plain.resize(plain.size() -
                   std::min<std::size_t>(plain.size(), static_cast<unsigned char>(plain.back())));
    if (hash_of(lock.checksum_hash, plain.substr(0, kChecksummedSize)) != lock.checksum) return std::nullopt;
    return start_key;
  };
  return about(package.source().label(), [&] {
    if (head.empty() || lock.checksum.empty()) fail_encryption_header();
    return find_key(lock.name() + lock.checksum, package.resources(), attempt);
  });
}

}  // namespace

void unlock_open_document(Package& package) {
  const std::string label = package.source().label();
  Reservation memory(package.resources(), "the manifest");
  std::optional<Node> manifest = read_encrypted_manifest(package, memory);
  if (!manifest) return;

  std::map<std::string, std::pair<PartLock, std::uint64_t>> parts;
  for (Node* entry : manifest->descendants("file-entry")) {
    Node* data = entry->child("encryption-data");
    const std::string name = entry->get("*:full-path");
    if (data == nullptr || !package.has_part(name)) continue;
    parts.try_emplace(name, about(label, [&] { return PartLock(*data); }),
                      parse_integer<std::uint64_t>(entry->get("*:size")).value_or(0));
  }
  if (parts.empty()) return;
  const auto& [first_name, first] =
      parts.contains("content.xml") ? *parts.find("content.xml") : *parts.begin();
  const std::string start_key = find_start_key(package, first_name, first.first);
  for (const auto& [name, part] : parts) {
    const auto start = [lock = part.first, start_key, &resources = package.resources()] {
      const auto aes = std::make_shared<const Aes>(lock.key_from(start_key, resources), Aes::Mode::kCbc);
      return
          [aes, vector = lock.vector](std::span<char> bytes) mutable { aes->decrypt(bytes, vector.data()); };
    };
    package.set_cipher(name, {start, part.second});
  }
}

}  // namespace xlsx
