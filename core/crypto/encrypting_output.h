#pragma once

#include <memory>
#include <string>

#include "core/base/resources.h"
#include "core/os/output.h"

namespace xlsx {

/// Takes a package, and writes it to `destination` under Excel's agile encryption with AES-256. Until then
/// the package, and all its scratches, wait under keys that exist only in memory.
class EncryptingOutput final : public Output {
 public:
  EncryptingOutput(Output& destination, std::string password);

  void write(std::uint64_t offset, std::string_view bytes) override;
  void read(std::uint64_t offset, char* out, std::size_t count) override {
    package_->read(offset, out, count);
  }
  [[nodiscard]] std::unique_ptr<Output> make_scratch() const override { return package_->make_scratch(); }

  void finish(const Resources& resources);

 private:
  Output& destination_;
  std::string password_;
  std::unique_ptr<Output> package_;
  std::uint64_t size_ = 0;
};

}  // namespace xlsx
