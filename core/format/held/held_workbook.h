#pragma once

#include <array>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/format/held/held_sheet.h"

namespace xlsx {

/// A workbook that its reader has put into memory as a whole.
class HeldWorkbook final : public Workbook {
 public:
  HeldWorkbook(WorkbookFile file, Resources& resources)
      : Workbook(std::move(file), resources),
        styles_(resources),
        memory_(resources, "the sheets and styles") {}

  // A format's reader fills it in with these.
  using Workbook::add_defined_name;
  using Workbook::set_date_system;
  using Workbook::set_precision_as_displayed;
  /// Returns the style's number. The first is that of a cell that has none.
  std::uint32_t add_style(const std::string& format_code, const Look& look, bool has_border);
  void add_property(PropertySet set, Property property);
  /// A sheet is listed once it has ended.
  HeldSheet& begin_sheet(const std::string& name);
  void end_sheet(std::string name, Visibility visibility) {
    add_sheet(std::move(name), SheetKind::kWorksheet, visibility);
  }

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override {
    return held(sheet).open_rows(CellTyper(*this, wanted), wanted);
  }
  const Styles& styles() override { return styles_; }
  void read_looks(const Sheet& sheet, SheetLooks& looks) override {
    looks.set_styles(looks_);
    held(sheet).read_looks(looks);
  }
  void read_comments(const Sheet& sheet, Comments& comments) override { held(sheet).read_comments(comments); }
  std::vector<Property> properties(PropertySet set) override { return row_for(properties_, set); }
  std::uint64_t stored_size(const Sheet& sheet) override { return held(sheet).size(); }

 private:
  [[nodiscard]] const HeldSheet& held(const Sheet& sheet) const { return held_[sheet.position - 1]; }

  Styles styles_;
  std::unordered_map<std::string, std::uint32_t> format_ids_;
  std::vector<Look> looks_;
  std::deque<HeldSheet> held_;
  std::array<std::vector<Property>, 2> properties_;
  Reservation memory_;
};

}  // namespace xlsx
