#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace xlsx {

enum class TextKind : std::uint8_t { kDelimited, kHtml, kExcelXml, kFlatOds };

/// What a text is, judged by its `head`, which may be all of it. A kind that is not read is an Error that
/// names it. `delimiter` is the setting, which may be a control character.
TextKind kind_of_text(std::string_view head, bool is_all, std::string_view delimiter,
                      const std::string& subject);

}  // namespace xlsx
