#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/resources.h"
#include "core/crypto/primitives.h"

namespace xlsx {

/// The block keys of agile encryption, which make a different key or vector for each field.
inline constexpr const char* kVerifierBlock = "\xFE\xA7\xD2\x76\x3B\x4B\x9E\x79";
inline constexpr const char* kVerifierHashBlock = "\xD7\xAA\x0F\x6D\x30\x61\x34\x4E";
inline constexpr const char* kKeyBlock = "\x14\x6E\x0B\xE7\xAB\xAC\xD0\xD6";
inline constexpr const char* kIntegrityKeyBlock = "\x5F\xB2\xAD\x01\x0C\xB9\xE1\xF6";
inline constexpr const char* kIntegrityCodeBlock = "\xA0\x67\x7F\x02\xB2\x2C\x84\x33";

/// What decrypts and checks an encrypted xlsx or xlsb package.
struct PackageKey {
  static constexpr std::size_t kLongestSalt = 1024;

  std::string key;
  Aes::Mode mode = Aes::Mode::kEcb;
  /// The rest is for agile encryption only.
  HashKind hash = HashKind::kSha1;
  std::string salt{};
  struct Integrity {
    std::string key;
    std::string code;
  };
  std::optional<Integrity> integrity{};
};

/// `info` is the stream EncryptionInfo. An Error does not name the file.
PackageKey find_package_key(std::string_view info, const Resources& resources);

}  // namespace xlsx
