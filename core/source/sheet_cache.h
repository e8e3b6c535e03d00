#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/resources.h"
#include "core/model/reading_options.h"
#include "core/os/files.h"

namespace xlsx {

struct KeptSheet;

/// Sheets that another thread has decoded from one version of a file, whose shared parts it found sound.
struct FetchedSheets {
  FileVersion version;
  std::uint64_t fingerprint = 0;
  /// By position.
  std::map<std::uint32_t, std::shared_ptr<const KeptSheet>> sheets{};

  [[nodiscard]] std::uint64_t bytes() const;
};

/// The decoded sheets that a connection keeps. Reads reach it through CachedFile.
class SheetCache {
 public:
  /// What a read has worked out from a kept sheet, for later reads.
  struct Memo {
    std::any content;
    std::uint64_t bytes;
  };

  /// Drops the files that were used longest ago, until the rest fit.
  void shrink_to(std::uint64_t capacity) { make_room(0, capacity, UINT64_MAX); }
  /// Whether it has a sheet of that file, which may be out of date.
  [[nodiscard]] bool has_sheet_of(const std::string& path, const ReadingOptions& options) const;
  /// A later moment than any before.
  std::uint64_t now() { return ++clock_; }

 private:
  friend class CachedFile;

  struct Slot {
    std::shared_ptr<const KeptSheet> kept;
    /// When a workbook was opened that read the sheet to its end; 0 if none did.
    std::uint64_t read_at = 0;
    /// A capacity that the sheet alone has overflowed.
    std::uint64_t too_large_for = 0;
    /// The oldest comes first.
    std::vector<Memo> memos;
  };
  struct File {
    std::string key;
    std::uint64_t used_at = 0;
    std::uint64_t bytes = 0;
    /// Known once anything is kept.
    std::optional<std::uint64_t> fingerprint{};
    Limits limits{};
    bool is_verified = false;
    std::any summary{};
    std::map<std::uint32_t, Slot> sheets{};
    std::map<std::string, std::vector<std::uint32_t>> searches{};
  };

  /// Whether `bytes` more fit, after dropping files that were last used before `spare_from`.
  bool make_room(std::uint64_t bytes, std::uint64_t capacity, std::uint64_t spare_from);
  void drop(std::list<File>::iterator file);

  /// The one that was used last comes first.
  std::list<File> files_;
  std::unordered_map<std::string, std::list<File>::iterator> by_key_;
  /// Of the files, and of the sheets that are being recorded.
  std::uint64_t bytes_ = 0;
  std::uint64_t clock_ = 0;
};

/// How one statement uses the cache.
struct CacheUse {
  /// Null if it uses none.
  std::shared_ptr<SheetCache> cache;
  std::uint64_t capacity = 0;
  /// Otherwise a sheet is kept only when it is read a second time.
  bool keeps_first_pass = false;
  /// Files that were used since then are not dropped for others. A folder that is larger than the cache
  /// would otherwise push out each file before it came round again.
  std::uint64_t started_at = 0;
};

/// What the cache has for one open workbook. It gives only what was kept for the very same bytes and options,
/// and under limits no higher than the present ones.
class CachedFile {
 public:
  /// `fingerprint` reads the whole file. It is called at most once, when something is kept or asked for.
  CachedFile(CacheUse use, const Source& source, std::uint64_t size, Limits limits,
             std::function<std::uint64_t()> fingerprint, const ReadingOptions& options = {});

  /// Null if the sheet at that position is not kept.
  std::shared_ptr<const KeptSheet> find(std::uint32_t sheet);
  bool should_keep(std::uint32_t sheet);
  void note_read(std::uint32_t sheet);

  /// Takes room for a sheet that grows to `total` bytes by `more`. False if there is none.
  bool claim(std::uint32_t sheet, std::uint64_t more, std::uint64_t total);
  void release(std::uint64_t bytes) noexcept { use_.cache->bytes_ -= bytes; }
  /// The room for its rows must have been claimed, and is the cache's once this returns.
  void keep(std::uint32_t sheet, std::shared_ptr<const KeptSheet> kept);

  std::vector<SheetCache::Memo> memos(std::uint32_t sheet) { return slot(sheet).memos; }
  /// It is kept only beside its sheet, and takes the place of the oldest if there are several.
  void keep_memo(std::uint32_t sheet, SheetCache::Memo memo);

  /// Counts them as read, and keeps those that it should. False if they are known to be of other bytes.
  bool adopt(const FetchedSheets& fetched);

  /// Whether the parts that the sheets share were found sound.
  bool is_verified();
  void note_verified();

  /// Whatever spares a format a pass over the file when it is opened again. Empty if none is kept.
  std::any summary();
  void keep_summary(std::any summary, std::uint64_t bytes);

  /// The positions of the sheets that a search found before. `question` says all that its result depends on.
  std::optional<std::vector<std::uint32_t>> found_sheets(const std::string& question);
  /// It is kept only beside something else of the file, so that it never costs a fingerprint.
  void keep_found_sheets(const std::string& question, std::vector<std::uint32_t> sheets);

 private:
  /// Valid until the next call.
  SheetCache::File& file();
  SheetCache::File& identified_file();
  SheetCache::Slot& slot(std::uint32_t sheet);
  void charge(SheetCache::File& file, std::uint64_t bytes) const;
  std::uint64_t fingerprint();

  CacheUse use_;
  std::string key_;
  Limits limits_;
  std::uint64_t opened_at_;
  std::function<std::uint64_t()> take_fingerprint_;
  std::optional<std::uint64_t> fingerprint_;
};

}  // namespace xlsx
