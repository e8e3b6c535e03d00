#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/layout/sheet_table.h"

namespace xlsx {

bool is_sheet_pattern(const std::optional<SheetChoice>& choice);

/// The sheets that a choice stands for. A pattern takes visible worksheets, or also hidden ones.
/// None is an Error.
std::vector<const Sheet*> chosen_sheets(const Workbook& workbook, const SheetChoice& choice,
                                        bool takes_hidden);

/// What the option `range` stands for in a sheet, which may be null. One that lies in another sheet is an
/// Error.
Target range_in(Workbook& workbook, const std::optional<std::string>& range, const Sheet* sheet);

/// Opens, one after another, the sheets of a workbook that a table reads.
class SheetPicker {
 public:
  /// `is_wanted` may be empty. A sheet that it refuses by name is left unread.
  using Filter = std::function<bool(const std::string&)>;
  SheetPicker(Workbook& workbook, const LayoutRequest& request, std::optional<SheetChoice> choice,
              Filter is_wanted = {});

  /// Null when there are no more.
  std::unique_ptr<SheetTable> next();
  /// The sheets of the choice that next() has yet to come to.
  [[nodiscard]] std::span<const Sheet* const> rest() const {
    return std::span(sheets_).subspan(std::min(next_, sheets_.size()));
  }
  /// From 0, the position of the last one given among those that the choice stands for.
  [[nodiscard]] std::size_t position() const { return next_ - 1; }

  /// If the sheet was not told, warns of others that would have done as well. What it finds is remembered
  /// with the file, under the text of `describe_table`, which must cover the options and the columns.
  void warn_of_rivals(const SheetTable& picked, const std::function<std::string()>& describe_table,
                      Reporter& reporter);

 private:
  /// The positions of the first few. Only a region, or a header of several rows, makes it read past the top
  /// of a sheet.
  [[nodiscard]] std::vector<std::uint32_t> find_rivals(const SheetTable& picked,
                                                       const std::string& question) const;
  /// Null if the sheet lacks the region that is asked for. For open() that is an Error.
  [[nodiscard]] std::unique_ptr<SheetTable> try_to_open(const Sheet& sheet) const {
    return try_to_open(sheet, request_);
  }
  [[nodiscard]] std::unique_ptr<SheetTable> try_to_open(const Sheet& sheet,
                                                        const LayoutRequest& request) const;
  [[nodiscard]] std::unique_ptr<SheetTable> open(const Sheet& sheet) const;
  [[nodiscard]] std::unique_ptr<SheetTable> open_best() const;
  [[nodiscard]] bool qualifies(SheetTable& table) const;

  Workbook& workbook_;
  const LayoutRequest& request_;
  bool is_pattern_;
  Filter is_wanted_;
  /// Empty if the sheet is to be found.
  std::vector<const Sheet*> sheets_;
  std::size_t next_ = 0;
};

}  // namespace xlsx
