#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/address.h"
#include "core/base/resources.h"
#include "core/xml/node.h"

namespace xlsx {

// The `row` and `c` elements that StoredRows gives.

std::uint32_t stored_column(const Node& cell);
/// Whether it has a value or a formula, and not just a style.
bool is_filled_cell(Node& cell);

/// The styles that a sheet shows where it stores no cell.
class BackgroundStyles {
 public:
  explicit BackgroundStyles(Node& sheet);
  /// The style of a place in the sheet. `row` and `cell` are null if they are not stored.
  [[nodiscard]] std::uint32_t style_at(const Node* row, const Node* cell, std::uint32_t column) const;

 private:
  std::vector<std::uint32_t> by_column_;
};

/// Gives cells a formula of their own in place of one that they share with an earlier cell.
class SharedFormulas {
 public:
  explicit SharedFormulas(Resources& resources) : memory_(resources, "the shared formulas of a sheet") {}

  /// Keeps the text of a shared formula, if this is its first cell.
  void remember(Node& cell);
  /// Spells out the cell's formula, if it shares one that was remembered.
  void spell_out(Node& cell) const;

 private:
  std::map<std::string, std::pair<Address, std::string>> by_index_;
  Reservation memory_;
};

}  // namespace xlsx
