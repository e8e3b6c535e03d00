#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "core/os/output.h"

namespace xlsx {

/// Writes a compound file (MS-CFB, version 3) of one stream of any size and some small ones.
class CompoundWriter {
 public:
  explicit CompoundWriter(Output& output);

  /// Adds to the one stream.
  void append(std::string_view bytes);
  /// `name` is that stream's. The others are below 4,096 bytes each, and go by their paths in ASCII, with `/`
  /// after each storage.
  void finish(const std::string& name, std::map<std::string, std::string> small_streams);

 private:
  void write(std::string_view bytes);

  Output& output_;
  std::uint64_t written_ = 0;
  std::uint64_t stream_size_ = 0;
  /// The stream, while it is small enough to be stored with the others.
  std::string start_;
};

}  // namespace xlsx
