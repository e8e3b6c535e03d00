#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/model/workbook.h"
#include "core/policy/problem_log.h"
#include "core/write/edit/string_sweep.h"
#include "core/write/edit/style_book.h"

namespace xlsx {

inline constexpr std::size_t kMostSheets = 32'767;

/// A workbook that is being written, new or from an old one. Everything that changes a workbook gets one of
/// these.
class WorkbookEdit {
 public:
  struct SheetEntry {
    std::string name;
    /// Empty if the sheet names none.
    std::string part;
    /// From 0, as `localSheetId` counts.
    std::size_t index;
    bool is_worksheet;
    /// Whether this export added it.
    bool is_new = false;
  };

  /// `original` is the same workbook as the package's, for reading; both are null for a new one.
  WorkbookEdit(PackageEdit& package, Workbook* original, Reporter& reporter,
               std::optional<std::string> path = {});

  [[nodiscard]] PackageEdit& package() const { return package_; }
  /// As it was before this export. Null for a new workbook.
  [[nodiscard]] Workbook* original() const { return original_; }
  [[nodiscard]] Reporter& reporter() const { return reporter_; }
  /// Of the result; nothing for a BLOB.
  [[nodiscard]] const std::optional<std::string>& path() const { return path_; }
  [[nodiscard]] const std::string& part() const { return part_; }
  [[nodiscard]] Node& root() const { return root_; }
  [[nodiscard]] const PackageDialect& dialect() const { return dialect_; }
  [[nodiscard]] DateSystem date_system() const {
    return original_ != nullptr ? original_->date_system() : DateSystem::k1900;
  }
  StyleBook& styles() { return styles_; }
  StringSweep& strings() { return strings_; }

  /// References to them stay valid.
  [[nodiscard]] const std::deque<SheetEntry>& sheets() const { return sheets_; }
  /// In any case. Null if there is none.
  [[nodiscard]] const SheetEntry* find_sheet(std::string_view name) const;
  /// Lists a worksheet after the others. The name must be legal and free, and the caller must write the part.
  const SheetEntry& add_sheet(const std::string& name);
  /// Makes a listed sheet a worksheet with a new part, which the caller must write. Its old part goes.
  void renew_sheet(const SheetEntry& sheet);
  /// Adds a relationship whose type ends in `type`, and returns its id.
  std::string link(const std::string& from, std::string_view type, const std::string& to);
  /// Removes a relationship of a sheet, and its part unless another sheet uses that too.
  void drop_link(const std::string& from, const Relationship& link);

  /// The `definedName` elements.
  std::vector<Node*> defined_names();
  /// Whether set_local_name() made it.
  [[nodiscard]] bool is_new_name(const Node* name) const { return new_names_.contains(name); }
  /// Adds, changes or, if `formula` is empty, removes a name that is local to a sheet.
  void set_local_name(const SheetEntry& sheet, std::string_view name, const std::string& formula,
                      bool is_hidden = false);
  /// The formula of such a name; empty if there is none.
  [[nodiscard]] std::string local_name(const SheetEntry& sheet, std::string_view name) const;

  /// Where a sheet or one of its cells is, for the log.
  [[nodiscard]] Place place(const SheetEntry& sheet, Address cell = {}) const {
    return {path_, sheet.name, "", cell.row, cell.column};
  }
  /// Throws an Error that names the old file, the sheet and any cell.
  [[noreturn]] void refuse(const SheetEntry& sheet, const std::string& message, Address cell = {}) const;

  /// Writes all that is left of the package.
  void finish(Output& destination);

 private:
  /// Returns the part's name.
  std::string give_worksheet_part(Node& entry);

  PackageEdit& package_;
  Workbook* original_;
  Reporter& reporter_;
  std::optional<std::string> path_;
  std::string part_;
  Node& root_;
  const PackageDialect& dialect_;
  StyleBook styles_;
  StringSweep strings_;
  /// All the `definedName` elements, by their `localSheetId` and their name in lower case.
  std::multimap<std::pair<std::string, std::string>, Node*> names_;
  std::set<const Node*> new_names_;
  /// For a type of relationship, how many of the sheets' lead to each part. Counted on first use.
  std::map<std::string, std::map<std::string, std::size_t>> link_counts_;
  std::deque<SheetEntry> sheets_;
  std::unordered_map<std::string, std::size_t> by_folded_name_;
  std::uint32_t last_sheet_id_ = 0;
};

using SheetEntry = WorkbookEdit::SheetEntry;

/// `'Q1 plan'!$A$1:$B$2`
std::string absolute_reference(std::string_view sheet, const Area& area);

}  // namespace xlsx
