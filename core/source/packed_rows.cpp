#include "core/source/packed_rows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace xlsx {
namespace {

// A cell starts with a tag: its kind, and the width of its number or of its text's size. Before the tag may
// come kGap and its column, if it does not adjoin the cell before it, and then kNewLook and its look.
constexpr unsigned kKindMask = 0x0F;
constexpr unsigned kWidthShift = 4;
constexpr std::uint8_t kGap = 0x80;
constexpr std::uint8_t kNewLook = 0x81;
static_assert(kKinds.size() <= kKindMask + 1 && std::endian::native == std::endian::little);

/// A cell is moved as three words, which takes half the time of moving its fields.
using CellWords = std::array<std::uint64_t, 3>;
static_assert(sizeof(Cell) == sizeof(CellWords) && offsetof(Value, size) == 8 &&
              offsetof(Value, kind) == 12 && offsetof(Value, flags) == 13 && offsetof(Cell, style) == 16);
constexpr unsigned kKindShift = 32;
constexpr unsigned kFlagsShift = 40;

std::uint64_t word_of(const Cell& cell, std::size_t index) {
  std::uint64_t word = 0;
  std::memcpy(&word, reinterpret_cast<const char*>(&cell) + index * sizeof word, sizeof word);
  return word;
}

void set_word(Cell& cell, std::size_t index, std::uint64_t word) {
  std::memcpy(reinterpret_cast<char*>(&cell) + index * sizeof word, &word, sizeof word);
}

/// What a tag says, ready for use.
struct TagMeaning {
  std::uint64_t kind_bits;
  std::uint8_t width;
  std::uint8_t spare_bits;
  bool has_bytes;
  bool has_offset;
};
constexpr auto kTagMeanings = [] {
  std::array<TagMeaning, kGap> meanings{};
  for (unsigned tag = 0; tag < meanings.size(); ++tag) {
    const auto kind = static_cast<Kind>(tag & kKindMask);
    const unsigned width = (tag >> kWidthShift) + 1;
    meanings[tag] = {std::uint64_t{tag & kKindMask} << kKindShift, static_cast<std::uint8_t>(width),
                     static_cast<std::uint8_t>(64 - 8 * width), kKindsWithBytes.has(kind),
                     kind == Kind::kTimestampTz};
  }
  return meanings;
}();

constexpr std::size_t kLevelCount = Row::kDeepestLevel + 1;

/// Bounds on all but the text. They leave room to move 8 bytes at once.
constexpr std::size_t kMostPerRow = 32;
constexpr std::size_t kMostPerCell = 40;
constexpr std::size_t kMostPerFormula = 16;

template <typename Field>
void put_field(char*& out, const Field& field) {
  std::memcpy(out, &field, sizeof field);
  out += sizeof field;
}

template <typename Field>
Field take_field(const char*& in) {
  Field field;
  std::memcpy(&field, in, sizeof field);
  in += sizeof field;
  return field;
}

void put_count(char*& out, std::size_t count) {
  for (; count >= 0x80; count >>= 7U) *out++ = static_cast<char>(count | 0x80U);
  *out++ = static_cast<char>(count);
}

std::size_t take_count(const char*& in) {
  std::size_t count = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = take_field<std::uint8_t>(in);
    count |= std::size_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return count;
  }
}

/// Most texts are short, and two moves that overlap are faster for those than a call.
[[gnu::always_inline]] inline void pack_bytes(char*& out, std::string_view bytes) {
  const std::size_t size = bytes.size();
  const auto move_ends = [&]<std::size_t kWidth>() {
    std::memcpy(out, bytes.data(), kWidth);
    std::memcpy(out + size - kWidth, bytes.data() + size - kWidth, kWidth);
  };
  if (size >= 16 && size <= 32) {
    move_ends.operator()<16>();
  } else if (size >= 8 && size < 16) {
    move_ends.operator()<8>();
  } else if (size >= 4 && size < 8) {
    move_ends.operator()<4>();
  } else if (size > 0 && size < 4) {
    out[0] = bytes[0];
    out[size / 2] = bytes[size / 2];
    out[size - 1] = bytes[size - 1];
  } else {
    std::copy(bytes.begin(), bytes.end(), out);
  }
  out += size;
}

