#include "core/base/resources.h"

#include "core/base/error.h"

namespace xlsx {

void Reservation::refuse() const {
  fail("{}{}holding {} takes more than max_memory ({} bytes); raise max_memory", resources_.subject_,
       resources_.subject_.empty() ? "" : ": ", purpose_, resources_.limits_.max_memory);
}

}  // namespace xlsx
