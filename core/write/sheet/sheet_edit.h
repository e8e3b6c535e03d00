#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/address.h"
#include "core/write/edit/package_edit.h"

namespace xlsx {

/// What the rows of a sheet hold.
struct RowFacts {
  bool has_formulas = false;
  bool lacks_results = false;
  bool has_shared_strings = false;
  /// The last row and the last column that have a filled cell; 0 if there is none.
  Address last_filled{};
};

/// Writes a worksheet's part, new or in place of an old one. A part can be written only once in an export.
class SheetEdit {
 public:
  /// It checks and holds all of the old part but the rows. StoredRows gives those.
  SheetEdit(PackageEdit& package, std::string part);
  /// For a new part, whose root element is `xml`.
  SheetEdit(PackageEdit& package, std::string part, std::string_view xml);

  [[nodiscard]] const std::string& part() const { return part_; }
  /// Of the old part.
  [[nodiscard]] const RowFacts& facts() const { return facts_; }
  [[nodiscard]] bool has_root_changed() const { return document_.to_xml() != old_xml_; }
  /// The root element, without rows. It may change until finish().
  Node& root() { return *document_.child(); }
  /// The rows go to the writer. They need no prefix, whatever the rest has.
  ZipWriter& begin_rows();
  /// Counts cells into the sheet's `dimension`. Every cell that is written must be counted.
  void cover(const Area& cells);
  /// `first_rows` go before those that the writer was given.
  void finish(std::string_view first_rows = {});

 private:
  Node& sheet_data();

  PackageEdit& package_;
  std::string part_;
  Node document_;
  ZipWriter* zip_ = nullptr;
  RowFacts facts_;
  std::string old_xml_;
  std::optional<Area> covered_;
  Reservation memory_;
};

}  // namespace xlsx
