#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/address.h"

// Translates from the syntax of OpenDocument to Excel's.

namespace xlsx::syntax {

/// `$'Q1 plan'.$A$1:.$B$2` as `'Q1 plan'!$A$1:$B$2`. What is no such address stays as it is.
std::string from_open_address(std::string_view address);

/// The areas of addresses with spaces between them, whatever their sheets.
std::vector<Area> areas_of_open_addresses(std::string_view addresses);

/// `of:=SUM([.A1];2)` as `SUM(A1,2)`. Functions get the names that an xlsx file would store.
std::string from_open_formula(std::string_view stored);

}  // namespace xlsx::syntax
