#include "core/crypto/ods_manifest.h"

#include "core/base/text.h"
#include "core/container/part_stream.h"
#include "core/crypto/passwords.h"
#include "core/xml/parser.h"

namespace xlsx {

std::optional<Node> read_encrypted_manifest(Package& package, Reservation& memory) {
  constexpr std::string_view kPart = "META-INF/manifest.xml";
  constexpr std::size_t kTreeBytesForAByte = 40;
  if (!package.has_part(kPart)) return std::nullopt;
  std::string xml = read_charged_part(package, kPart, "the manifest", memory);
  if (xml.find(":encryption-data") == std::string::npos) return std::nullopt;
  memory.add(xml.size() * kTreeBytesForAByte);
  // OpenOffice.org names a DTD here, which nothing needs.
  if (const std::size_t at = xml.find("<!DOCTYPE"); at != std::string::npos)
    xml.erase(at, xml.find('>', at) - at + 1);
  XmlHandler nothing;
  XmlParser(nothing, package.source().label() + ", the manifest").feed(xml, true);
  return Node::parse(xml);
}

std::string attribute_in(Node& parent, std::string_view child, std::string_view attribute) {
  const Node* node = parent.child(child);
  return node != nullptr ? node->get(attribute) : "";
}

HashKind hash_in_name(const std::string& name) {
  const std::string lower = lower_ascii(name);
  if (lower.find("sha256") != std::string::npos) return HashKind::kSha256;
  if (lower.empty() || lower.find("sha1") != std::string::npos) return HashKind::kSha1;
  refuse_encryption("the hash " + name);
}

std::string read_charged_part(Package& package, std::string_view part, std::string_view role,
                              Reservation& memory) {
  constexpr std::size_t kStep = 16 << 10;
  PartStream stream(package, part, role);
  std::string bytes;
  while (!stream.at_end()) {
    package.resources().check_interrupt();
    memory.add(kStep);
    const std::size_t size = bytes.size();
    bytes.resize(size + kStep);
    bytes.resize(size + stream.read(bytes.data() + size, kStep));
  }
  return bytes;
}

}  // namespace xlsx
