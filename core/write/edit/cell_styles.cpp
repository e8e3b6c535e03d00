#include "core/write/edit/cell_styles.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/numfmt/number_format.h"

namespace xlsx {

namespace {

/// Whether a template's format shows such a value as what it is.
bool format_suits(const std::string& code, ValueSort look) {
  using Shown = FormatClass;
  const Shown shown = NumberFormat(code).class_of(1);
  switch (look) {
    case ValueSort::kAny: return true;
    case ValueSort::kNumber:
    case ValueSort::kLongInteger:
      return !equals_ignoring_case(code, "General") &&
             (shown == Shown::kNumber || shown == Shown::kZeroPadded);
    case ValueSort::kDate:
    case ValueSort::kTimestamp:
    case ValueSort::kFineTimestamp:
      return shown == Shown::kDate || shown == Shown::kDateTime || shown == Shown::kDateOrTime;
    case ValueSort::kTime:
    case ValueSort::kFineTime:
      return shown == Shown::kTime || shown == Shown::kElapsed || shown == Shown::kDateOrTime;
    case ValueSort::kDuration:
    case ValueSort::kFineDuration: break;
  }
  return shown == Shown::kElapsed;
}

/// Unchanged unless the format ends its clock with whole seconds.
std::string with_milliseconds(std::string code) {
  constexpr std::string_view kSeconds = ":ss";
  const std::size_t place = lower_ascii(code).find(kSeconds);
  if (place != std::string::npos && code.compare(place + kSeconds.size(), 2, ".0") != 0)
    code.insert(place + kSeconds.size(), ".000");
  return code;
}

}  // namespace

std::string usual_format(const ExportRequest::Column& column, ValueSort look) {
  if (column.format) return *column.format;
  switch (look) {
    case ValueSort::kAny: return "General";
    case ValueSort::kDate: return "yyyy-mm-dd";
    case ValueSort::kTime: return "hh:mm:ss";
    case ValueSort::kTimestamp: return "yyyy-mm-dd hh:mm:ss";
    case ValueSort::kDuration: return "[h]:mm:ss";
    case ValueSort::kFineTime: return "hh:mm:ss.000";
    case ValueSort::kFineTimestamp: return "yyyy-mm-dd hh:mm:ss.000";
    case ValueSort::kFineDuration: return "[h]:mm:ss.000";
    case ValueSort::kNumber:
    case ValueSort::kLongInteger: break;
  }
  // Excel refuses a format with more decimals.
  constexpr int kMostDecimals = 30;
  if (column.scale && *column.scale > 0)
    return "0." + std::string(static_cast<std::size_t>(std::min(*column.scale, kMostDecimals)), '0');
  return column.scale || look == ValueSort::kLongInteger ? "0" : "General";
}

bool can_stand_for(const std::string& format, const std::string& usual) {
  const FormatClass shown = NumberFormat(usual).class_of(1);
  const bool is_date = shown == FormatClass::kDate || shown == FormatClass::kDateTime;
  return format_suits(format, is_date                          ? ValueSort::kDate
                              : shown == FormatClass::kTime    ? ValueSort::kTime
                              : shown == FormatClass::kElapsed ? ValueSort::kDuration
                                                               : ValueSort::kNumber);
}

std::uint32_t CellStyles::choose_style(std::size_t column, const Value& value, std::uint32_t base) {
  const ValueSort look = look_of(value);
  const bool was_asked_for = columns_[column].format.has_value();
  const std::string format = usual_format(columns_[column], look);
  const auto [found, is_new] = known_.emplace(std::tuple(format, was_asked_for, look, base), base);
  const bool is_fine = look >= ValueSort::kFineTime && !was_asked_for;
  if (is_new) {
    const std::string own = book_.format_of(base);
    if (was_asked_for || !format_suits(own, look)) {
      found->second = book_.derive(base, {.format = format});
    } else if (is_fine && with_milliseconds(own) != own) {
      found->second = book_.derive(base, {.format = with_milliseconds(own)});
    }
  }
  if (is_fine && found->second != base) lengthened_.emplace(column, value);
  return found->second;
}

}  // namespace xlsx
