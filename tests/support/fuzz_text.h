#pragma once

#include <string_view>

namespace xlsx::test {

/// The first byte chooses the delimiter and the quote. The scanner must agree with a plain reader of the
/// rest, wherever a block ends.
void fuzz_delimited(std::string_view input);
/// These read all that a page, or the content of a `Workbook` element, holds.
void fuzz_html(std::string_view input);
void fuzz_xml2003(std::string_view input);
/// Any file, through the detection of its kind, its encoding and its delimiter, and through gzip.
void fuzz_text(std::string_view input);

}  // namespace xlsx::test
