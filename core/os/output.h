#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/resources.h"
#include "core/os/file_gate.h"
#include "core/os/system.h"

namespace xlsx {

/// Where bytes are written. It has no position. A failure is an Error that names the file.
class Output {
 public:
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  /// `offset` is at most the size so far.
  virtual void write(std::uint64_t offset, std::string_view bytes) = 0;
  /// Bytes that were written before.
  virtual void read(std::uint64_t offset, char* out, std::size_t count) = 0;
  /// Room of the same kind, for bytes that must wait. It leaves nothing behind.
  [[nodiscard]] virtual std::unique_ptr<Output> make_scratch() const = 0;

 protected:
  Output() = default;
};

class MemoryOutput final : public Output {
 public:
  explicit MemoryOutput(std::uint64_t max_size) : max_size_(max_size) {}

  void write(std::uint64_t offset, std::string_view bytes) override;
  void read(std::uint64_t offset, char* out, std::size_t count) override { bytes_.copy(out, count, offset); }
  [[nodiscard]] std::unique_ptr<Output> make_scratch() const override {
    return std::make_unique<MemoryOutput>(max_size_);
  }

  [[nodiscard]] std::string& bytes() { return bytes_; }

 private:
  std::uint64_t max_size_;
  std::string bytes_;
};

/// A hidden file beside the one that is to be written. It is removed with this object.
class SideFile : public Output {
 public:
  ~SideFile() override;

  void write(std::uint64_t offset, std::string_view bytes) override;
  void read(std::uint64_t offset, char* out, std::size_t count) override;
  [[nodiscard]] std::unique_ptr<Output> make_scratch() const override;

 protected:
  SideFile(std::string path, AdmittedFile real)
      : path_(std::move(path)), real_path_(std::move(real.path)), folder_(std::move(real.folder)) {}
  void check(const std::error_code& error) const;

  /// Of the file that is to be written, as it was given and without symbolic links.
  std::string path_;
  std::string real_path_;
  std::shared_ptr<const os::Folder> folder_;
  /// Empty while no file of that name is ours.
  std::string own_path_;
  std::optional<os::NewFile> file_;
};

/// A draft that takes the place of `path` on commit(). Until then, what is at `path` stays whole.
///
/// Writers of one file take turns, across threads and processes. The draft's name follows from the file's,
/// and whoever creates the draft has the turn until it is renamed or removed. So there is no lock file.
class AtomicFile final : public SideFile {
 public:
  /// Waits for its turn. A symbolic link stays, and the file that it leads to is replaced.
  AtomicFile(const std::string& path, const Resources& resources);
  ~AtomicFile() override;

  void commit();

 private:
  void wait_for_turn(std::string draft_path, const Resources& resources);

  /// The one that this thread began before, and has not finished. An export's statement may export in turn.
  const AtomicFile* outer_;
};

}  // namespace xlsx
