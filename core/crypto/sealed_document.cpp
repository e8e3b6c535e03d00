#include "core/crypto/sealed_document.h"

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/crypto/ods_manifest.h"
#include "core/crypto/passwords.h"

namespace xlsx {
namespace {

constexpr std::string_view kSealedPart = "encrypted-package";
constexpr const char* kSealedRole = "the encrypted workbook";

/// How the key comes from a password.
class Seal {
 public:
  explicit Seal(Node& data)
      : salt_(from_base64(attribute_in(data, "key-derivation", "*:salt"))),
        password_hash_(
            hash_in_name(attribute_in(data, "start-key-generation", "*:start-key-generation-name"))) {
    const std::string derivation = attribute_in(data, "key-derivation", "*:key-derivation-name");
    const std::string cipher = attribute_in(data, "algorithm", "*:algorithm-name");
    if (derivation.empty() || cipher.empty()) fail_encryption_header();
    if (!derivation.ends_with("argon2id")) refuse_encryption(derivation);
    if (!cipher.ends_with("#aes256-gcm")) refuse_encryption(cipher.substr(cipher.find('#') + 1));
    const auto number = [&](std::string_view name) {
      return parse_integer<std::uint32_t>(attribute_in(data, "key-derivation", name)).value_or(0);
    };
    cost_ = {number("*:argon2-iterations"), number("*:argon2-memory"), number("*:argon2-lanes")};
    // Argon2 can't be interrupted, so its work is bounded. LibreOffice asks for 3 passes over 64 MiB.
    constexpr std::uint64_t kMostKibibytes = 2 << 20;
    if (std::uint64_t{cost_.passes} * cost_.kibibytes > kMostKibibytes) {
      fail(
          "the encryption asks Argon2 for {} passes over {} KiB, and the limit is 2 GiB in all; save the "
          "workbook again",
          cost_.passes, cost_.kibibytes);
    }
  }

  [[nodiscard]] std::string name() const {
    return fmt::format("Argon2 {} {} {} {}", cost_.passes, cost_.kibibytes, cost_.lanes, salt_);
  }

  [[nodiscard]] std::string key_from(std::string_view password, Resources& resources) const {
    constexpr std::size_t kKeySize = 32;
    Reservation memory(resources, "what it takes to try a password");
    memory.add(std::size_t{cost_.kibibytes} << 10U);
    auto key = argon2id_key(hash_of(password_hash_, password), salt_, cost_, kKeySize);
    if (!key) fail_encryption_header();
    return std::move(*key);
  }

 private:
  std::string salt_;
  HashKind password_hash_;
  Argon2Cost cost_;
};

Node* find_seal(Node& manifest) {
  for (Node* entry : manifest.descendants("file-entry")) {
    if (entry->get("*:full-path") == kSealedPart) return entry->child("encryption-data");
  }
  return nullptr;
}

/// The inner package, still deflated.
std::string unseal(Node& data, std::string_view sealed, Resources& resources) {
  const Seal seal(data);
  if (sealed.size() <= kGcmVectorSize + kGcmTagSize) fail_encryption_header();
  std::optional<std::string> plain;
  const auto attempt = [&](std::string_view password) -> std::optional<std::string> {
    std::string key = seal.key_from(password, resources);
    plain = decrypt_gcm(key, sealed);
    return plain ? std::optional(std::move(key)) : std::nullopt;
  };
  const std::string key = find_key(seal.name().append(sealed.substr(0, kGcmVectorSize)), resources, attempt);
  if (!plain) plain = decrypt_gcm(key, sealed);
  if (!plain)
    fail("the workbook is damaged: it does not match its integrity code; save or download it again");
  return std::move(*plain);
}

/// The plain bytes of a part that has its cipher set, under the name of the file that they came from.
class UnsealedInput final : public Input {
 public:
  static std::shared_ptr<const Input> of(Package& outer, std::shared_ptr<const Input> file) {
    auto memory = std::make_unique<Reservation>(outer.resources(), "the decrypted workbook");
    std::string bytes = read_charged_part(outer, kSealedPart, kSealedRole, *memory);
    return std::make_shared<const UnsealedInput>(std::move(file), std::move(bytes), std::move(memory));
  }
  UnsealedInput(std::shared_ptr<const Input> file, std::string bytes, std::unique_ptr<Reservation> memory)
      : Input(std::move(file), bytes.size()), bytes_(std::move(bytes)), memory_(std::move(memory)) {}

 private:
  std::size_t read_within(std::uint64_t offset, char* out, std::size_t count,
                          std::error_code& /*error*/) const noexcept override {
    return bytes_.copy(out, count, offset);
  }

  std::string bytes_;
  std::unique_ptr<Reservation> memory_;
};

}  // namespace

std::unique_ptr<Package> open_sealed_document(Package& outer, const std::shared_ptr<const Input>& input) {
  if (!outer.has_part(kSealedPart)) return nullptr;
  Resources& resources = outer.resources();
  Reservation memory(resources, kSealedRole);
  std::optional<Node> manifest = read_encrypted_manifest(outer, memory);
  Node* data = manifest ? find_seal(*manifest) : nullptr;
  if (data == nullptr) return nullptr;
  const std::string sealed = read_charged_part(outer, kSealedPart, kSealedRole, memory);
  memory.add(sealed.size());
  const std::string label = outer.source().label();
  const auto plain =
      std::make_shared<const std::string>(about(label, [&] { return unseal(*data, sealed, resources); }));
  // GCM vouches for the bytes only at their end, so they were decrypted beforehand. Here they take the
  // place of the stored ones, to be inflated.
  const auto start = [plain] {
    return [rest = std::string_view(*plain)](std::span<char> bytes) mutable {
      rest.remove_prefix(rest.copy(bytes.data(), bytes.size()));
    };
  };
  outer.set_cipher(kSealedPart, {start, plain->size()});
  auto inner = Package::open(UnsealedInput::of(outer, input), resources);
  if (!inner)
    fail("{}: the workbook is damaged: what it decrypts to is no zip; save or download it again", label);
  return inner;
}

}  // namespace xlsx
