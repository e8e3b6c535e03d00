#pragma once

#include "core/model/reading_options.h"

namespace xlsx::calc {

struct Options : Surroundings {
  /// If not, every formula is calculated from the workbook's constants.
  bool trusts_saved_results = true;
};

}  // namespace xlsx::calc
