#include "core/calc/values.h"

#include <array>
#include <memory>

#include "core/base/text.h"

namespace xlsx::calc {
namespace {

constexpr auto kErrorTexts = std::to_array<std::string_view>(
    {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#GETTING_DATA", "#SPILL!",
     "#CONNECT!", "#BLOCKED!", "#UNKNOWN!", "#FIELD!", "#CALC!"});

}  // namespace

std::string_view to_text(ErrorCode code) { return kErrorTexts[static_cast<std::size_t>(code) - 1]; }

std::optional<ErrorCode> parse_error_code(std::string_view text) {
  for (std::size_t i = 0; i < kErrorTexts.size(); ++i) {
    if (equals_ignoring_case(text, kErrorTexts[i])) return static_cast<ErrorCode>(i + 1);
  }
  return std::nullopt;
}

template <typename Item>
Item* Scratch::allocate(std::size_t count) {
  // Every size is a multiple of 8, so that each item is aligned.
  const std::size_t bytes = (count * sizeof(Item) + 7) & ~std::size_t{7};
  memory_.add(bytes);
  auto* items = reinterpret_cast<Item*>(arena_.allocate(bytes));
  std::uninitialized_default_construct_n(items, count);
  return items;
}

Scalar Scratch::keep(Scalar value) {
  if (!value.is_text() || value.size == 0) return value;
  char* chars = allocate<char>(value.size);
  std::ranges::copy(value.text(), chars);
  value.chars = chars;
  return value;
}

Array& Scratch::new_array(std::uint64_t rows, std::uint64_t columns, std::uint64_t stored_rows) {
  require(rows > 0 && columns > 0, ErrorCode::kCalc);
  if (rows > kLargestArray || columns > kLargestArray || stored_rows * columns > kLargestArray)
    throw Declined{"makes an array of more than 16 million values"};
  return *allocate<Array>(1) = {static_cast<std::uint32_t>(rows), static_cast<std::uint32_t>(columns),
                                static_cast<std::uint32_t>(stored_rows),
                                allocate<Scalar>(stored_rows * columns)};
}

std::span<Range> Scratch::new_ranges(std::size_t count) { return {allocate<Range>(count), count}; }

}  // namespace xlsx::calc
