#pragma once

#include <string_view>

namespace xlsx::test {

/// The input is a whole compound file.
void fuzz_compound(std::string_view input);
/// The input is both the stream EncryptionInfo and a FILEPASS record.
void fuzz_encryption(std::string_view input);
/// The input is the manifest of an ods that is sealed as one part. No password may open it.
void fuzz_sealed(std::string_view input);

}  // namespace xlsx::test
