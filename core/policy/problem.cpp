#include "core/policy/problem.h"

#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {

std::string_view action_name(Action action) {
  switch (action) {
    case Action::kFailed: return "failed";
    case Action::kRejected: return "rejected";
    case Action::kDefaulted: return "defaulted";
    case Action::kNulled: return "nulled";
    case Action::kChanged: return "changed";
    case Action::kSkipped: return "skipped";
    case Action::kKept: return "kept";
  }
  return {};
}

std::optional<std::string> Place::address() const {
  if (row == 0 || column == 0) return std::nullopt;
  return xlsx::to_text(Address{static_cast<std::uint32_t>(row), column});
}

std::string Place::to_text() const {
  std::vector<std::string> parts;
  if (file || sheet) parts.push_back(file.value_or("the BLOB"));
  if (!origin.empty()) parts.push_back(origin);
  const auto cell = address();
  if (sheet) parts.push_back(cell ? *sheet + "!" + *cell : *sheet);
  if (row > 0 && !cell) parts.push_back("row " + std::to_string(row));
  if (column_name) parts.push_back("column " + quote_name(*column_name));
  return join(parts, ", ");
}

std::string Problem::reason() const { return escape_controls(message.reason()); }

std::string Problem::full_message() const {
  const std::string words = advice ? advice->to_text() : "";
  return escape_controls(words.empty() ? message.text() : message.text() + "; " + words);
}

std::string Problem::to_text() const {
  const std::string where = escape_controls(place.to_text());
  return where.empty() ? full_message() : where + ": " + full_message();
}

}  // namespace xlsx
