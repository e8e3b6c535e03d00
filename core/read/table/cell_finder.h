#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/definition/definition.h"
#include "core/model/workbook.h"

namespace xlsx {

/// Finds the cells that columns ask for by address, by defined name or by a label next to them.
class CellFinder {
 public:
  struct Found {
    const Sheet* sheet;
    Address address;
  };

  CellFinder(Workbook& workbook, const Sheet& sheet)
      : workbook_(workbook), sheet_(sheet), memory_(workbook.resources(), "the labels of a sheet") {}

  /// The source must be a fixed cell. Nothing if its label or name is absent; a label that stands twice is an
  /// Error.
  std::optional<Found> find(const Column& column);
  /// Whether the label or name of a fixed cell is there. It takes no pass over the whole sheet.
  bool has(const ColumnSource& source);

 private:
  struct Label {
    Address address;
    std::string exact;
    std::string loose;
  };

  void read_labels();
  std::vector<Address> find_label(const std::string& text);
  [[nodiscard]] bool knows_name(const std::string& name) const;
  /// The merge that starts at a cell, or else that cell alone.
  Area extent_of(const Sheet& sheet, Address address);

  Workbook& workbook_;
  const Sheet& sheet_;
  std::optional<std::vector<Label>> labels_;
  const Sheet* outlined_sheet_ = nullptr;
  std::shared_ptr<const SheetOutline> outline_;
  Reservation memory_;
};

/// The first visible worksheet that has the most of a form's labels and names; null if none is visible.
const Sheet* find_form_sheet(Workbook& workbook, const Definition& form);

}  // namespace xlsx
