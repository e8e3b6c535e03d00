#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/write/edit/request.h"
#include "ext/host/connection.h"

namespace xlsx {

/// Adds the rows of the table or statement `from` to `marks`. Returns the numbers of those that have no
/// address. It logs nothing, since `from` may be reading the log.
std::vector<std::uint64_t> read_marks(Connection& connection, const std::string& from, Job& job,
                                      std::vector<ExportRequest::Mark>& marks);

}  // namespace xlsx
