#pragma once

#include <string_view>

#include "core/container/package.h"
#include "core/format/office/look_book.h"
#include "core/format/xlsb/records.h"
#include "core/model/sheet_looks.h"

// The looks in each part of an xlsb package.

namespace xlsx::xlsb {

/// Takes a record of the styles part. An XF must be among those of the cells.
void read_style_look(Record record, LookBook& book);

void read_style_looks(Package& package, std::string_view part, LookBook& book);
/// The book must have its fonts.
void read_string_looks(Package& package, std::string_view part, LookBook& book);
void read_sheet_looks(Package& package, std::string_view part, std::string_view role, const LookBook& book,
                      SheetLooks& looks);

}  // namespace xlsx::xlsb
