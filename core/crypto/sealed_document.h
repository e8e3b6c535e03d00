#pragma once

#include <memory>

#include "core/container/package.h"

namespace xlsx {

/// Since 24.8, LibreOffice encrypts a whole OpenDocument package as one part of another. This finds the
/// password and gives the inner package, held in memory. Null if `outer`, which is read from `input`, is of
/// another kind.
std::unique_ptr<Package> open_sealed_document(Package& outer, const std::shared_ptr<const Input>& input);

}  // namespace xlsx
