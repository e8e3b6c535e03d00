#include "core/source/packed_rows.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace xlsx {
namespace {

// A cell starts with a tag: its kind, the width of its number or of its text's size, and whether a new Look
// follows. A cell that does not adjoin the one before it starts with kGap and its column.
constexpr unsigned kKindMask = 0x0F;
constexpr unsigned kWidthShift = 4;
constexpr unsigned kHasLook = 0x80;
constexpr std::uint8_t kGap = 0x0F;
static_assert(kKinds.size() <= kGap && std::endian::native == std::endian::little);
constexpr std::size_t kLevelCount = Row::kDeepestLevel + 1;

/// Bounds on all but the text. They leave room to move 8 bytes at once.
constexpr std::size_t kMostPerRow = 32;
constexpr std::size_t kMostPerCell = 32;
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
  unsigned column = 0;
  for (const Cell& cell : row.cells) {
    if (++column != cell.column) {
      put_field(out, kGap);
      put_field(out, cell.column);
      column = cell.column;
    }
    const Value& value = cell.value;
    const bool has_bytes = kKindsWithBytes.has(value.kind);
    const std::int64_t number = has_bytes ? value.size : value.integer;
    const auto magnitude = static_cast<std::uint64_t>(number ^ (number >> 63));
    const unsigned last_byte = static_cast<unsigned>(std::bit_width(magnitude)) / 8;
    const unsigned tag = static_cast<unsigned>(value.kind) | last_byte << kWidthShift;
    if (const Look look{cell.style, cell.formula, value.extra, value.flags}; look == looks[column]) {
      put_field(out, static_cast<std::uint8_t>(tag));
    } else {
      put_field(out, static_cast<std::uint8_t>(tag | kHasLook));
      put_field(out, looks[column] = look);
    }
    std::memcpy(out, &number, sizeof number);
    out += last_byte + 1;
    if (has_bytes) {
      pack_bytes(out, value.text());
    } else if (value.kind == Kind::kTimestampTz) {
      put_field(out, value.size);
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
  std::uint16_t column = 0;
  for (Cell& cell : cells) {
    ++column;
    unsigned tag = take_field<std::uint8_t>(in);
    if (tag == kGap) {
      column = take_field<std::uint16_t>(in);
      tag = take_field<std::uint8_t>(in);
    }
    if ((tag & kHasLook) != 0) looks[column] = take_field<Look>(in);
    const Look look = looks[column];
    const unsigned width = ((tag & ~kHasLook) >> kWidthShift) + 1;
    const char* field = std::exchange(in, in + width);
    const unsigned spare_bits = 64 - 8 * width;
    Value value =
        Value::of(static_cast<Kind>(tag & kKindMask),
                  static_cast<std::int64_t>(take_field<std::uint64_t>(field) << spare_bits) >> spare_bits);
    if (kKindsWithBytes.has(value.kind)) {
      value.size = static_cast<std::uint32_t>(value.integer);
      value.chars = unpack_bytes(in, value.size).data();
    } else if (value.kind == Kind::kTimestampTz) {
      value.size = take_field<std::uint32_t>(in);
    }
    value.flags = static_cast<std::uint8_t>(look.flags);
    value.extra = look.extra;
    cell = {value, look.style, column, look.formula};
  }
  at_ = in;
  row_.cells = cells;
  row_.formulas = formulas_;
  return &row_;
}

}  // namespace xlsx
