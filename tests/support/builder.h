#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/os/files.h"

namespace xlsx::test {

/// A package's parts by name.
using Parts = std::map<std::string, std::string>;

std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::string zip(const Parts& parts, bool deflates = true);
Source as_blob(std::string bytes);
std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Makes small workbooks. A row is its cells between bars, each typed much as in a spreadsheet:
///
///     12   2.5   TRUE   #N/A   2024-03-01   2024-03-01 06:30   23:00   26:30   any other text
///     '007                 text, whatever it looks like; `~` is a space and `\n` a line break
///     501 @ 00000          a number under a format
///     =SUM(B2:B4) -> 60    a formula, with or without its saved result
///     <c r="{}">...</c>    a cell's XML, with {} for its address
///     {cell bold} Total    a cell with a look: any of bold, fill, fill=2, border and indent=1
///
/// A row may start with `{row bold level=1}`, which gives a look to all its cells, and its outline level.
/// `{main}` and `{rels}` in any XML stand for the two usual namespaces.
class Builder {
 public:
  Builder& sheet(std::string name, std::string state = "visible");
  Builder& row(std::string_view cells, bool is_hidden = false);
  /// Rows between line breaks.
  Builder& rows(std::string_view lines);
  /// What the current sheet says of its layout. `area` is such as `A3:D9`, and `span` such as `3:4`.
  Builder& freeze(unsigned row_count);
  Builder& summaries_above();
  Builder& filter(std::string_view area);
  Builder& print_titles(std::string_view span);
  /// XML for the current sheet: before `sheetData`, in it, and after it.
  Builder& before(std::string_view xml);
  Builder& raw_rows(std::string_view xml);
  Builder& after(std::string_view xml);
  /// A relationship of the current sheet, numbered from rId1; or of the package.
  Builder& relate(std::string type, std::string target);
  Builder& relate_package(std::string type, std::string target);
  /// XML for the workbook's main part.
  Builder& in_workbook(std::string_view xml);
  /// Adds or replaces a part. Empty XML removes it.
  Builder& part(const std::string& name, std::string xml);

  [[nodiscard]] Parts parts() const;
  [[nodiscard]] std::string bytes() const { return zip(parts()); }
  void save(const std::filesystem::path& path) const { write_file(path, bytes()); }

 private:
  using Relationships = std::vector<std::pair<std::string, std::string>>;
  struct SheetXml {
    std::string name, state, before, rows, after;
    Relationships relationships;
    unsigned row_count = 0;
  };

  struct Style {
    std::string format;
    unsigned bold = 0, fill = 0, border = 0, indent = 0;

    bool operator==(const Style&) const = default;
  };

  /// Takes a leading `{row ...}` or `{cell ...}` into `style`, and returns the level that it names.
  static unsigned take_look(std::string_view& text, std::string_view opening, Style& style);
  SheetXml& current();
  Builder& name_locally(std::string_view name, std::string_view cells);
  std::string cell_xml(const std::string& address, std::string_view text, Style style);
  std::size_t index_of(const Style& style);
  [[nodiscard]] std::string styles_xml() const;

  std::vector<SheetXml> sheets_;
  std::vector<Style> styles_{Style{}};
  std::map<std::string, std::size_t> string_indexes_;
  std::string strings_;
  std::string names_;
  std::string in_workbook_;
  Relationships package_relationships_{{"officeDocument", "xl/workbook.xml"}};
  Parts own_parts_;
};

}  // namespace xlsx::test
