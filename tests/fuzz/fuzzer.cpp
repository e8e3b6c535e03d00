// libFuzzer's entry point. The variable XLSX_FUZZ_TARGET names the target.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto run = [] {
    const char* name = std::getenv("XLSX_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
    for (const xlsx::test::FuzzTarget& target : xlsx::test::fuzz_targets()) {
      if (name != nullptr && target.name == name) return target.run;
    }
    throw std::invalid_argument("set XLSX_FUZZ_TARGET to the name of a folder in tests/fuzz/inputs");
  }();
  run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