std::string_view unpack_bytes(const char*& in, std::size_t size) {
  return {std::exchange(in, in + size), size};
}

/// An encoded formula has nothing but its bytes.
enum FormulaForm : std::uint8_t { kPlainForm, kUndecodableForm, kEncodedForm, kFormCount };

void put_formula(char*& out, const Formula& formula) {
  if (formula.speller != nullptr) {
    put_count(out, kFormCount * formula.encoded.size() + kEncodedForm);
    return pack_bytes(out, formula.encoded);
  }
  put_count(out, kFormCount * formula.text.size() + (formula.is_undecodable ? kUndecodableForm : kPlainForm));
  pack_bytes(out, formula.text);
  put_count(out, formula.shared_index + 1U);
  put_count(out, 2 * formula.array_area.size() + (formula.is_dynamic ? 1 : 0));
  pack_bytes(out, formula.array_area);
}

Formula take_formula(const char*& in, const FormulaSpeller* speller) {
  Formula formula;
  const std::size_t size_and_form = take_count(in);
  const std::string_view bytes = unpack_bytes(in, size_and_form / kFormCount);
  if (size_and_form % kFormCount == kEncodedForm) {
    formula.speller = speller;
    formula.encoded = bytes;
    return formula;
  }
  formula.is_undecodable = size_and_form % kFormCount == kUndecodableForm;
  formula.text = bytes;
  formula.shared_index = static_cast<std::uint32_t>(take_count(in)) - 1U;
  const std::size_t size_and_flag = take_count(in);
  formula.array_area = unpack_bytes(in, size_and_flag / 2);
  formula.is_dynamic = size_and_flag % 2 == 1;
  return formula;
}

}  // namespace

std::size_t PackedRows::growth_for(const Row& row) const {
  constexpr std::size_t kSmallestChunk = 4 << 10;
  constexpr std::size_t kLargestChunk = 1 << 20;
  std::size_t most = kMostPerRow + kMostPerCell * row.cells.size();
  for (const Cell& cell : row.cells) most += kKindsWithBytes.has(cell.value.kind) ? cell.value.size : 0;
  for (const Formula& formula : row.formulas)
    most += kMostPerFormula + formula.text.size() + formula.array_area.size() + formula.encoded.size();
  if (!chunks_.empty() && most <= last_capacity_ - chunks_.back().used) return 0;
  return std::max(2 * most, std::clamp(bytes_ / 2, kSmallestChunk, kLargestChunk));
}

void PackedRows::grow(std::size_t bytes) {
  chunks_.push_back({allocate_bytes(bytes)});
  last_capacity_ = bytes;
  bytes_ += bytes;
}

