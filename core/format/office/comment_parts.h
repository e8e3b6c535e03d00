#pragma once

#include <string>

#include "core/model/comments.h"
#include "core/opc/parts.h"

namespace xlsx {

/// Threads must be read before notes: Excel gives each a note as well, which only says that there is a
/// thread.
void read_thread_parts(Package& package, const Relationships& of_workbook, const Relationships& of_sheet,
                       const std::string& role, Comments& comments);

/// Reads the comments of the sheet in `sheet_part`. `of_workbook` lead to the names of the threads' authors.
void read_comment_parts(Package& package, const Relationships& of_workbook, const std::string& sheet_part,
                        const std::string& role, Comments& comments);

}  // namespace xlsx
