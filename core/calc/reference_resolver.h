#pragma once

#include <optional>
#include <string_view>

#include "core/calc/book.h"
#include "core/formula/sheets.h"
#include "core/formula/table_reference.h"

namespace xlsx::calc {

/// Turns the cells, names and tables that one program mentions into expressions.
class ReferenceResolver {
 public:
  ReferenceResolver(Book& book, const Program& program) : book_(book), program_(program) {}

  /// The token is of kCells, kName or kBrackets.
  Expression resolve(const syntax::Token& token);
  Expression declined(const std::string& reason);

 private:
  [[nodiscard]] Edge edge(const syntax::Coordinate& coordinate, bool is_row, bool is_last) const;
  [[nodiscard]] std::optional<std::uint32_t> find_sheet(const std::string& name) const;
  Expression name(std::string_view text, std::uint32_t sheet);
  Expression table(const syntax::TableReference& reference);

  Book& book_;
  const Program& program_;
};

/// The cells of an expression that is plain cells, or a name for them. Else null.
const RelativeRange* plain_cells(const Expression& expression);

}  // namespace xlsx::calc
