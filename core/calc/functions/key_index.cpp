#include "core/calc/functions/key_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>
#include <vector>

#include "core/base/text.h"
#include "core/calc/comparison.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {
namespace {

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
      if (!slot.value.is_blank()) add(key_of(context, slot.value, keys_), slot.row);
      end_ = slot.row + 1;
    }
    end_ = bottom + 1;
    return true;
  }

  [[nodiscard]] std::span<const std::uint32_t> rows(const Scalar& key, std::uint32_t top,
                                                    std::uint32_t bottom) const {
    const auto found = rows_.find(key);
    if (found == rows_.end()) return {};
    return {std::ranges::lower_bound(found->second, top), std::ranges::upper_bound(found->second, bottom)};
  }

 private:
  struct Hash {
    std::size_t operator()(const Scalar& key) const { return hash_of_key(key); }
  };
  struct Equal {
    bool operator()(const Scalar& a, const Scalar& b) const { return is_same_key(a, b); }
  };

  void restart(std::uint32_t top) {
    rows_ = {};
    memory_.clear();
    top_ = end_ = top;
  }

  void add(const Scalar& key, std::uint32_t row) {
    constexpr std::size_t kBytesOfKey = 104;
    std::vector<std::uint32_t>& rows = rows_[key];
    memory_.add(rows.empty() ? kBytesOfKey : 2 * sizeof row);
    rows.push_back(row);
  }

  Keys keys_;
  std::unordered_map<Scalar, std::vector<std::uint32_t>, Hash, Equal> rows_;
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
  return std::ranges::all_of(key.text(), is_ascii) ? hash_without_case(key.text())
                                                   : hash_without_case(fold_case(key.text()));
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
