#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/write/follow/changes.h"

namespace xlsx {

/// Rewrites ranges so that those over a resized block cover its new size. Wherever a function takes `home`,
/// that is the sheet of the ranges that name none.
class RangeFollower {
 public:
  /// What a range is for, which says how closely it must match a block.
  enum class Use : std::uint8_t {
    /// It must end where the block does, because another range would give another result.
    kCalculation,
    /// It stays one row or one column.
    kSeries,
    /// A name, a rule or a filter, which goes on covering the block.
    kCover,
  };

  explicit RangeFollower(std::span<const SheetChange> changes);

  [[nodiscard]] bool has_resizes() const { return !resizes_.empty(); }
  [[nodiscard]] std::string follow(std::string_view formula, std::string_view home, Use use) const;

  void follow_text(Node& element, std::string_view home, Use use) const;
  void follow_attribute(Node& element, std::string_view attribute, std::string_view home) const;
  void follow_cell(Node& cell, std::string_view home) const;
  /// Validations, conditional formats, sparklines and the filter, below a worksheet's root.
  void follow_rules(Node& parent, std::string_view home) const;
  /// A series whose range changes loses its cached points.
  void follow_chart(Node& parent) const;

 private:
  /// By the folded name of their sheet.
  std::unordered_map<std::string, std::vector<SheetChange::Resize>> resizes_;
};

}  // namespace xlsx
