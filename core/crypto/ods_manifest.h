#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/container/package.h"
#include "core/crypto/primitives.h"
#include "core/xml/node.h"

namespace xlsx {

/// The manifest of an OpenDocument package, if it says that anything is encrypted.
std::optional<Node> read_encrypted_manifest(Package& package, Reservation& memory);
/// Empty if there is no such child or attribute.
std::string attribute_in(Node& parent, std::string_view child, std::string_view attribute);
/// The hash that a manifest names. One that is not supported is an Error.
HashKind hash_in_name(const std::string& name);

/// All bytes of a part, which are charged to `memory`.
std::string read_charged_part(Package& package, std::string_view part, std::string_view role,
                              Reservation& memory);

}  // namespace xlsx
