#pragma once

#include <cstdint>
#include <optional>

#include "core/calc/context.h"
#include "core/calc/functions/wildcards.h"

namespace xlsx::calc {

/// A test of one cell, as COUNTIF takes it: a value, or text such as `>=5`, `<>done` or `a*`.
class Criterion {
 public:
  /// What text without an operator must match. For DSUM and its like, it is the start of a cell.
  enum class Extent : std::uint8_t { kWholeCell, kStart };

  Criterion(Context& context, const Scalar& written, Extent extent = Extent::kWholeCell);

  [[nodiscard]] bool matches(Context& context, const Scalar& value) const;
  /// If it matches just the cells that have one key of Keys::kTextAsNumbers, that key. Else null.
  [[nodiscard]] const Scalar* key() const {
    return test_ == Test::kEqual && !pattern_ && !operand_.is_blank() ? &operand_ : nullptr;
  }

 private:
  enum class Test : std::uint8_t { kEqual, kUnequal, kLess, kAtMost, kGreater, kAtLeast, kEmpty };

  [[nodiscard]] bool equals(const Scalar& value) const;

  Test test_ = Test::kEqual;
  Scalar operand_;
  std::optional<Wildcards> pattern_;
};

}  // namespace xlsx::calc
