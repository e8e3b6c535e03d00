#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/calendar.h"
#include "core/model/comments.h"
#include "core/model/reading_options.h"
#include "core/model/row_source.h"
#include "core/model/sheet.h"
#include "core/model/styles.h"
#include "core/os/files.h"

namespace xlsx {

class CachedFile;
class SheetLooks;

struct Property {
  std::string name;
  /// Text, a number, a boolean, or a timestamp in UTC.
  OwnedValue value;
};
enum class PropertySet : std::uint8_t { kBuiltin, kCustom };

/// Where an open workbook came from. For a BLOB, only the source and the size are set.
struct WorkbookFile {
  Source source;
  FileInfo info{};
  FileVersion version{};
  ReadingOptions options{};
  /// Reads the whole file for a checksum.
  std::function<std::uint64_t()> take_fingerprint{};
  /// Null if the read uses no cache.
  std::shared_ptr<CachedFile> cached{};
  std::function<std::uint64_t()> bytes_read = [] { return std::uint64_t{0}; };
};

/// What parts the fields of delimited text.
struct Delimiter {
  /// Empty if the text has one column.
  std::string used{};
  /// What would fit as well, and give another table. Empty if there is no doubt.
  std::string rival{};

  /// As the setting has it.
  static std::string spelled(const std::string& delimiter) { return delimiter == "\t" ? "tab" : delimiter; }
};

/// An open workbook of any format: its sheets, and what they share. It belongs to one thread, and stays
/// usable after one of its RowSources has failed, was interrupted or was left half read.
class Workbook {
 public:
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;
  virtual ~Workbook() = default;

  [[nodiscard]] const WorkbookFile& file() const { return file_; }
  [[nodiscard]] const Source& source() const { return file_.source; }
  [[nodiscard]] std::string label() const { return file_.source.label(); }
  [[nodiscard]] Resources& resources() const { return resources_; }
  [[nodiscard]] const std::vector<Sheet>& sheets() const { return listed_.sheets_; }
  [[nodiscard]] const std::vector<DefinedName>& defined_names() const { return listed_.defined_names_; }
  [[nodiscard]] DateSystem date_system() const { return date_system_; }
  [[nodiscard]] bool asks_for_recalculation() const { return asks_for_recalculation_; }
  /// Excel then rounds each result to what its format shows.
  [[nodiscard]] bool has_precision_as_displayed() const { return listed_.has_precision_as_displayed_; }
  /// The end of a sheet in this format.
  [[nodiscard]] Address last_cell() const { return listed_.last_cell_; }

  /// By name, in any case. Null if there is none.
  [[nodiscard]] const Sheet* find_sheet(std::string_view name) const;
  /// These throw an Error that lists the sheets, unless there is such a sheet and it has cells.
  [[nodiscard]] const Sheet& sheet_named(std::string_view name) const;
  [[nodiscard]] const Sheet& sheet_at(std::int64_t position) const;
  [[noreturn]] void fail_no_sheet(std::string_view wanted) const;

  /// The rows as a read is to see them. Only a wrapper makes them differ from those that are stored.
  virtual std::unique_ptr<RowSource> open_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
    return open_stored_rows(sheet, wanted);
  }
  /// Why open_rows() gave no result for a formula that it tried to calculate. Empty if it did not try.
  virtual std::string why_declined(const Sheet& /*sheet*/, Address /*cell*/) { return {}; }
  /// What `calculate=always` gives for a cell. Its text lasts as long as the workbook.
  virtual Value recalculated(const Sheet& /*sheet*/, std::uint32_t /*row*/, const Cell& cell) {
    return cell.value;
  }
  /// Reads the rest of whatever the rows drew on, such as shared strings, so that damage in it is an error.
  void verify_shared_parts() { verify_stored_parts(); }

  /// Each format implements these. A format without comments, tables or properties keeps the default.
  virtual std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) = 0;
  virtual const Styles& styles() = 0;
  /// What its encoded formulas point to, if it leaves any encoded.
  [[nodiscard]] virtual const FormulaSpeller* formula_speller() const { return nullptr; }
  /// Makes a pass of its own, so that reading rows pays nothing for it. The caller finishes `looks`.
  virtual void read_looks(const Sheet& /*sheet*/, SheetLooks& /*looks*/) {}
  virtual void read_comments(const Sheet& /*sheet*/, Comments& /*comments*/) {}
  virtual std::vector<ExcelTable> excel_tables(const Sheet& /*sheet*/) { return {}; }
  virtual std::vector<Property> properties(PropertySet /*set*/) { return {}; }
  /// The first cell of `area` whose text goes beyond ASCII, in an encoding that nothing names.
  virtual std::optional<Address> find_guessed_text(const Sheet& /*sheet*/, const Area& /*area*/) {
    return std::nullopt;
  }
  /// Whether the text outside cells, such as names and comments, is in such an encoding.
  [[nodiscard]] virtual bool guesses_encoding() const { return false; }
  /// Null unless it is delimited text.
  [[nodiscard]] virtual const Delimiter* delimiter() const { return nullptr; }
  /// Roughly how many bytes a pass over the sheet reads.
  virtual std::uint64_t stored_size(const Sheet& /*sheet*/) { return 0; }

  /// Makes a pass over a sheet for what it says besides its rows.
  virtual std::shared_ptr<const SheetOutline> read_outline(const Sheet& sheet, SheetOutline::Wanted wanted);

  /// Facts that take a pass over the workbook to learn. names.h and results.h fill it in on first use.
  struct Memo {
    std::optional<bool> are_all_results_zero;
    /// The defined names, by their folded spelling and then their scope.
    std::optional<std::unordered_map<std::string, std::map<std::uint32_t, const DefinedName*>>> names;
    /// The sheet of each Excel table, by its folded name, for the sheets that were searched so far.
    std::unordered_map<std::string, const Sheet*> table_sheets;
    std::size_t sheets_searched_for_tables = 0;
  };
  Memo& memo() { return memo_; }

 protected:
  Workbook(WorkbookFile file, Resources& resources);
  /// For a wrapper, which has the very sheets and names of the workbook that it wraps.
  explicit Workbook(const Workbook* wrapped);

  /// A format's constructor describes the workbook with these.
  void add_sheet(std::string name, SheetKind kind, Visibility visibility);
  void add_defined_name(DefinedName name);
  void set_date_system(DateSystem system) { date_system_ = system; }
  void ask_for_recalculation() { asks_for_recalculation_ = true; }
  void set_precision_as_displayed() { has_precision_as_displayed_ = true; }
  void set_last_cell(Address last) { last_cell_ = last; }

 private:
  virtual void verify_stored_parts() {}
  [[nodiscard]] const Sheet& with_cells(const Sheet& sheet) const;

  WorkbookFile file_;
  Resources& resources_;
  /// The workbook that holds the sheets and names: this one, unless it is a wrapper.
  const Workbook& listed_;
  std::vector<Sheet> sheets_;
  /// Indexes into sheets_. The second map is built only when a name is not found as it is spelled.
  std::unordered_map<std::string, std::size_t> by_name_;
  mutable std::unordered_map<std::string, std::size_t> by_folded_name_;
  std::vector<DefinedName> defined_names_;
  DateSystem date_system_ = DateSystem::k1900;
  bool asks_for_recalculation_ = false;
  bool has_precision_as_displayed_ = false;
  Address last_cell_{kLastRow, kLastColumn};
  Memo memo_;
  Reservation memory_;
};

}  // namespace xlsx
