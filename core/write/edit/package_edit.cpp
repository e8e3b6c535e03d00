#include "core/write/edit/package_edit.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/directory.h"
#include "core/container/part_stream.h"
#include "core/intl/unicode.h"
#include "core/write/edit/schema.h"
#include "core/xml/parser.h"

namespace xlsx {

namespace {

const std::string kContentTypes = "[Content_Types].xml";

std::string relative_target(std::string_view from, std::string_view to) {
  std::string up;
  std::string_view folder = folder_of_part(from);
  for (; !to.starts_with(folder); folder = folder_of_part(folder.substr(0, folder.size() - 1))) up += "../";
  return up += to.substr(folder.size());
}

std::string last_word_of_type(const Node& relationship) {
  const std::string address = relationship.get("Type");
  return address.substr(address.rfind('/') + 1);
}

}  // namespace

std::string foreign_encoding_of(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "UTF-16";
  if (start.size() > 1 && (start[0] == '\0' || start[1] == '\0'))
    return start[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
  const std::string declaration =
      lower_ascii(start.starts_with("<?") ? start.substr(0, start.find("?>")) : "");
  return declaration.find("iso-8859-1") != std::string::npos ? "ISO-8859-1" : "";
}

PackageEdit::PackageEdit(Package* original, Output& output, Resources& resources)
    : original_(original),
      output_(output),
      resources_(resources),
      zip_(output, resources),
      memory_(resources, "the parts that change") {
  if (has(kContentTypes)) return;
  add(kContentTypes, "",
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/></Types>)");
}

bool PackageEdit::has(std::string_view part) const {
  const auto found = parts_.find(entry_key(part));
  if (found != parts_.end()) return found->second.state != Part::State::kRemoved;
  return original_ != nullptr && original_->has_part(part);
}

bool PackageEdit::is_new(std::string_view part) const {
  const auto found = parts_.find(entry_key(part));
  return found != parts_.end() && found->second.state == Part::State::kHeld &&
         found->second.original_xml.empty();
}

bool PackageEdit::was_streamed(std::string_view part) const {
  const auto found = parts_.find(entry_key(part));
  return found != parts_.end() && found->second.state == Part::State::kStreamed;
}

std::string PackageEdit::free_name(std::string_view stem) {
  for (std::size_t& number = last_numbers_[std::string(stem)];;) {
    std::string name = fmt::format("{}{}.xml", stem, ++number);
    if (!has(name) && !has(links_part_of(name)) && !missing_.contains(entry_key(name))) return name;
  }
}

std::string PackageEdit::read_xml(const std::string& part) const {
  std::string xml = read_text(part);
  XmlHandler checker;
  XmlParser(checker, PartStream(*original_, part, "a part").subject()).feed(xml, true);
  return xml;
}

std::string PackageEdit::read_text(const std::string& part) const {
  constexpr std::size_t kPieceSize = 64 << 10;
  if (original_ == nullptr) fail("the workbook lacks its part {}", part);
  PartStream stream(*original_, part, "a part");
  Reservation memory(resources_, "a part that changes");
  std::string xml;
  while (!stream.at_end()) {
    resources_.check_interrupt();
    memory.add(kPieceSize);
    const std::size_t size = xml.size();
    xml.resize(size + kPieceSize);
    xml.resize(size + stream.read(xml.data() + size, kPieceSize));
  }
  const std::string encoding = foreign_encoding_of(xml);
  if (encoding.empty()) return xml;
  xml = to_utf8(xml, encoding);
  return xml.replace(0, xml.starts_with("<?xml") ? xml.find("?>") + 2 : 0, kXmlDeclaration);
}

Node& PackageEdit::root(const std::string& part) {
  constexpr std::size_t kNodeBytesPerByte = 10;
  auto found = parts_.find(entry_key(part));
  if (found == parts_.end()) {
    std::string xml = read_xml(part);
    memory_.add(kNodeBytesPerByte * xml.size());
    Node document = Node::parse(xml);
    found =
        parts_.emplace(entry_key(part), Part{part, Part::State::kHeld, std::move(document), std::move(xml)})
            .first;
  }
  if (found->second.state != Part::State::kHeld) fail("the workbook uses its part {} for two things", part);
  return *found->second.document.child();
}

Node& PackageEdit::add(const std::string& part, std::string_view content_type, std::string_view xml) {
  if (!content_type.empty()) content_types().set(part, content_type);
  Part added{part, Part::State::kHeld, Node::parse(std::string(kXmlDeclaration) += xml)};
  return *parts_.insert_or_assign(entry_key(part), std::move(added)).first->second.document.child();
}

void PackageEdit::add_finished(const std::string& part, std::string_view content_type, std::string_view xml) {
  content_types().set(part, content_type);
  parts_.insert_or_assign(entry_key(part), Part{part, Part::State::kStreamed});
  waiting_.emplace_back(part, std::string(kXmlDeclaration) += xml);
}

void PackageEdit::write_waiting_parts() {
  for (const auto& [name, xml] : waiting_) {
    zip_.begin_part(name);
    zip_.write(xml);
    zip_.end_part();
  }
  waiting_.clear();
}

ZipWriter& PackageEdit::stream(const std::string& part) {
  write_waiting_parts();
  if (was_streamed(part)) fail("the workbook uses its part {} for two things", part);
  parts_.insert_or_assign(entry_key(part), Part{part, Part::State::kStreamed});
  zip_.begin_part(part);
  return zip_;
}

void PackageEdit::drop_stream(const std::string& part) {
  zip_.drop_part();
  parts_.erase(entry_key(part));
}

void PackageEdit::remove(const std::string& part) {
  content_types().remove(part);
  for (const std::string& name : {part, links_part_of(part)})
    parts_.insert_or_assign(entry_key(name), Part{name, Part::State::kRemoved});
}

ContentTypes& PackageEdit::content_types() {
  return content_types_ ? *content_types_ : content_types_.emplace(root(kContentTypes));
}

std::vector<Relationship> PackageEdit::links(const std::string& from, std::string_view type) {
  std::vector<Relationship> found;
  if (!has(links_part_of(from))) return found;
  for (const Node* entry : root(links_part_of(from)).children("Relationship")) {
    if (!type.empty() && !equals_ignoring_case(last_word_of_type(*entry), type)) continue;
    Relationship link = read_relationship(*entry, from, [&](const auto& name) { return has(name); });
    if (!link.part.empty() && !has(link.part)) missing_.insert(entry_key(link.part));
    found.push_back(std::move(link));
  }
  return found;
}

std::string PackageEdit::linked_part(const std::string& from, std::string_view type) {
  for (Relationship& link : links(from, type)) {
    if (has(link.part)) return std::move(link.part);
  }
  return "";
}

std::string PackageEdit::target_of(const std::string& from, std::string_view id) {
  for (Relationship& link : links(from)) {
    if (link.id == id) return std::move(link.part);
  }
  return "";
}

std::string PackageEdit::link(const std::string& from, std::string_view type, const std::string& to,
                              bool is_external) {
  const std::string part = links_part_of(from);
  if (!has(part))
    content_types().declare_extension("rels", "application/vnd.openxmlformats-package.relationships+xml");
  Node& list =
      has(part)
          ? root(part)
          : add(part, "",
                R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>)");
  const auto [last, is_first] = last_numbers_.emplace(entry_key(part), 0);
  for (const Node* entry : is_first ? list.children() : std::vector<Node*>()) {
    const std::string id = entry->get("Id");
    if (id.starts_with("rId"))
      last->second =
          std::max<std::size_t>(last->second, parse_integer<std::uint32_t>(id.substr(3)).value_or(0));
  }
  std::string id = fmt::format("rId{}", ++last->second);
  list.append(fmt::format(R"(<Relationship Id="{}" Type="{}" Target="{}"{}/>)", id, type,
                          escape_xml(is_external ? to : relative_target(from, to)),
                          is_external ? R"( TargetMode="External")" : ""));
  return id;
}

void PackageEdit::unlink(const std::string& from, std::string_view id) {
  if (has(links_part_of(from)))
    root(links_part_of(from)).remove_if([&](const Node& entry) { return entry.get("Id") == id; });
}

void PackageEdit::unlink(const std::string& from, const std::set<std::string>& ids) {
  if (has(links_part_of(from)))
    root(links_part_of(from)).remove_if([&](const Node& entry) { return ids.contains(entry.get("Id")); });
}

void PackageEdit::unlink_all(const std::string& from, std::string_view type) {
  if (has(links_part_of(from)))
    root(links_part_of(from)).remove_if([&](const Node& entry) {
      return equals_ignoring_case(last_word_of_type(entry), type);
    });
}

/// For an original that has no list of them, which Excel can't do without.
void PackageEdit::infer_content_types() {
  std::vector<std::string> names = original_->part_names();
  names.emplace_back();
  for (const std::string& stored : names) {
    const std::string name = resolve_part_name("", stored);
    if (const std::size_t dot = name.find_last_of("./"); dot != std::string::npos && name[dot] == '.')
      content_types().declare_extension(lower_ascii(name.substr(dot + 1)), "application/octet-stream");
    for (const Relationship& link : links(name)) {
      if (has(link.part)) content_types().infer(link.part, link.type);
    }
  }
}

void PackageEdit::finish(const std::string& main_part, Output& destination) {
  zip_.divert_to(destination);
  if (original_ != nullptr && !original_->has_part(kContentTypes)) infer_content_types();
  write_waiting_parts();
  std::vector<std::string> names;
  for (const std::string& stored :
       original_ != nullptr ? original_->part_names() : std::vector<std::string>()) {
    // Some writers store names with backslashes or a leading slash, which the standard forbids.
    std::ranges::replace(names.emplace_back(stored.substr(stored.find_first_not_of("/\\"))), '\\', '/');
  }
  for (const auto& [key, part] : parts_) {
    if (original_ == nullptr || !original_->has_part(part.name)) names.push_back(part.name);
  }
  // Programs tell a file's type by the first three, and those that read a stream need them before any sheet.
  auto rest = names.begin();
  for (const std::string& leader : {kContentTypes, links_part_of(""), main_part, links_part_of(main_part)}) {
    const std::string key = entry_key(leader);
    const auto found =
        std::find_if(rest, names.end(), [&](const std::string& name) { return entry_key(name) == key; });
    if (found != names.end()) std::rotate(rest++, found, found + 1);
  }
  for (const std::string& name : names) {
    const auto touched = parts_.extract(entry_key(name));
    if (touched && touched.mapped().state != Part::State::kHeld) continue;
    const std::string xml = touched ? touched.mapped().document.to_xml() : "";
    if (touched && xml != touched.mapped().original_xml) {
      zip_.write_part(name, xml);
    } else {
      zip_.copy_part(*original_, name);
    }
  }
  zip_.finish();
}

}  // namespace xlsx
