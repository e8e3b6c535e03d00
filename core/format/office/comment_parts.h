#pragma once

#include <string>

#include "core/model/comments.h"
#include "core/opc/parts.h"

namespace xlsx {

/// Skips the cells that have a comment already.
void read_xml_notes(Package& package, const std::string& part, const std::string& role, Comments& comments);
using NotesReader = decltype(&read_xml_notes);

/// Reads the comments of the sheet in `sheet_part`. `of_workbook` lead to the names of the threads' authors.
void read_comment_parts(Package& package, const Relationships& of_workbook, const std::string& sheet_part,
                        const std::string& role, NotesReader read_notes, Comments& comments);

}  // namespace xlsx
