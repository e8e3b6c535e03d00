#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/address.h"
#include "core/write/edit/stored_rows.h"

namespace xlsx {

/// The formulas that the cells of a sheet share. It must be shown the rows in order.
class SharedFormulas {
 public:
  /// A formula as it reads in one cell.
  struct Anchored {
    std::string text;
    Address cell;

    [[nodiscard]] std::string at(Address other) const;
  };

  struct Group {
    Anchored stored;
    /// What its first cell has in the new sheet. Nothing until that is written, and if it is gone.
    std::optional<Anchored> written{};
  };

  explicit SharedFormulas(Resources& resources) : memory_(resources, "the shared formulas of a sheet") {}

  void note(const StoredRow& row);
  /// Null if the cell shares no formula that was noted.
  Group* group_of(const StoredCell& cell);
  /// The formula of a cell in that row, shared or not.
  std::string text_of(const StoredCell& cell, std::uint32_t row);

 private:
  std::map<std::string, Group, std::less<>> by_index_;
  Reservation memory_;
};

/// Gives an `f` element a text that is its own.
void unshare_formula(Node& formula, std::string_view text);

}  // namespace xlsx
