#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/address.h"
#include "core/container/part_stream.h"
#include "core/write/edit/package_edit.h"

namespace xlsx {

/// Streams the rows of a worksheet's part in the original package, each as an element.
class StoredRows {
 public:
  StoredRows(PackageEdit& package, const std::string& part);

  /// The next row, valid until the next call; null at the end. It and its cells have been given their `r`, if
  /// they lacked it.
  Node* next();
  [[nodiscard]] std::uint32_t number() const { return number_; }
  /// As next(), but it only gives the bytes. Empty at the end.
  std::string_view next_xml();
  /// After the last row: the document with no rows in it.
  [[nodiscard]] const std::string& rest() const { return rest_; }

 private:
  std::optional<Markup> next_markup();

  Resources& resources_;
  /// Null once all of the part is in the buffer.
  std::unique_ptr<PartStream> stream_;
  std::string buffer_;
  /// Where the next markup starts, and the first byte that is still needed.
  std::size_t position_ = 0;
  std::size_t kept_ = 0;
  std::size_t depth_ = 0;
  bool is_in_rows_ = false;
  std::string rest_;
  Node row_;
  std::uint32_t number_ = 0;
  Reservation memory_;
};

/// Writes a worksheet's part, new or in place of an old one. A part can be written only once in an export.
class SheetEdit {
 public:
  /// It checks the old part, and reads all of it but the rows. StoredRows gives those.
  SheetEdit(PackageEdit& package, std::string part);
  /// For a new part, whose root element is `xml`.
  SheetEdit(PackageEdit& package, std::string part, std::string_view xml);

  [[nodiscard]] const std::string& part() const { return part_; }
  /// How many cells of the old part use a shared string.
  [[nodiscard]] std::uint64_t string_cell_count() const { return string_cell_count_; }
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
  std::uint64_t string_cell_count_ = 0;
  std::optional<Area> covered_;
  Reservation memory_;
};

}  // namespace xlsx