void PackedRows::add(const Row& row) {
  Chunk& chunk = chunks_.back();
  char* out = chunk.bytes.get() + chunk.used;
  put_count(out,
            2 * std::size_t{row.number - std::exchange(last_number_, row.number)} + (row.is_hidden ? 1 : 0));
  put_count(out, row.cells.size());
  put_count(out, kLevelCount * row.formulas.size() + row.outline_level);
  for (const Formula& formula : row.formulas) put_formula(out, formula);
  if (!row.cells.empty() && looks_.size() <= row.cells.back().column)
    looks_.resize(row.cells.back().column + 1U);
  Look* const looks = looks_.data();
  const Look* look = looks;
  for (const Cell& cell : row.cells) {
    const Value& value = cell.value;
    const Look own{word_of(cell, 1) >> kFlagsShift << kFlagsShift, word_of(cell, 2)};
    // A look includes its column, so this one test finds a gap too.
    if (*++look != own) [[unlikely]] {
      if (look != looks + cell.column) {
        put_field(out, kGap);
        put_field(out, cell.column);
        look = looks + cell.column;
      }
      if (*look != own) {
        put_field(out, kNewLook);
        put_field(out, static_cast<std::uint32_t>(own.flags_and_extra >> kKindShift));
        put_field(out, own.style_column_and_formula);
        looks[cell.column] = own;
      }
    }
    const Kind kind = value.kind;
    const auto put_number = [&](std::int64_t number) __attribute__((always_inline)) {
      const auto magnitude = static_cast<std::uint64_t>(number ^ (number >> 63));
      const unsigned last_byte = static_cast<unsigned>(std::bit_width(magnitude | 1U)) / 8;
      put_field(out, static_cast<std::uint8_t>(static_cast<unsigned>(kind) | last_byte << kWidthShift));
      std::memcpy(out, &number, sizeof number);
      out += last_byte + 1;
    };
    if (kKindsWithBytes.has(kind)) {
      const std::string_view text = value.text();
      if (text.size() < 0x80) [[likely]] {
        put_field(out, static_cast<std::uint16_t>(static_cast<unsigned>(kind) | text.size() << 8U));
      } else {
        put_number(value.size);
      }
      pack_bytes(out, text);
    } else {
      put_number(value.integer);
      if (kind == Kind::kTimestampTz) put_field(out, value.size);
    }
  }
  chunk.used = static_cast<std::size_t>(out - chunk.bytes.get());
}

PackedRows::Reader::Reader(const PackedRows& rows, const FormulaSpeller* speller)
    : rows_(rows), speller_(speller), looks_(rows.looks_.size()), cells_(rows.looks_.size()) {}

const Row* PackedRows::Reader::next() {
  while (at_ == end_) {
    if (next_chunk_ == rows_.chunks_.size()) return nullptr;
    const Chunk& chunk = rows_.chunks_[next_chunk_++];
    at_ = chunk.bytes.get();
    end_ = at_ + chunk.used;
  }
  const char* in = at_;
  const std::size_t step_and_flag = take_count(in);
  row_.number += static_cast<std::uint32_t>(step_and_flag / 2);
  row_.is_hidden = step_and_flag % 2 == 1;
  const std::span<Cell> cells(cells_.data(), take_count(in));
  const std::size_t formulas_and_level = take_count(in);
  row_.outline_level = static_cast<std::uint8_t>(formulas_and_level % kLevelCount);
  formulas_.resize(formulas_and_level / kLevelCount);
  for (Formula& formula : formulas_) formula = take_formula(in, speller_);
  Look* const looks = looks_.data();
  Look* look = looks;
  for (Cell& cell : cells) {
    ++look;
    std::size_t tag = take_field<std::uint8_t>(in);
    if (tag >= kGap) [[unlikely]] {
      if (tag == kGap) {
        look = looks + take_field<std::uint16_t>(in);
        tag = take_field<std::uint8_t>(in);
      }
      if (tag == kNewLook) {
        look->flags_and_extra = std::uint64_t{take_field<std::uint32_t>(in)} << kKindShift;
        look->style_column_and_formula = take_field<std::uint64_t>(in);
        tag = take_field<std::uint8_t>(in);
      }
    }
    const TagMeaning& meaning = kTagMeanings[tag];
    const char* field = std::exchange(in, in + meaning.width);
    const auto number = static_cast<std::uint64_t>(
        static_cast<std::int64_t>(take_field<std::uint64_t>(field) << meaning.spare_bits) >>
        meaning.spare_bits);
    std::uint64_t middle = look->flags_and_extra | meaning.kind_bits;
    if (meaning.has_bytes) {
      cell.value.chars = std::exchange(in, in + number);
      middle |= number;
    } else {
      set_word(cell, 0, number);
      if (meaning.has_offset) [[unlikely]]
        middle |= take_field<std::uint32_t>(in);
    }
    set_word(cell, 1, middle);
    set_word(cell, 2, look->style_column_and_formula);
  }
  at_ = in;
  row_.cells = cells;
  row_.formulas = formulas_;
  return &row_;
}

}  // namespace xlsx
