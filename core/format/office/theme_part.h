#pragma once

#include <string_view>

#include "core/container/package.h"
#include "core/model/colors.h"

namespace xlsx {

/// A colour that the part lacks is the default theme's, and so are all if there is no such part.
ThemeColors read_theme_colors(Package& package, std::string_view part);

}  // namespace xlsx
