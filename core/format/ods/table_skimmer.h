#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/xml/markup.h"
#include "core/xml/parser.h"

namespace xlsx::ods {

/// Gives expat content.xml without what its tables hold, but for their named expressions. It only searches
/// for a few tags; a table's XML is checked when the table is read.
class TableSkimmer {
 public:
  TableSkimmer(XmlParser& parser, std::string subject) : parser_(parser), subject_(std::move(subject)) {}

  void feed(std::string_view bytes, bool is_last);
  /// Passes over the next bytes, which must be whole rows. False if they have to be fed after all.
  bool pass_over(std::size_t size) {
    if (!held_.empty() || open_tables_ == 0 || is_in_names_) return false;
    held_start_ += size;
    return true;
  }

  /// While expat's handler opens or closes a table, these tell of its tag. The prefix is that of the name.
  [[nodiscard]] bool is_at_table_tag() const { return is_at_table_tag_; }
  [[nodiscard]] std::uint64_t tag_start() const { return tag_start_; }
  [[nodiscard]] std::uint64_t tag_end() const { return tag_end_; }
  [[nodiscard]] const std::string& tag_prefix() const { return tag_prefix_; }
  /// All that expat was given, unless that is a lot. Skimming it gives the same again.
  [[nodiscard]] const std::optional<std::string>& skeleton() const { return skeleton_; }
  /// `<?xml ...?>`, or empty.
  [[nodiscard]] const std::string& declaration() const { return declaration_; }

 private:
  void feed_copy(std::string_view bytes, bool is_last);
  /// Returns how many bytes it is done with.
  std::size_t skim(std::string_view xml, bool is_last);
  void take(const Markup& markup, std::uint64_t start);
  void pass_on(std::string_view xml);

  XmlParser& parser_;
  std::string subject_;
  std::string held_;
  std::uint64_t held_start_ = 0;
  std::size_t open_tables_ = 0;
  bool is_in_names_ = false;
  bool is_at_table_tag_ = false;
  std::uint64_t tag_start_ = 0;
  std::uint64_t tag_end_ = 0;
  std::string tag_prefix_;
  std::string declaration_;
  std::optional<std::string> skeleton_ = "";
};

}  // namespace xlsx::ods
