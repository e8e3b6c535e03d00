#include "core/opc/parts.h"

#include <fmt/format.h>

#include "core/base/arena.h"
#include "core/base/text.h"
#include "core/container/part_stream.h"

namespace xlsx {
namespace {

class VisitingHandler final : public XmlHandler {
 public:
  VisitingHandler(const PartVisitor& visitor, Resources& resources)
      : visitor_(visitor), memory_(resources, "a text") {}

  void open(const Element& element) override {
    forget_text();
    if (visitor_.open) visitor_.open(element);
  }
  void close(const Element& element) override {
    if (visitor_.close) visitor_.close(element, text_);
    forget_text();
  }
  void text(const Element& /*element*/, std::string_view piece) override {
    if (!visitor_.close) return;
    memory_.add(piece.size());
    text_ += piece;
  }

 private:
  void forget_text() {
    text_.clear();
    memory_.clear();
  }

  const PartVisitor& visitor_;
  std::string text_;
  Reservation memory_;
};

}  // namespace

std::string_view folder_of_part(std::string_view part) { return part.substr(0, part.rfind('/') + 1); }

std::string links_part_of(std::string_view part) {
  return fmt::format("{}_rels/{}.rels", folder_of_part(part), part.substr(folder_of_part(part).size()));
}

void visit_part(Package& package, std::string_view part, std::string_view role, const PartVisitor& visitor) {
  PartStream stream(package, part, role);
  visit_stream(stream, package.resources(), visitor);
}

void visit_stream(ByteStream& stream, Resources& resources, const PartVisitor& visitor) {
  VisitingHandler handler(visitor, resources);
  parse_stream(stream, resources, handler);
}

void parse_stream(ByteStream& stream, const Resources& resources, XmlHandler& handler) {
  constexpr std::size_t kPieceSize = 64 << 10;
  XmlParser parser(handler, stream.subject());
  const Bytes piece = allocate_bytes(kPieceSize);
  while (!stream.at_end()) {
    resources.check_interrupt();
    const std::size_t size = stream.read(piece.get(), kPieceSize);
    parser.feed({piece.get(), size}, stream.at_end());
  }
}

Relationships::Relationships(Package& package, std::string_view part)
    : memory_(package.resources(), "the relationships") {
  const std::string list = links_part_of(part);
  if (!package.has_part(list)) return;
  const auto add = [&](const Element& element) {
    if (element.name() != "Relationship") return;
    Relationship item =
        read_relationship(element, part, [&](const auto& name) { return package.has_part(name); });
    memory_.add(2 * (sizeof item + item.id.size()) + item.type.size() + item.target().size());
    by_id_.emplace(item.id, items_.size());
    by_type_[lower_ascii(item.type)].push_back(items_.size());
    items_.push_back(std::move(item));
  };
  visit_part(package, list, "the relationships", {add});
}

const Relationship* Relationships::find(std::string_view id) const {
  const auto found = by_id_.find(std::string(id));
  return found == by_id_.end() ? nullptr : &items_[found->second];
}

std::vector<std::string> Relationships::targets(std::string_view type) const {
  std::vector<std::string> found;
  if (const auto places = by_type_.find(lower_ascii(type)); places != by_type_.end()) {
    for (const std::size_t place : places->second) found.push_back(items_[place].target());
  }
  return found;
}

std::string Relationships::first_target(std::string_view type) const {
  std::vector<std::string> found = targets(type);
  return found.empty() ? "" : std::move(found.front());
}

}  // namespace xlsx
