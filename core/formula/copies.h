#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/cells.h"

namespace xlsx {

/// A formula that can tell its copies, much more quickly than they could be parsed.
class CopiedFormula {
 public:
  CopiedFormula() = default;
  explicit CopiedFormula(std::string_view formula);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Whether `other` is this formula, copied that many rows down and columns right.
  [[nodiscard]] bool has_copy(std::string_view other, int rows, int columns) const;
  [[nodiscard]] std::size_t bytes() const { return text_.size() + references_.size() * sizeof(Written); }

 private:
  struct Written {
    std::uint32_t start;
    std::uint32_t end;
    syntax::Cells cells;
  };

  std::string text_;
  std::vector<Written> references_;
};

}  // namespace xlsx
