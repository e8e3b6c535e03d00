#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/format/xls/deferred_formulas.h"
#include "core/format/xls/name_records.h"
#include "core/format/xls/style_records.h"
#include "core/model/sheet.h"

namespace xlsx {

/// A sheet as the workbook lists it.
struct SheetEntry {
  std::string name;
  SheetKind kind = SheetKind::kWorksheet;
  Visibility visibility = Visibility::kVisible;
  /// Where its BOF record is. Nothing for a module of Visual Basic, which has no cells.
  std::optional<std::uint64_t> start{};
  /// Where the sheet that follows it in the stream starts, if one does.
  std::uint64_t next_start = UINT64_MAX;
  StyleRange styles{};
  /// The names that its formulas count from, in a workbook of BIFF 4.
  std::size_t first_name = 0;
};

/// What the sheets of a workbook share. Before BIFF 5 these records lie within the sheets.
class Globals {
 public:
  /// Also sets the stream's version, encoding and cipher.
  explicit Globals(RecordStream& stream);

  [[nodiscard]] const std::vector<SheetEntry>& sheets() const { return sheets_; }
  [[nodiscard]] const std::vector<StoredName>& names() const { return names_; }
  [[nodiscard]] const StyleRecords& styles() const { return styles_; }
  [[nodiscard]] const FormulaContext& formula_context() const { return context_; }
  [[nodiscard]] const DeferredFormulas& deferred_formulas() const { return deferred_formulas_; }
  [[nodiscard]] std::optional<std::uint64_t> strings_offset() const { return strings_offset_; }
  [[nodiscard]] bool is_1904() const { return is_1904_; }
  [[nodiscard]] bool is_uncalculated() const { return is_uncalculated_; }

 private:
  void read_substream(RecordReader& reader);
  void read_record(RecordReader& reader);
  void read_sheet_entry(RecordReader& reader);
  void read_bundled_sheet(RecordReader& reader);
  void add_sheet(SheetEntry sheet);
  void find_misplaced_sheets(RecordReader& reader);
  void find_next_starts();
  void read_sheet_start(SheetEntry& sheet);

  RecordStream& stream_;
  std::vector<SheetEntry> sheets_;
  std::vector<StoredName> names_;
  StyleRecords styles_;
  FormulaContext context_;
  DeferredFormulas deferred_formulas_{context_};
  std::optional<std::uint64_t> strings_offset_;
  /// Whether the first substream only lists the sheets, and is not the one sheet itself.
  bool has_sheet_list_ = false;
  bool is_in_bundled_sheet_ = false;
  bool is_1904_ = false;
  bool is_uncalculated_ = false;
  Reservation memory_;
};

}  // namespace xlsx
