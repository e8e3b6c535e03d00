#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/calendar.h"
#include "core/numfmt/date_picture.h"
#include "core/numfmt/format_code.h"
#include "core/numfmt/format_locale.h"
#include "core/numfmt/fraction_picture.h"
#include "core/numfmt/number_picture.h"

namespace xlsx {

/// A number format, made ready to show many values.
class FormatRenderer {
 public:
  /// Any code is accepted. `locale` must outlive the renderer.
  FormatRenderer(std::string_view code, FormatLocale& locale, DateSystem system);

  /// The text that Excel shows, which lives in `buffer` or in `value`. It is blank for a blank, and where
  /// Excel would fill the cell with `#` at any width. Text is never taken for a number.
  Value show(const Value& value, std::string& buffer) const;

  [[nodiscard]] bool has_number_section() const { return !pictures_.empty(); }
  [[nodiscard]] bool has_date_section() const;
  /// Whether a section is in a calendar that is not supported, so that show() gives a blank for it.
  [[nodiscard]] bool lacks_calendar() const;

 private:
  /// Literals, with General wherever a token is none.
  using GeneralPicture = std::vector<FormatToken>;
  using Picture = std::variant<GeneralPicture, NumberPicture, FractionPicture, DatePicture>;

  Picture make_picture(const FormatSection& section, FormatLocale& locale) const;
  [[nodiscard]] const Picture& picture_of(const FormatSection* section) const;
  bool append_number(std::string& out, double number) const;
  bool append_moment(std::string& out, std::int64_t moment) const;
  Value show_text(std::string_view text, std::string& buffer) const;

  FormatCode code_;
  /// One for each number section.
  std::vector<Picture> pictures_;
  Picture general_ = GeneralPicture{{FormatToken::Is::kGeneral, "General"}};
  const Marks* marks_;
  DateSystem system_;
};

}  // namespace xlsx
