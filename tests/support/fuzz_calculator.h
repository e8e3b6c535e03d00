#pragma once

#include <string_view>

namespace xlsx::test {

/// Each line is a formula, and they fill the columns A to D row by row. One that starts with `{` is a dynamic
/// array, with `[` an array formula of four cells, and with `=` the next of the names x, y and z. An input in
/// A1 must give the same results as a workbook that has it there.
void fuzz_calculator(std::string_view input);

}  // namespace xlsx::test
