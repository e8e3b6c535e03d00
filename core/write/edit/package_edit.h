#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/container/zip_writer.h"
#include "core/opc/content_types.h"
#include "core/opc/parts.h"
#include "core/xml/node.h"

namespace xlsx {

/// A package that is being written as a copy of another with some parts changed. A part that comes out as it
/// was is copied raw. Parts are named without a leading slash, in any case.
class PackageEdit {
 public:
  /// `original` is null for a package that starts empty.
  PackageEdit(Package* original, Output& output, Resources& resources);

  [[nodiscard]] Resources& resources() const { return resources_; }
  /// For scratches.
  [[nodiscard]] Output& output() const { return output_; }
  /// Null if there is none.
  [[nodiscard]] Package* original() const { return original_; }
  [[nodiscard]] bool has(std::string_view part) const;
  /// Whether add() made it, even in place of an old one.
  [[nodiscard]] bool is_new(std::string_view part) const;
  /// `stem`, the first number that is free, and `.xml`.
  [[nodiscard]] std::string free_name(std::string_view stem);

  /// The root element of a part that is small enough to hold. Changes to it are written by finish().
  Node& root(const std::string& part);
  /// All of a part of the original, checked and as UTF-8.
  [[nodiscard]] std::string read_xml(const std::string& part) const;
  /// As read_xml, but it need not be well-formed.
  [[nodiscard]] std::string read_text(const std::string& part) const;
  /// `content_type` is empty for a part that goes by its extension.
  Node& add(const std::string& part, std::string_view content_type, std::string_view xml);
  /// Adds a part that will not change. It is written as soon as no other part is being streamed.
  void add_finished(const std::string& part, std::string_view content_type, std::string_view xml);
  /// Starts a part, new or not, whose bytes the caller gives to the writer and then ends. There is one at a
  /// time.
  ZipWriter& stream(const std::string& part);
  /// In place of ending that part: it stays as the original has it.
  void drop_stream(const std::string& part);
  [[nodiscard]] bool was_streamed(std::string_view part) const;
  /// Takes its content type and its own relationships along, but not those that lead to it.
  void remove(const std::string& part);

  ContentTypes& content_types();

  /// The relationships of a part, or of the package if it is empty. An empty `type` takes all.
  std::vector<Relationship> links(const std::string& from, std::string_view type = {});
  /// The first part of that type that is there; empty if there is none.
  std::string linked_part(const std::string& from, std::string_view type);
  /// The part that a relationship leads to; empty if there is no such relationship.
  std::string target_of(const std::string& from, std::string_view id);
  /// `type` is the whole address. Returns the id.
  std::string link(const std::string& from, std::string_view type, const std::string& to,
                   bool is_external = false);
  void unlink(const std::string& from, std::string_view id);
  void unlink(const std::string& from, const std::set<std::string>& ids);
  void unlink_all(const std::string& from, std::string_view type);

  /// Writes what is left, and the zip's directory. The main part comes before all that it refers to.
  void finish(const std::string& main_part, Output& destination);

 private:
  struct Part {
    enum class State : std::uint8_t { kHeld, kStreamed, kRemoved };
    std::string name;
    State state;
    Node document{};
    /// Empty for a new part.
    std::string original_xml{};
  };

  void write_waiting_parts();
  void infer_content_types();

  Package* original_;
  Output& output_;
  Resources& resources_;
  ZipWriter zip_;
  /// Those that were touched, by entry_key.
  std::map<std::string, Part> parts_;
  std::optional<ContentTypes> content_types_;
  /// The last number that was handed out for each stem of a name, and for the ids of each part's
  /// relationships.
  std::map<std::string, std::size_t> last_numbers_;
  /// The absent parts that a relationship leads to, by entry_key. A new part must not take their place.
  std::set<std::string> missing_;
  /// The names and bytes from add_finished().
  std::vector<std::pair<std::string, std::string>> waiting_;
  Reservation memory_;
};

/// The encoding that the start of an XML document declares or shows; empty for UTF-8.
std::string foreign_encoding_of(std::string_view start);

}  // namespace xlsx
