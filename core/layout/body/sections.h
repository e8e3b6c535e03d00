#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "core/layout/rows/notes.h"

namespace xlsx {

/// How deep the first cell of a row is nested.
struct Depth {
  std::uint8_t outline_level = 0;
  std::uint32_t column = 0;
  /// That of its style, and then the spaces that its text starts with.
  std::uint8_t indent = 0;
  std::size_t spaces = 0;

  auto operator<=>(const Depth&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// The text of a row that heads a section, and where it stands.
struct SectionLabel {
  Address address;
  std::string text;
  Depth depth;
};
SectionLabel section_label_of(const Row& row, const Styles& styles);

/// The labels of the sections that the current row is in.
class SectionPath {
 public:
  SectionPath(const Styles& styles, Notes& notes) : styles_(styles), notes_(notes) {}

  /// Empty before the first label.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// It changes with each section.
  [[nodiscard]] std::uint32_t number() const { return number_; }

  /// `is_empty` if no row lies between the last label and this one.
  void begin(SectionLabel label, bool is_empty);
  /// A record that is no longer indented under a label ends that section.
  void enter(const Row& record) {
    if (!open_.empty()) leave_sections_beside(record);
  }

 private:
  struct Open {
    SectionLabel label;
    bool has_rows = false;
    /// Whether its first row is nested deeper than the label.
    bool nests_rows = false;
  };

  void leave_sections_beside(const Row& record);
  void renew();

  const Styles& styles_;
  Notes& notes_;
  std::vector<Open> open_;
  std::string text_;
  std::uint32_t number_ = 0;
};

}  // namespace xlsx
