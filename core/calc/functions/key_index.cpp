#include "core/calc/functions/key_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/calc/comparison.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {
namespace {

/// The rows of each key. It lies in flat arrays, because a node for each key made long columns wait for
/// memory.
class RowsByKey {
 public:
  [[nodiscard]] std::span<const std::uint32_t> rows_of(const Scalar& key) const {
    const std::uint32_t number = buckets_[bucket_of(key, mixed_hash(key))].entry;
    if (number == 0) return {};
    const Entry& entry = entries_[number - 1];
    return entry.list == 0 ? std::span(&entry.first_row, 1) : std::span(lists_[entry.list - 1]);
  }

  /// Rows must come in order.
  void add(const Scalar& key, std::uint32_t row, Reservation& memory) {
    const std::uint32_t hash = mixed_hash(key);
    Bucket& bucket = buckets_[bucket_of(key, hash)];
    if (bucket.entry == 0) {
      memory.add(2 * sizeof(Entry) + 4 * sizeof(Bucket));
      entries_.push_back({key, row, 0});
      bucket = {hash, static_cast<std::uint32_t>(entries_.size())};
      if (2 * entries_.size() > buckets_.size()) grow();
      return;
    }
    Entry& entry = entries_[bucket.entry - 1];
    memory.add(entry.list == 0 ? 2 * sizeof(std::vector<std::uint32_t>) : 2 * sizeof row);
    if (entry.list == 0) {
      lists_.push_back({entry.first_row});
      entry.list = static_cast<std::uint32_t>(lists_.size());
    }
    lists_[entry.list - 1].push_back(row);
  }

 private:
  // Entries and lists are numbered from 1.
  struct Bucket {
    std::uint32_t hash = 0;
    std::uint32_t entry = 0;
  };
  struct Entry {
    Scalar key;
    std::uint32_t first_row;
    /// All its rows, if it has several.
    std::uint32_t list;
  };

  static std::uint32_t mixed_hash(const Scalar& key) {
    const std::uint64_t hash = hash_of_key(key);
    return static_cast<std::uint32_t>((hash ^ hash >> 32U) * 0x9E37'79B9'7F4A'7C15 >> 32U);
  }

  /// The key's own, or else a free one.
  [[nodiscard]] std::size_t bucket_of(const Scalar& key, std::uint32_t hash) const {
    for (std::size_t place = hash;; ++place) {
      place &= buckets_.size() - 1;
      const Bucket& bucket = buckets_[place];
      if (bucket.entry == 0 || (bucket.hash == hash && is_same_key(entries_[bucket.entry - 1].key, key)))
        return place;
    }
  }

  void grow() {
    for (const Bucket& old : std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()))) {
      if (old.entry != 0) buckets_[bucket_of(entries_[old.entry - 1].key, old.hash)] = old;
    }
  }

  std::vector<Bucket> buckets_ = std::vector<Bucket>(16);
  std::vector<Entry> entries_;
  std::vector<std::vector<std::uint32_t>> lists_;
};

/// The rows of each key within one stretch of a column, which grows downwards as it is needed.
class KeyIndex {
 public:
  KeyIndex(Resources& resources, Keys keys) : keys_(keys), memory_(resources, "the indexes of lookups") {}

  /// Whether it now covers these rows, which are settled.
  bool cover(Context& context, CellColumn& column, std::uint32_t top, std::uint32_t bottom) {
    constexpr std::size_t kSearchesThatPay = 3;
    if (top < top_ || top > end_) {
      searched_ += column.between(top, bottom).size();
      if (searched_ <= kSearchesThatPay * column.between(1, bottom).size()) return false;
      // From the first row, it serves every range of the column.
      const auto is_open = [&](FormulaId id) { return !context.book().formula(id).has_result(); };
      const std::uint32_t start = column.find_open(1, bottom, is_open) == nullptr ? 1 : top;
      searched_ = 0;
      if (start != top_) restart(start);
    }
    if (bottom < end_) return true;
    for (const Slot& slot : column.between(end_, bottom)) {
      context.tick();
      if (!slot.value.is_blank()) rows_.add(key_of(context, slot.value, keys_), slot.row, memory_);
      end_ = slot.row + 1;
    }
    end_ = bottom + 1;
    return true;
  }

  [[nodiscard]] std::span<const std::uint32_t> rows(const Scalar& key, std::uint32_t top,
                                                    std::uint32_t bottom) const {
    const std::span<const std::uint32_t> all = rows_.rows_of(key);
    return {std::ranges::lower_bound(all, top), std::ranges::upper_bound(all, bottom)};
  }

 private:
  void restart(std::uint32_t top) {
    rows_ = {};
    memory_.clear();
    top_ = end_ = top;
  }

  Keys keys_;
  RowsByKey rows_;
  std::uint32_t top_ = 0;
  std::uint32_t end_ = 0;
  /// How many cells were searched without it.
  std::size_t searched_ = 0;
  Reservation memory_;
};

struct KeyIndexes final : ColumnMemo {
  static constexpr Use kUse = kLookups;

  explicit KeyIndexes(Resources& resources)
      : by_keys{{{resources, Keys::kAsTheyAre}, {resources, Keys::kTextAsNumbers}}} {}

  std::array<KeyIndex, 2> by_keys;
};

std::size_t hash_without_case(std::string_view text) {
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(to_lower(c))) * 0x100'0000'01B3;
  return hash;
}

}  // namespace

bool is_same_key(const Scalar& a, const Scalar& b) {
  return a.is_text() && b.is_text() ? are_equal_texts(a.text(), b.text()) : a == b;
}

std::size_t hash_of_key(const Scalar& key) {
  if (!key.is_text()) return std::bit_cast<std::uint64_t>(key.number) + static_cast<std::size_t>(key.error);
  return is_all_ascii(key.text()) ? hash_without_case(key.text()) : hash_without_case(fold_case(key.text()));
}

Scalar key_of(Context& context, const Scalar& value, Keys keys) {
  if (keys == Keys::kAsTheyAre || !value.is_text() || std::ranges::none_of(value.text(), is_digit))
    return value;
  const Scalar number = context.as_number(value);
  return number.is_number() ? number : value;
}

std::optional<std::span<const std::uint32_t>> indexed_rows(Context& context, const Grid& column,
                                                           const Scalar& key, Keys keys) {
  constexpr std::size_t kFewCells = 8;
  if (!column.is_reference() || column.columns() != 1 || column.rows() <= kFewCells) return std::nullopt;
  const Area& area = column.range().area;
  CellColumn* cells = column.cells().column(area.left);
  if (cells == nullptr) return std::span<const std::uint32_t>();
  KeyIndex& index = cells->memo<KeyIndexes>(context.resources()).by_keys[static_cast<std::size_t>(keys)];
  if (!index.cover(context, *cells, area.top, area.bottom)) return std::nullopt;
  return index.rows(key, area.top, area.bottom);
}

}  // namespace xlsx::calc
