#pragma once

#include <string_view>

namespace xlsx {

// How a note is told from a label, by its form and not by its words. All take trimmed text.

/// Whether the text is a sentence, starts with a footnote mark, or has a caption such as `Source:`.
bool reads_as_note(std::string_view text);
/// Whether the text is only a mark that a legend might explain, such as `..`, `p`, `(a)` or `1)`.
bool is_footnote_mark(std::string_view text);

}  // namespace xlsx
