#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/address.h"
#include "core/base/resources.h"

namespace xlsx {

struct StoredLink {
  Area area;
  /// A URL or a path. A place within a document follows a `#`.
  std::string address;
  std::string label;
};

/// What a sheet says besides its rows. It keeps only what is wanted, within `max_memory`.
class SheetOutline {
 public:
  struct Wanted {
    bool merges = false;
    bool links = false;
    bool page_texts = false;
    /// For calculating: the active filters, and numbers as they are stored, whatever their formats.
    bool serials = false;

    bool operator==(const Wanted&) const = default;
  };
  /// What is noted even when nothing is wanted.
  struct Basics {
    std::bitset<kLastColumn + 1> hidden_columns;
    bool has_links = false;
    /// How many rows at the top stay in view. This and the next are known once the first row is read.
    std::uint32_t frozen_rows = 0;
    /// Whether the row that sums up a group of the outline stands above it.
    bool has_summaries_above = false;
  };

  SheetOutline(Resources& resources, Wanted wanted)
      : wanted_(wanted), memory_(resources, "the merges, links and page texts") {}

  [[nodiscard]] const Wanted& wanted() const { return wanted_; }
  [[nodiscard]] bool is_column_hidden(std::uint32_t column) const { return basics_.hidden_columns[column]; }
  [[nodiscard]] const Basics& basics() const { return basics_; }
  /// Whether it has any, wanted or not.
  [[nodiscard]] bool has_links() const { return basics_.has_links; }
  [[nodiscard]] const std::vector<Area>& merges() const { return merges_; }
  /// The areas of the filters that have conditions.
  [[nodiscard]] const std::vector<Area>& active_filters() const { return active_filters_; }
  [[nodiscard]] const std::vector<StoredLink>& links() const { return links_; }
  /// The texts are as stored, with formatting codes such as `&C` left in.
  [[nodiscard]] const std::string& page_header() const { return page_header_; }
  [[nodiscard]] const std::string& page_footer() const { return page_footer_; }

  // A format's reader fills it in with these.
  void set_basics(const Basics& basics) { basics_ = basics; }
  void freeze_rows(std::uint32_t count) { basics_.frozen_rows = count; }
  void put_summaries_above() { basics_.has_summaries_above = true; }
  void hide_columns(std::uint32_t first, std::uint32_t last);
  void add_active_filter(const Area& area);
  void add_merge(const Area& area);
  /// `location` is a place within `target`, or within this workbook if that is empty.
  void add_link(const Area& area, std::string_view target, std::string_view location, std::string_view label);
  void set_page_header(std::string_view text) { set_page_text(page_header_, text); }
  void set_page_footer(std::string_view text) { set_page_text(page_footer_, text); }

 private:
  void set_page_text(std::string& field, std::string_view text);

  Wanted wanted_;
  Basics basics_;
  std::vector<Area> merges_;
  std::vector<Area> active_filters_;
  std::vector<StoredLink> links_;
  std::string page_header_;
  std::string page_footer_;
  Reservation memory_;
};

}  // namespace xlsx
