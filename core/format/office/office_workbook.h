#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/format/office/comment_parts.h"
#include "core/format/office/look_book.h"
#include "core/model/workbook.h"
#include "core/opc/parts.h"

namespace xlsx {

/// What xlsx and xlsb share: the same parts in the same places, as XML or as records.
class OfficeWorkbook : public Workbook {
 public:
  void read_looks(const Sheet& sheet, SheetLooks& looks) final;
  void read_comments(const Sheet& sheet, Comments& comments) final;
  std::vector<Property> properties(PropertySet set) final;
  std::uint64_t stored_size(const Sheet& sheet) final {
    return package_->claimed_size(part_of(sheet).value_or(""));
  }

  [[nodiscard]] Package& package() const { return *package_; }
  /// Nothing for a sheet that names no part, which is empty. One that names a part which is not there is
  /// damaged.
  [[nodiscard]] const std::optional<std::string>& part_of(const Sheet& sheet) const {
    return sheet_parts_[sheet.position - 1];
  }
  /// Whether it names a styles part that it lacks.
  [[nodiscard]] bool has_lost_styles() const;

 protected:
  struct PartReaders {
    std::string_view extension;
    void (*style_looks)(Package&, std::string_view part, LookBook&);
    void (*string_looks)(Package&, std::string_view part, LookBook&);
    void (*sheet_looks)(Package&, std::string_view part, std::string_view role, const LookBook&, SheetLooks&);
    NotesReader notes;
  };

  OfficeWorkbook(WorkbookFile file, std::unique_ptr<Package> package, const PartReaders& readers);

  [[nodiscard]] const std::string& main_part() const { return main_part_; }
  [[nodiscard]] const Relationships& relationships() const { return relationships_; }
  /// Empty if the workbook has no part of that type.
  [[nodiscard]] std::string find_part(std::string_view type) const;
  [[nodiscard]] std::vector<std::string> table_parts(const Sheet& sheet) const;
  void add_linked_sheet(std::string name, std::string_view relationship_id, Visibility visibility);

 private:
  [[nodiscard]] std::string find_main_part() const;

  std::unique_ptr<Package> package_;
  PartReaders readers_;
  Relationships package_relationships_;
  std::string main_part_;
  Relationships relationships_;
  std::vector<std::optional<std::string>> sheet_parts_;
  std::unique_ptr<LookBook> look_book_;
};

}  // namespace xlsx
