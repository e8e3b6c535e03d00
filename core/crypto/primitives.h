#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace xlsx {

enum class HashKind : std::uint8_t { kMd5, kSha1, kSha256, kSha384, kSha512 };

constexpr std::size_t kLongestHash = 64;
std::size_t hash_size(HashKind kind);
/// `out` takes hash_size() bytes, and may overlap `bytes`.
void hash_into(HashKind kind, std::string_view bytes, char* out) noexcept;
std::string hash_of(HashKind kind, std::string_view bytes);

class Hmac {
 public:
  Hmac(HashKind kind, std::string_view key);
  Hmac(const Hmac&) = delete;
  Hmac& operator=(const Hmac&) = delete;
  ~Hmac();

  void add(std::string_view bytes);
  /// Puts the code into `out`, and starts a new message.
  void finish(std::string& out);

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::size_t size_;
};

/// Decrypts in place, from any thread.
class Aes {
 public:
  enum class Mode : std::uint8_t { kEcb, kCbc, kCfb8 };
  static constexpr std::size_t kBlockSize = 16;
  static constexpr bool is_key_size(std::uint64_t bytes) { return bytes == 16 || bytes == 24 || bytes == 32; }

  Aes(std::string_view key, Mode mode);
  Aes(const Aes&) = delete;
  Aes& operator=(const Aes&) = delete;
  ~Aes();

  /// `vector` is one block, and is left ready for the data that follows. ECB does not use it. Only CFB
  /// decrypts a last block that is not whole.
  void decrypt(std::span<char> data, char* vector) const noexcept;
  [[nodiscard]] std::string decrypted(std::string_view data, std::string vector = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
  Mode mode_;
};

/// Encrypts in place.
class AesEncryption {
 public:
  explicit AesEncryption(std::string_view key);
  AesEncryption(const AesEncryption&) = delete;
  AesEncryption& operator=(const AesEncryption&) = delete;
  ~AesEncryption();

  /// In CBC mode. `data` is whole blocks, and the first block of `vector` is used.
  void encrypt(std::span<char> data, std::string vector) const;
  /// In CTR mode, for bytes that lie at `offset` in a stream. Doing it again undoes it.
  void mask(std::span<char> data, std::uint64_t offset) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// From the operating system.
std::string random_bytes(std::size_t count);

constexpr std::size_t kGcmVectorSize = 12;
constexpr std::size_t kGcmTagSize = 16;
/// `sealed` is a vector, data under AES-GCM, and a tag. Nothing if the tag does not fit the key and the data.
std::optional<std::string> decrypt_gcm(std::string_view key, std::string_view sealed);

struct Argon2Cost {
  std::uint32_t passes = 0;
  std::uint32_t kibibytes = 0;
  std::uint32_t lanes = 0;
};
/// Runs on the calling thread. Nothing if Argon2 does not allow the salt or the cost.
std::optional<std::string> argon2id_key(std::string secret, std::string salt, Argon2Cost cost,
                                        std::size_t size);

/// The first bytes of RC4's key stream.
void fill_with_rc4(std::string_view key, std::span<char> out);

std::string to_base64(std::string_view bytes);
/// Empty if the text is not base64.
std::string from_base64(std::string_view text);
/// Four bytes, with the lowest first.
std::string counter_bytes(std::uint64_t number);

}  // namespace xlsx
