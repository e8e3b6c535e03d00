#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/calendar.h"
#include "core/calc/options.h"
#include "core/intl/locale.h"
#include "core/numfmt/typed_moment.h"

namespace xlsx::calc {

/// How Excel reads text as a number, and writes a number as text.
class Spelling {
 public:
  Spelling(const Options& options, DateSystem system);

  [[nodiscard]] const Marks& marks() const { return marks_; }

  /// A number, an amount, a percentage, a date or a time. Nothing where Excel gives #VALUE!.
  [[nodiscard]] std::optional<double> read_number(std::string_view text) const;
  [[nodiscard]] std::optional<TypedMoment> read_moment(std::string_view text) const {
    return moments_.read(text);
  }
  /// As `&` writes it.
  [[nodiscard]] std::string write_number(double number) const;
  /// As TEXT writes a number or a text. Nothing where Excel gives #VALUE!.
  std::optional<std::string> write_in_format(const Value& value, std::string_view code);

 private:
  struct Formats;

  Marks marks_;
  TypedMomentReader moments_;
  std::shared_ptr<Formats> formats_;
};

}  // namespace xlsx::calc
