#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "core/intl/calendar_names.h"
#include "core/intl/locale.h"

namespace xlsx {

/// The marks and names that formats are shown with. Names are loaded once, when a format needs them.
class FormatLocale {
 public:
  /// US English.
  FormatLocale() = default;
  /// `tag` must be checked.
  explicit FormatLocale(std::string_view tag) : FormatLocale(tag, locale_marks(tag)) {}
  FormatLocale(std::string_view tag, Marks marks) : tag_(tag), marks_(std::move(marks)) {}

  [[nodiscard]] const Marks& marks() const { return marks_; }
  /// The names in the language of a checked tag, or in the locale's own if that is empty.
  const CalendarNames& names(const std::string& tag) {
    const auto known = names_.find(tag);
    if (known != names_.end()) return known->second;
    return names_.emplace(tag, calendar_names(tag.empty() ? tag_ : tag)).first->second;
  }

 private:
  std::string tag_;
  Marks marks_;
  std::map<std::string, CalendarNames> names_;
};

}  // namespace xlsx
