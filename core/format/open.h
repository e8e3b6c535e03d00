#pragma once

#include <memory>

#include "core/model/workbook.h"
#include "core/source/sheet_cache.h"

namespace xlsx {

class Input;

/// Opens a workbook in whichever format its content shows. A file that is none is refused with what it seems
/// to be.
std::unique_ptr<Workbook> open_workbook(const Source& source, Resources& resources, const CacheUse& use = {},
                                        const ReadingOptions& options = {});
/// The same for a file that is open already.
std::unique_ptr<Workbook> open_workbook_in(const std::shared_ptr<const Input>& input, Resources& resources,
                                           const CacheUse& use = {}, const ReadingOptions& options = {});

/// As find_files(), but the pattern may go on into a zip.
std::vector<FileInfo> find_sources(const std::string& pattern, Resources& resources);

}  // namespace xlsx
