#include "ext/table/join_key.h"

#include <bit>
#include <cmath>

#include "core/base/text.h"
#include "ext/host/values.h"

namespace xlsx {
namespace {

JoinKey key_of_integer(std::int64_t integer) { return {static_cast<std::uint64_t>(integer), false}; }

/// SQLite compares a real with text at 15 digits, so no more may count.
JoinKey key_of_real(double real) {
  if (!(std::abs(real) < 0x1p63)) {
    return {std::bit_cast<std::uint64_t>(
                std::isfinite(real) ? Decimal::from_double(real).to_double().value_or(real) : real),
            true};
  }
  if (real != std::trunc(real)) real = Decimal::from_double(real).to_double().value_or(0);
  return real == std::trunc(real) ? key_of_integer(static_cast<std::int64_t>(real))
                                  : JoinKey{std::bit_cast<std::uint64_t>(real), false};
}

std::uint64_t hash_of_spelling(std::string_view text) {
  while (text.ends_with(' ')) text.remove_suffix(1);
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(to_lower(c))) * 0x100000001B3U;
  return hash;
}

}  // namespace

JoinKey join_key(const Value& value, bool is_text_key) {
  IsoBuffer buffer;
  const Value stored = to_storage_class(value, buffer);
  if (stored.is_blank()) return {};
  if (stored.kind == Kind::kInteger) return key_of_integer(stored.integer);
  if (stored.kind == Kind::kReal) return key_of_real(stored.real);
  const auto number = stored.kind == Kind::kText ? to_sql_number(stored.text()) : std::nullopt;
  if (!number) return {hash_of_spelling(stored.text()), false};
  if (const auto integer = number->to_integer()) return key_of_integer(*integer);
  const JoinKey key = key_of_real(number->to_double().value_or(number->magnitude() < 0 ? 0
                                                               : number->is_negative() ? -HUGE_VAL
                                                                                       : HUGE_VAL));
  return key.is_huge && is_text_key ? JoinKey{hash_of_spelling(stored.text()), true} : key;
}

}  // namespace xlsx
