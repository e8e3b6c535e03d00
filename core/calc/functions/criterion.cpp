#include "core/calc/functions/criterion.h"

#include <array>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/calc/comparison.h"
#include "core/calc/functions/key_index.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {
namespace {

/// The value of a cell into which the text is typed.
Scalar as_typed(Context& context, std::string_view text) {
  if (text.empty()) return {};
  if (const auto error = text.starts_with('#') ? parse_error_code(text) : std::nullopt) return *error;
  const Scalar truth = Context::as_boolean(Scalar::of_text(text));
  return truth.is_boolean() ? truth : key_of(context, Scalar::of_text(text), Keys::kTextAsNumbers);
}

}  // namespace

Criterion::Criterion(Context& context, const Scalar& written, Extent extent)
    : operand_(written.is_blank() ? Scalar(0.0) : written) {
  constexpr std::size_t kMostCharacters = 255;
  static constexpr auto kOperators = std::to_array<std::pair<std::string_view, Test>>({{"<>", Test::kUnequal},
                                                                                       {"<=", Test::kAtMost},
                                                                                       {">=", Test::kAtLeast},
                                                                                       {"<", Test::kLess},
                                                                                       {">", Test::kGreater},
                                                                                       {"=", Test::kEqual}});
  if (!written.is_text()) return;
  std::string_view text = written.text();
  require(text.size() <= kMostCharacters || count_characters(text) <= kMostCharacters, ErrorCode::kValue);
  if (text.empty()) test_ = Test::kEmpty;
  for (const auto& [sign, test] : kOperators) {
    if (!consume(text, sign)) continue;
    test_ = test;
    extent = Extent::kWholeCell;
    break;
  }
  operand_ = as_typed(context, text);
  if (!operand_.is_text() || (test_ != Test::kEqual && test_ != Test::kUnequal)) return;
  if (extent == Extent::kStart) {
    pattern_.emplace(std::string(text) + '*');
  } else if (Wildcards::are_in(text)) {
    pattern_.emplace(text);
  }
}

bool Criterion::equals(const Scalar& value) const {
  return pattern_ ? value.is_text() && pattern_->matches(value.text()) : is_same_key(value, operand_);
}

bool Criterion::matches(Context& context, const Scalar& value) const {
  // Only a test for equality takes text for the number that it spells.
  if (test_ == Test::kEqual)
    return equals(operand_.is_number() ? key_of(context, value, Keys::kTextAsNumbers) : value);
  if (test_ == Test::kUnequal) return !equals(value);
  if (test_ == Test::kEmpty) return value.is_blank() || (value.is_text() && value.size == 0);
  if (value.type != operand_.type || value.is_blank()) return false;
  const double order = value.is_text()    ? compare_texts(value.text(), operand_.text())
                       : value.is_error() ? static_cast<int>(value.error) - static_cast<int>(operand_.error)
                                          : value.number - operand_.number;
  if (order == 0) return test_ == Test::kAtMost || test_ == Test::kAtLeast;
  return (order < 0) == (test_ == Test::kLess || test_ == Test::kAtMost);
}

}  // namespace xlsx::calc
