#pragma once

#include <optional>
#include <string>

#include "core/definition/definition.h"
#include "core/os/files.h"
#include "core/settings/settings.h"

namespace xlsx {

/// The text of `xlsx_preview`. A pattern stands for its first file. `settings` are the connection's, and
/// `declared` is what each sheet's table is given.
std::string preview(const Source& source, const std::optional<SheetChoice>& choice,
                    const Definition& declared, const Settings& settings, Resources& resources);

}  // namespace xlsx
