#include "tests/support/fuzz_crypto.h"

#include <memory>
#include <stdexcept>
#include <string>

#include "core/base/error.h"
#include "core/container/compound_file.h"
#include "core/crypto/biff_cipher.h"
#include "core/crypto/package_key.h"
#include "core/crypto/sealed_document.h"
#include "tests/support/builder.h"

namespace xlsx::test {

void fuzz_compound(std::string_view input) {
  Resources resources;
  try {
    const auto file =
        CompoundFile::open(std::make_shared<const Input>(as_blob(std::string(input)), Limits()), resources);
    for (const char* name : {"Workbook", "Book"}) {
      const auto stream = file ? file->open_stream(name) : nullptr;
      if (stream && stream->read(0, stream->size()).size() != stream->size())
        throw std::logic_error("a stream is shorter than it says");
    }
  } catch (const Error&) {
    return;
  }
}

void fuzz_encryption(std::string_view input) {
  const auto attempt = [](const auto& action) {
    // Long derivations are cut off, because they show nothing new.
    Resources resources({}, [checks = 0]() mutable {
      if (++checks > 1) throw Interrupted();
    });
    try {
      action(resources);
    } catch (const Error&) {
      return;
    } catch (const Interrupted&) {
      return;
    }
  };
  attempt([&](Resources& resources) { find_package_key(input, resources); });
  attempt([&](Resources& resources) { BiffCipher::open(input, true, Input(as_blob(""), {}), resources); });
}

void fuzz_sealed(std::string_view input) {
  // The limit also keeps Argon2 to little memory.
  Resources resources({.max_memory = 2 << 20});
  const Parts parts{{"META-INF/manifest.xml", std::string(input)},
                    {"encrypted-package", std::string(input.size() % 64, 'x')}};
  const auto file = std::make_shared<const Input>(as_blob(zip(parts, false)), resources.limits());
  try {
    if (open_sealed_document(*Package::open(file, resources), file))
      throw std::logic_error("bytes that nobody sealed were unsealed");
  } catch (const Error&) {
    return;
  }
}

}  // namespace xlsx::test
