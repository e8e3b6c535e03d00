#include "core/crypto/primitives.h"

#include <argon2.h>
#include <mbedtls/aes.h>
#include <mbedtls/base64.h>
#include <mbedtls/gcm.h>
#include <mbedtls/md.h>

#include <array>
#include <new>
#include <numeric>
#include <random>
#include <stdexcept>
#include <utility>

#include "core/base/text.h"

namespace xlsx {

namespace {

const unsigned char* as_octets(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}
unsigned char* as_octets(char* bytes) { return reinterpret_cast<unsigned char*>(bytes); }

const mbedtls_md_info_t* hash_info(HashKind kind) {
  constexpr std::array kTypes{MBEDTLS_MD_MD5, MBEDTLS_MD_SHA1, MBEDTLS_MD_SHA256, MBEDTLS_MD_SHA384,
                              MBEDTLS_MD_SHA512};
  return mbedtls_md_info_from_type(kTypes[static_cast<std::size_t>(kind)]);
}

}  // namespace

std::size_t hash_size(HashKind kind) { return mbedtls_md_get_size(hash_info(kind)); }

void hash_into(HashKind kind, std::string_view bytes, char* out) noexcept {
  mbedtls_md(hash_info(kind), as_octets(bytes), bytes.size(), as_octets(out));
}

std::string hash_of(HashKind kind, std::string_view bytes) {
  std::string hash(hash_size(kind), '\0');
  hash_into(kind, bytes, hash.data());
  return hash;
}

struct Hmac::State {
  State() { mbedtls_md_init(&context); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { mbedtls_md_free(&context); }
  mbedtls_md_context_t context{};
};

Hmac::Hmac(HashKind kind, std::string_view key) : state_(std::make_unique<State>()), size_(hash_size(kind)) {
  if (mbedtls_md_setup(&state_->context, hash_info(kind), 1) != 0) throw std::bad_alloc();
  mbedtls_md_hmac_starts(&state_->context, as_octets(key), key.size());
}

Hmac::~Hmac() = default;

void Hmac::add(std::string_view bytes) {
  mbedtls_md_hmac_update(&state_->context, as_octets(bytes), bytes.size());
}

void Hmac::finish(std::string& out) {
  out.resize(size_);
  mbedtls_md_hmac_finish(&state_->context, as_octets(out.data()));
  mbedtls_md_hmac_reset(&state_->context);
}

namespace {

/// mbedtls builds its tables on first use, with writes that no other thread may race.
void prepare_aes() {
  [[maybe_unused]] static const int first_use = [] {
    mbedtls_aes_context context{};
    return mbedtls_aes_setkey_enc(&context, std::array<unsigned char, Aes::kBlockSize>().data(),
                                  8 * Aes::kBlockSize);
  }();
}

}  // namespace

struct AesEncryption::State {
  State() { mbedtls_aes_init(&context); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { mbedtls_aes_free(&context); }

  mbedtls_aes_context context{};
};

AesEncryption::AesEncryption(std::string_view key) : state_(std::make_unique<State>()) {
  prepare_aes();
  if (mbedtls_aes_setkey_enc(&state_->context, as_octets(key), static_cast<unsigned>(key.size() * 8)) != 0)
    throw std::logic_error("AES has no key of this size");
}

AesEncryption::~AesEncryption() = default;

void AesEncryption::encrypt(std::span<char> data, std::string vector) const {
  mbedtls_aes_crypt_cbc(&state_->context, MBEDTLS_AES_ENCRYPT, data.size(), as_octets(vector.data()),
                        as_octets(data.data()), as_octets(data.data()));
}

void AesEncryption::mask(std::span<char> data, std::uint64_t offset) const {
  std::array<unsigned char, Aes::kBlockSize> counter{};
  for (std::size_t i = 0; i < 8; ++i)
    counter[counter.size() - 1 - i] = static_cast<unsigned char>(offset / Aes::kBlockSize >> (8 * i));
  std::array<unsigned char, Aes::kBlockSize> stream{};
  std::array<unsigned char, Aes::kBlockSize> skipped{};
  std::size_t used = 0;
  mbedtls_aes_crypt_ctr(&state_->context, offset % Aes::kBlockSize, &used, counter.data(), stream.data(),
                        skipped.data(), skipped.data());
  mbedtls_aes_crypt_ctr(&state_->context, data.size(), &used, counter.data(), stream.data(),
                        as_octets(data.data()), as_octets(data.data()));
}

std::string random_bytes(std::size_t count) {
  // With this name, every C++ library that we build with asks the system, on Windows too.
  std::random_device system("/dev/urandom");
  std::string bytes;
  while (bytes.size() < count) bytes += counter_bytes(system());
  return bytes.substr(0, count);
}

std::string to_base64(std::string_view bytes) {
  std::string text(2 * bytes.size() + 8, '\0');
  std::size_t size = 0;
  mbedtls_base64_encode(as_octets(text.data()), text.size(), &size, as_octets(bytes), bytes.size());
  return text.substr(0, size);
}

struct Aes::State {
  State() { mbedtls_aes_init(&context); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { mbedtls_aes_free(&context); }
  mbedtls_aes_context context{};
};

Aes::Aes(std::string_view key, Mode mode) : state_(std::make_unique<State>()), mode_(mode) {
  // CFB decrypts by encrypting.
  const auto set_key = [&] {
    return (mode == Mode::kCfb8 ? mbedtls_aes_setkey_enc : mbedtls_aes_setkey_dec)(
        &state_->context, as_octets(key), static_cast<unsigned>(key.size() * 8));
  };
  prepare_aes();
  if (set_key() != 0) throw std::logic_error("AES has no key of this size");
}

Aes::~Aes() = default;

void Aes::decrypt(std::span<char> data, char* vector) const noexcept {
  unsigned char* bytes = as_octets(data.data());
  const std::size_t whole = data.size() / kBlockSize * kBlockSize;
  if (mode_ == Mode::kCfb8) {
    mbedtls_aes_crypt_cfb8(&state_->context, MBEDTLS_AES_DECRYPT, data.size(), as_octets(vector), bytes,
                           bytes);
  } else if (mode_ == Mode::kCbc) {
    mbedtls_aes_crypt_cbc(&state_->context, MBEDTLS_AES_DECRYPT, whole, as_octets(vector), bytes, bytes);
  } else {
    for (std::size_t at = 0; at < whole; at += kBlockSize)
      mbedtls_aes_crypt_ecb(&state_->context, MBEDTLS_AES_DECRYPT, bytes + at, bytes + at);
  }
}

std::string Aes::decrypted(std::string_view data, std::string vector) const {
  std::string plain(data);
  vector.resize(kBlockSize, '\x36');
  decrypt(plain, vector.data());
  return plain;
}

std::optional<std::string> decrypt_gcm(std::string_view key, std::string_view sealed) {
  // This checks the key's size, and has mbedtls build its tables safely.
  const Aes first_use(key, Aes::Mode::kEcb);
  if (sealed.size() < kGcmVectorSize + kGcmTagSize) return std::nullopt;
  std::string plain(sealed.size() - kGcmVectorSize - kGcmTagSize, '\0');
  const unsigned char* data = as_octets(sealed) + kGcmVectorSize;
  mbedtls_gcm_context context;
  mbedtls_gcm_init(&context);
  const std::unique_ptr<mbedtls_gcm_context, void (*)(mbedtls_gcm_context*)> release(&context,
                                                                                     mbedtls_gcm_free);
  if (mbedtls_gcm_setkey(&context, MBEDTLS_CIPHER_ID_AES, as_octets(key),
                         static_cast<unsigned>(key.size() * 8)) != 0)
    throw std::bad_alloc();
  const int failure =
      mbedtls_gcm_auth_decrypt(&context, plain.size(), as_octets(sealed), kGcmVectorSize, nullptr, 0,
                               data + plain.size(), kGcmTagSize, data, as_octets(plain.data()));
  return failure == 0 ? std::optional(std::move(plain)) : std::nullopt;
}

std::optional<std::string> argon2id_key(std::string secret, std::string salt, Argon2Cost cost,
                                        std::size_t size) {
  std::string key(size, '\0');
  argon2_context context{};
  context.out = as_octets(key.data());
  context.outlen = static_cast<std::uint32_t>(size);
  context.pwd = as_octets(secret.data());
  context.pwdlen = static_cast<std::uint32_t>(secret.size());
  context.salt = as_octets(salt.data());
  context.saltlen = static_cast<std::uint32_t>(salt.size());
  context.t_cost = cost.passes;
  context.m_cost = cost.kibibytes;
  context.lanes = cost.lanes;
  context.threads = 1;
  context.version = ARGON2_VERSION_13;
  const int outcome = argon2_ctx(&context, Argon2_id);
  if (outcome == ARGON2_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  return outcome == ARGON2_OK ? std::optional(std::move(key)) : std::nullopt;
}

void fill_with_rc4(std::string_view key, std::span<char> out) {
  std::array<std::uint8_t, 256> state{};
  std::iota(state.begin(), state.end(), std::uint8_t{0});
  for (std::size_t i = 0, j = 0, k = 0; i < state.size(); ++i, k = k + 1 == key.size() ? 0 : k + 1) {
    j = (j + state[i] + as_octets(key)[k]) & 0xFFU;
    std::swap(state[i], state[j]);
  }
  std::size_t i = 0;
  std::size_t j = 0;
  for (char& byte : out) {
    i = (i + 1) & 0xFFU;
    j = (j + state[i]) & 0xFFU;
    std::swap(state[i], state[j]);
    byte = static_cast<char>(state[static_cast<std::uint8_t>(state[i] + state[j])]);
  }
}

std::string from_base64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, is_ascii_space);
  std::string bytes(digits.size(), '\0');
  std::size_t size = 0;
  const int failure = mbedtls_base64_decode(as_octets(bytes.data()), bytes.size(), &size,
                                            as_octets(std::string_view(digits)), digits.size());
  bytes.resize(failure == 0 ? size : 0);
  return bytes;
}

std::string counter_bytes(std::uint64_t number) {
  return {static_cast<char>(number), static_cast<char>(number >> 8U), static_cast<char>(number >> 16U),
          static_cast<char>(number >> 24U)};
}

}  // namespace xlsx
