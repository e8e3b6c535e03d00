#pragma once

#include <string>
#include <string_view>

namespace xlsx::test {

/// Exports three rows into a template. If the template could be read, the result must be readable too.
/// The lines of the input are:
///
///     1  letters: `a` appends, `r` replaces, `n` writes no header, `c` adds a chart, `t` a title and totals
///     2  the range, or nothing for the sheet Data
///     3  the XML in the sheet Data
///     4  the XML in the workbook, after its sheets
///     5  the part of an Excel table in Data, if any
///     6  the XML in a second sheet
/// Returns why the template was refused, or nothing.
std::string export_into_template(std::string_view input);
void fuzz_templates(std::string_view input);

}  // namespace xlsx::test
