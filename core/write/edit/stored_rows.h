#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/container/part_stream.h"
#include "core/write/edit/package_edit.h"
#include "core/xml/markup.h"

namespace xlsx {

/// The bytes of a `c` element, and of its pieces. A piece that it lacks is empty.
struct StoredCell {
  std::uint32_t column = 0;
  std::string_view xml{};
  std::string_view tag{};
  std::string_view formula_tag{};
  std::string_view formula{};
  /// The content of `v`.
  std::string_view value{};
  bool has_value_element = false;
  bool has_inline_text = false;

  [[nodiscard]] bool has_formula() const { return !formula_tag.empty(); }
  /// Whether it has more than a style.
  [[nodiscard]] bool is_filled() const { return has_formula() || !value.empty() || has_inline_text; }
  [[nodiscard]] bool uses_shared_string() const { return !value.empty() && find_attribute(tag, "t") == "s"; }
  [[nodiscard]] bool lacks_result() const;
  [[nodiscard]] std::uint32_t style() const;
};

struct StoredRow {
  std::uint32_t number = 0;
  std::string_view xml{};
  std::string_view tag{};
  /// Empty if the tag closes itself.
  std::string_view end_tag{};
  std::vector<StoredCell> cells{};
  /// Its other elements.
  std::string extensions{};
  bool has_formulas = false;
  /// Whether it and all its cells have their `r`.
  bool is_addressed = true;
};

/// The text that the content of an element stands for.
std::string text_of_content(std::string_view content);

/// Streams the rows of a worksheet's part in the original package, as bytes. It checks only that their tags
/// nest.
class StoredRows {
 public:
  StoredRows(PackageEdit& package, const std::string& part);

  /// The next row, valid until the next call; null at the end.
  const StoredRow* next();
  /// After the last row: the document with no rows in it.
  [[nodiscard]] const std::string& rest() const { return rest_; }
  /// The file and the part, to start a message with.
  [[nodiscard]] const std::string& subject() const { return subject_; }

 private:
  bool read_more();
  /// These are false if `xml` ends too soon.
  bool read_row(std::string_view xml, const Markup& start);
  bool read_element(std::string_view& xml, StoredCell& cell) const;
  void add_cell(StoredCell& cell);
  void pass(const Markup& markup);

  Resources& resources_;
  /// Null once all of the part is in the buffer.
  std::unique_ptr<PartStream> stream_;
  std::string subject_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
  bool is_in_rows_ = false;
  std::string rest_;
  StoredRow row_;
  Reservation memory_;
};

}  // namespace xlsx
