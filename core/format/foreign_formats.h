#pragma once

#include <string_view>

#include "core/container/compound_file.h"
#include "core/container/package.h"

namespace xlsx {

inline constexpr std::string_view kCompoundSignature = "\xD0\xCF\x11\xE0";

/// What follows the byte order marks at the start, and any white space around them. Empty if there is no
/// mark.
std::string_view after_byte_order_mark(std::string_view start);
/// What a file that opens as no workbook is, judged by its first bytes, and what to do about it.
std::string_view explain_foreign_file(std::string_view start);
/// The same for a sound compound file.
std::string_view explain_compound_file(const CompoundFile& file);
bool is_rights_managed(const CompoundFile& file);
bool is_apple_document(const Package& package);

}  // namespace xlsx
