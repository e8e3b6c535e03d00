#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/resources.h"
#include "core/container/input.h"
#include "core/os/files.h"

struct zip;

namespace xlsx {

/// The name of the part that `target` refers to from `folder`, without a leading slash, `.` or `..`.
/// A backslash in `target` counts as a slash on every system.
std::string resolve_part_name(std::string_view folder, std::string target);

/// Some writers store a part under its name with the escapes such as `%20` decoded.
std::string percent_decoded(std::string_view text);

/// How to read a part that was deflated, encrypted and then stored.
struct PartCipher {
  /// Decrypts the part's next bytes in place.
  using Decrypt = std::function<void(std::span<char>)>;
  /// Called for each PartStream, on the thread that makes it.
  std::function<Decrypt()> start;
  std::uint64_t plain_size = 0;
};

/// A zip archive, from a file or from memory. Its parts are read through PartStream, which may
/// happen on several threads at once.
class Package {
 public:
  /// Null if the input is no zip.
  static std::unique_ptr<Package> open(std::shared_ptr<const Input> input, Resources& resources);

  Package(const Package&) = delete;
  Package& operator=(const Package&) = delete;
  ~Package();

  [[nodiscard]] const Source& source() const { return input_->source(); }
  [[nodiscard]] Resources& resources() const { return resources_; }

  /// Names ignore letter case, a leading slash and the direction of slashes.
  [[nodiscard]] bool has_part(std::string_view name) const { return find(name) != nullptr; }
  /// The size that the zip claims for a part; 0 if it is absent.
  std::uint64_t claimed_size(std::string_view name);
  /// The names of the parts as they are stored, in their order, each once.
  [[nodiscard]] std::vector<std::string> part_names() const;

  struct Listed {
    std::string stored_name;
    /// In UTF-8.
    std::string name;
    std::uint64_t size;
    std::uint32_t crc;
    /// Seconds from 1970, taking the zip's clock for the local one.
    std::int64_t modified;
  };
  /// Every entry, in the zip's order.
  std::vector<Listed> list();

  /// From now on, PartStream gives the plain bytes of this part, if there is one.
  void set_cipher(std::string_view name, PartCipher cipher);
  /// Throws if the package came encrypted with an integrity code, and does not match it.
  void verify() const { input_->verify(resources_); }

 private:
  friend class PartStream;

  struct CloseArchive {
    void operator()(zip* archive) const;
  };

  struct Window;
  struct Entry {
    std::uint64_t index;
    /// Whether another entry has the same name and other content.
    bool has_conflict = false;
    PartCipher cipher{};
  };

  Package(std::shared_ptr<const Input> input, Resources& resources);
  void open_archive();
  void list_entries();
  [[nodiscard]] const Entry* find(std::string_view name) const;

  std::shared_ptr<const Input> input_;
  Resources& resources_;
  std::unique_ptr<Window> window_;
  std::unique_ptr<zip, CloseArchive> archive_;
  /// libzip's entries share the archive's position in the file.
  std::mutex archive_mutex_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace xlsx
