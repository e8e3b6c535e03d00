#pragma once

#include "core/layout/header/header_matcher.h"
#include "core/write/list/list.h"

// Which column of a list each of the source's columns goes to.
namespace xlsx {

HeaderMatcher matcher_of(const std::vector<ExportRequest::Column>& columns);

/// It is an Error if the header lacks one. `owner` is what has the header, for a message.
std::vector<std::uint32_t> columns_by_name(const FillSite& site, const Header& header,
                                           std::string_view owner);
/// Side by side from `corner`.
std::vector<std::uint32_t> columns_by_position(const FillSite& site, Address corner);

/// It is an Error if the source has a column that the list calculates.
void refuse_calculated_columns(const FillSite& site, List& list);

}  // namespace xlsx
