#include "core/base/resources.h"

#include "core/base/error.h"

namespace xlsx {

void Reservation::refuse() const {
  throw Error(resources_.subject_,
              fmt::format("holding {} takes more than max_memory ({} bytes); raise `max_memory`", purpose_,
                          resources_.limits_.max_memory));
}

}  // namespace xlsx
