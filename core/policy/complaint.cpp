#include "core/policy/complaint.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace xlsx {
namespace {

const char* everyday_name(Family family) {
  switch (family) {
    case Family::kBoolean: return "yes or no";
    case Family::kInteger: return "a whole number";
    case Family::kFloat: return "a number";
    case Family::kDecimal: return "an amount";
    case Family::kText: return "text";
    case Family::kDate: return "a date";
    case Family::kTime: return "a time of day";
    case Family::kTimestamp:
    case Family::kTimestampTz: return "a date and time";
    case Family::kDuration: return "a length of time, such as 26:30";
    case Family::kBinary:
    case Family::kJson:
    case Family::kAny: break;
  }
  return "in the expected form";
}

}  // namespace

std::string complain_of(const Value& value, const Type& type, const Mismatch& mismatch) {
  if (value.kind == Kind::kError)
    return fmt::format("the cell holds the error {}", shorten(value.text(), 40));
  std::string shown = describe(value);
  if (const std::string kind = fmt::format("{} ", kind_name(value.kind)); shown.starts_with(kind))
    shown.erase(0, kind.size());
  if (*mismatch.complaint != 0) return fmt::format("{} {}", shown, mismatch.complaint);
  if (mismatch.code != Code::kOverflow)
    return fmt::format("{} is not {}", shown, everyday_name(type.family()));
  if (type.family() != Family::kText) return shown + " is out of range";
  return fmt::format("{} is longer than {} character{}", shown, type.length, type.length == 1 ? "" : "s");
}

}  // namespace xlsx
