#include "core/crypto/encrypting_output.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/error.h"
#include "core/container/compound_writer.h"
#include "core/crypto/package_key.h"
#include "core/crypto/passwords.h"
#include "core/crypto/primitives.h"

namespace xlsx {
namespace {

constexpr HashKind kWrittenHash = HashKind::kSha512;
constexpr std::size_t kWrittenKeySize = 32;
constexpr std::uint32_t kWrittenRounds = 100'000;

class MaskedScratch final : public Output {
 public:
  explicit MaskedScratch(const Output& beside)
      : bytes_(beside.make_scratch()), aes_(random_bytes(kWrittenKeySize)) {}

  void write(std::uint64_t offset, std::string_view bytes) override {
    masked_ = bytes;
    aes_.mask(masked_, offset);
    bytes_->write(offset, masked_);
  }
  void read(std::uint64_t offset, char* out, std::size_t count) override {
    bytes_->read(offset, out, count);
    aes_.mask({out, count}, offset);
  }
  [[nodiscard]] std::unique_ptr<Output> make_scratch() const override {
    return std::make_unique<MaskedScratch>(*bytes_);
  }

 private:
  std::unique_ptr<Output> bytes_;
  AesEncryption aes_;
  std::string masked_;
};

std::string encrypted_in_base64(std::string bytes, std::string_view key, std::string vector) {
  AesEncryption(key).encrypt(bytes, std::move(vector));
  return to_base64(bytes);
}

std::string cipher_attributes(std::string_view salt) {
  return fmt::format(R"(saltSize="16" blockSize="16" keyBits="256" hashSize="64" cipherAlgorithm="AES" )"
                     R"(cipherChaining="ChainingModeCBC" hashAlgorithm="SHA512" saltValue="{}")",
                     to_base64(salt));
}

/// The element that gives the package's key to whoever has the password.
std::string wrapped_key_xml(const std::string& key, std::string_view password, const Resources& resources) {
  const std::string salt = random_bytes(Aes::kBlockSize);
  const std::string verifier = random_bytes(Aes::kBlockSize);
  const std::string hash = spin_password(kWrittenHash, salt, password, kWrittenRounds, resources);
  const auto wrapped = [&](std::string bytes, const char* block) {
    return encrypted_in_base64(std::move(bytes),
                               hash_of(kWrittenHash, hash + block).substr(0, kWrittenKeySize), salt);
  };
  return fmt::format(
      R"(<p:encryptedKey spinCount="{}" {} encryptedVerifierHashInput="{}" encryptedVerifierHashValue="{}" )"
      R"(encryptedKeyValue="{}"/>)",
      kWrittenRounds, cipher_attributes(salt), wrapped(verifier, kVerifierBlock),
      wrapped(hash_of(kWrittenHash, verifier), kVerifierHashBlock), wrapped(key, kKeyBlock));
}

std::string counted_utf16(std::string_view text) {
  const std::string units = password_in_utf16(text);
  return counter_bytes(units.size()) + units + std::string(units.size() % 4, '\0');
}

/// The streams that tell Office which stream is encrypted, and how (MS-OFFCRYPTO 2.1 and 2.3.4.1 to 2.3.4.3).
std::map<std::string, std::string> data_spaces() {
  const std::string one = counter_bytes(1);
  const std::string versions = one + one + one;
  const std::string entry =
      one + counter_bytes(0) + counted_utf16("EncryptedPackage") + counted_utf16("StrongEncryptionDataSpace");
  const std::string transform = one + counted_utf16("{FF9A3F03-56EF-4613-BDD5-5A41C1D07246}");
  return {{"\006DataSpaces/Version", counted_utf16("Microsoft.Container.DataSpaces") + versions},
          {"\006DataSpaces/DataSpaceMap", counter_bytes(8) + one + counter_bytes(entry.size() + 4) + entry},
          {"\006DataSpaces/DataSpaceInfo/StrongEncryptionDataSpace",
           counter_bytes(8) + one + counted_utf16("StrongEncryptionTransform")},
          {"\006DataSpaces/TransformInfo/StrongEncryptionTransform/\006Primary",
           counter_bytes(transform.size() + 4) + transform +
               counted_utf16("Microsoft.Container.EncryptionTransform") + versions + std::string(12, '\0') +
               counter_bytes(4)}};
}

}  // namespace

EncryptingOutput::EncryptingOutput(Output& destination, std::string password)
    : destination_(destination),
      password_(std::move(password)),
      package_(std::make_unique<MaskedScratch>(destination)) {}

void EncryptingOutput::write(std::uint64_t offset, std::string_view bytes) {
  package_->write(offset, bytes);
  size_ = std::max<std::uint64_t>(size_, offset + bytes.size());
}

void EncryptingOutput::finish(const Resources& resources) {
  constexpr std::size_t kSegment = 4096;
  constexpr std::size_t kStep = 64 * kSegment;
  const std::string key = random_bytes(kWrittenKeySize);
  const std::string salt = random_bytes(Aes::kBlockSize);
  const std::string integrity_key = random_bytes(hash_size(kWrittenHash));
  const AesEncryption aes(key);
  Hmac hmac(kWrittenHash, integrity_key);
  CompoundWriter file(destination_);
  const auto add = [&](std::string_view bytes) {
    hmac.add(bytes);
    file.append(bytes);
  };
  add(counter_bytes(size_) + counter_bytes(size_ >> 32U));
  std::string piece;
  for (std::uint64_t offset = 0; offset < size_; offset += kStep) {
    resources.check_interrupt();
    piece.resize(std::min<std::uint64_t>(kStep, size_ - offset));
    package_->read(offset, piece.data(), piece.size());
    piece.append((Aes::kBlockSize - piece.size() % Aes::kBlockSize) % Aes::kBlockSize, '\0');
    for (std::size_t at = 0; at < piece.size(); at += kSegment) {
      aes.encrypt(std::span(piece).subspan(at, std::min(kSegment, piece.size() - at)),
                  hash_of(kWrittenHash, salt + counter_bytes((offset + at) / kSegment)));
    }
    add(piece);
  }
  std::string code;
  hmac.finish(code);

  std::map<std::string, std::string> streams = data_spaces();
  // Version 4.4, and a flag that is always set.
  streams["EncryptionInfo"] =
      counter_bytes(0x4'0004) + counter_bytes(0x40) +
      fmt::format(
          "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n"
          R"(<encryption xmlns="{0}/encryption" xmlns:p="{0}/keyEncryptor/password" xmlns:c="{0}/keyEncryptor/certificate">)"
          R"(<keyData {1}/><dataIntegrity encryptedHmacKey="{2}" encryptedHmacValue="{3}"/><keyEncryptors>)"
          R"(<keyEncryptor uri="{0}/keyEncryptor/password">{4}</keyEncryptor></keyEncryptors></encryption>)",
          "http://schemas.microsoft.com/office/2006", cipher_attributes(salt),
          encrypted_in_base64(integrity_key, key, hash_of(kWrittenHash, salt + kIntegrityKeyBlock)),
          encrypted_in_base64(code, key, hash_of(kWrittenHash, salt + kIntegrityCodeBlock)),
          wrapped_key_xml(key, password_, resources));
  file.finish("EncryptedPackage", std::move(streams));
}

}  // namespace xlsx
