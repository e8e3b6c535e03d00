#include "core/source/sheet_cache.h"

#include <algorithm>
#include <utility>

#include "core/source/kept_sheet.h"

namespace xlsx {

std::uint64_t FetchedSheets::bytes() const {
  std::uint64_t total = 0;
  for (const auto& entry : sheets) total += entry.second->rows.bytes;
  return total;
}

bool SheetCache::has_sheet_of(const std::string& path, const ReadingOptions& options) const {
  const auto found = by_key_.find(path + options.key());
  return found != by_key_.end() && std::ranges::any_of(found->second->sheets, [](const auto& entry) {
           return entry.second.kept != nullptr;
         });
}

bool SheetCache::make_room(std::uint64_t bytes, std::uint64_t capacity, std::uint64_t spare_from) {
  while (bytes_ + bytes > capacity && !files_.empty() && files_.back().used_at < spare_from)
    drop(std::prev(files_.end()));
  return bytes_ + bytes <= capacity;
}

void SheetCache::drop(std::list<File>::iterator file) {
  bytes_ -= file->bytes;
  by_key_.erase(file->key);
  files_.erase(file);
}

CachedFile::CachedFile(CacheUse use, const Source& source, std::uint64_t size, Limits limits,
                       std::function<std::uint64_t()> fingerprint, const ReadingOptions& options)
    : use_(std::move(use)),
      key_((source.is_blob() ? '\0' + std::to_string(size) : source.path) + options.key()),
      limits_(std::move(limits)),
      opened_at_(use_.cache->now()),
      take_fingerprint_(std::move(fingerprint)) {}

std::uint64_t CachedFile::fingerprint() {
  if (!fingerprint_) fingerprint_ = take_fingerprint_();
  return *fingerprint_;
}

void CachedFile::charge(SheetCache::File& file, std::uint64_t bytes) const {
  file.bytes += bytes;
  use_.cache->bytes_ += bytes;
}

SheetCache::File& CachedFile::file() {
  SheetCache& cache = *use_.cache;
  auto found = cache.by_key_.find(key_);
  if (found != cache.by_key_.end() && found->second->fingerprint && !fingerprint_) {
    // Reading the file calls the host's progress handler, which may use the cache.
    fingerprint();
    found = cache.by_key_.find(key_);
  }
  if (found != cache.by_key_.end()) {
    SheetCache::File& known = *found->second;
    const bool is_allowed = limits_.max_memory >= known.limits.max_memory &&
                            limits_.max_part_size >= known.limits.max_part_size &&
                            limits_.max_text >= known.limits.max_text;
    if (!known.fingerprint || (known.fingerprint == fingerprint_ && is_allowed)) {
      cache.files_.splice(cache.files_.begin(), cache.files_, found->second);
      known.used_at = cache.now();
      return known;
    }
    cache.drop(found->second);
  }
  const std::uint64_t bytes = 2 * (sizeof(SheetCache::File) + key_.size());
  cache.make_room(bytes, use_.capacity, use_.started_at);
  std::list<SheetCache::File> added;
  added.push_back({key_, cache.now()});
  cache.by_key_.emplace(key_, added.begin());
  cache.files_.splice(cache.files_.begin(), added);
  charge(cache.files_.front(), bytes);
  return cache.files_.front();
}

SheetCache::File& CachedFile::identified_file() {
  fingerprint();
  SheetCache::File& known = file();
  known.fingerprint = fingerprint_;
  known.limits = limits_;
  return known;
}

SheetCache::Slot& CachedFile::slot(std::uint32_t sheet) {
  SheetCache::File& known = file();
  const auto [place, is_new] = known.sheets.try_emplace(sheet);
  if (is_new) charge(known, 3 * sizeof(SheetCache::Slot));
  return place->second;
}

std::shared_ptr<const KeptSheet> CachedFile::find(std::uint32_t sheet) { return slot(sheet).kept; }

bool CachedFile::should_keep(std::uint32_t sheet) {
  const SheetCache::Slot& known = slot(sheet);
  const bool was_read = known.read_at != 0 && known.read_at != opened_at_;
  return (use_.keeps_first_pass || was_read) && use_.capacity > known.too_large_for;
}

void CachedFile::note_read(std::uint32_t sheet) {
  if (SheetCache::Slot& known = slot(sheet); known.read_at == 0) known.read_at = opened_at_;
}

bool CachedFile::claim(std::uint32_t sheet, std::uint64_t more, std::uint64_t total) {
  if (total > use_.capacity || !use_.cache->make_room(more, use_.capacity, use_.started_at)) {
    if (total > use_.capacity - use_.capacity / 16) slot(sheet).too_large_for = use_.capacity;
    return false;
  }
  use_.cache->bytes_ += more;
  return true;
}

void CachedFile::keep(std::uint32_t sheet, std::shared_ptr<const KeptSheet> kept) {
  SheetCache::File& known = identified_file();
  SheetCache::Slot& place = slot(sheet);
  release(kept->rows.bytes);
  if (place.kept) return;
  charge(known, sizeof(KeptSheet) + kept->rows.bytes);
  place.kept = std::move(kept);
}

void CachedFile::keep_memo(std::uint32_t sheet, SheetCache::Memo memo) {
  constexpr std::size_t kMostMemos = 4;
  if (!slot(sheet).kept || !use_.cache->make_room(memo.bytes, use_.capacity, use_.started_at)) return;
  SheetCache::File& known = identified_file();
  std::vector<SheetCache::Memo>& memos = slot(sheet).memos;
  memos.push_back(std::move(memo));
  charge(known, memos.back().bytes);
  if (memos.size() <= kMostMemos) return;
  known.bytes -= memos.front().bytes;
  release(memos.front().bytes);
  memos.erase(memos.begin());
}

bool CachedFile::adopt(const FetchedSheets& fetched) {
  // The other thread's fingerprint is true of its rows, so with it the cache can never give them for other
  // bytes.
  if (!fingerprint_) fingerprint_ = fetched.fingerprint;
  if (fingerprint_ != fetched.fingerprint) return false;
  for (const auto& [sheet, kept] : fetched.sheets) {
    const std::uint64_t bytes = kept->rows.bytes;
    if (should_keep(sheet) && claim(sheet, bytes, bytes)) keep(sheet, kept);
    note_read(sheet);
  }
  note_verified();
  return true;
}

bool CachedFile::is_verified() { return file().is_verified; }

void CachedFile::note_verified() {
  if (SheetCache::File& known = file(); known.fingerprint) known.is_verified = true;
}

std::any CachedFile::summary() { return file().summary; }

void CachedFile::keep_summary(std::any summary, std::uint64_t bytes) {
  SheetCache::File& known = identified_file();
  if (known.summary.has_value() || !use_.cache->make_room(bytes, use_.capacity, use_.started_at)) return;
  known.summary = std::move(summary);
  charge(known, bytes);
}

std::optional<std::vector<std::uint32_t>> CachedFile::found_sheets(const std::string& question) {
  const auto& searches = file().searches;
  const auto found = searches.find(question);
  return found != searches.end() ? std::optional(found->second) : std::nullopt;
}

void CachedFile::keep_found_sheets(const std::string& question, std::vector<std::uint32_t> sheets) {
  SheetCache::File& known = file();
  const std::uint64_t bytes = sizeof(SheetCache::File) + question.size();
  if (!known.fingerprint || !use_.cache->make_room(bytes, use_.capacity, use_.started_at)) return;
  if (known.searches.emplace(question, std::move(sheets)).second) charge(known, bytes);
}

}  // namespace xlsx
