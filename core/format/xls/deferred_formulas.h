#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/arena.h"
#include "core/format/biff/formula_text.h"
#include "core/model/row.h"

namespace xlsx {

/// Keeps formulas as tokens, since most reads never ask for their text.
class DeferredFormulas final : public FormulaSpeller {
 public:
  explicit DeferredFormulas(const FormulaContext& context) : context_(context) {}

  /// Takes what formula_text does. The formula's bytes lie in `arena`.
  Formula defer(std::string_view tokens, std::string_view extra, Address cell, FormulaUse use,
                Arena& arena) const;
  [[nodiscard]] std::optional<std::string> spell(std::string_view encoded) const override;

 private:
  const FormulaContext& context_;
};

}  // namespace xlsx
