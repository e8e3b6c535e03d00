#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/write/edit/workbook_edit.h"
#include "core/write/sheet/sheet_edit.h"

namespace xlsx {

/// A sheet's VML part, which has the boxes of its comments, and its buttons and other controls. VML is often
/// not well-formed, so this goes by tags and builds no tree. It can be saved once, while no sheet is
/// streamed.
class LegacyDrawing {
 public:
  struct Shape {
    /// What lies between it and the shape before.
    std::string before;
    /// Empty once it is removed.
    std::string xml{};
    bool is_note = false;

    /// The text of the first element of that name; empty if there is none.
    [[nodiscard]] std::string get(std::string_view element) const;
    /// Does nothing if there is no such element.
    void set(std::string_view element, std::string_view text);
  };

  LegacyDrawing(WorkbookEdit& book, SheetEdit& edit);

  std::vector<Shape>& shapes() { return shapes_; }
  /// Adds a hidden box that is large enough for `text`.
  void add_note(Address cell, std::string_view text);
  /// A part with no shape left is removed.
  void save();

 private:
  void read(std::string_view vml);
  void add_part();

  WorkbookEdit& book_;
  SheetEdit& edit_;
  /// Empty if there is no part.
  std::string part_;
  std::string old_xml_;
  std::vector<Shape> shapes_;
  std::string end_;
  /// Whether it draws anything that is no `shape`.
  bool has_others_ = false;
  bool has_note_type_ = false;
  std::uint32_t last_id_ = 0;
};

}  // namespace xlsx
