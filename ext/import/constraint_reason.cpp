#include "ext/import/constraint_reason.h"

#include <fmt/format.h>

#include <optional>

namespace xlsx {
namespace {

std::optional<std::string_view> subject_of_failure(std::string_view words, std::string_view kind) {
  const std::string start = fmt::format("{} constraint failed: ", kind);
  return words.starts_with(start) ? std::optional(words.substr(start.size())) : std::nullopt;
}

/// `t.a, t.b` as `a and b`.
std::string without_tables(std::string_view columns) {
  const std::string_view table = columns.substr(0, columns.find('.') + 1);
  std::string names(columns.substr(table.size()));
  const std::string joint = fmt::format(", {}", table);
  for (auto at = names.find(joint); at != std::string::npos; at = names.find(joint, at))
    names.replace(at, joint.size(), " and ");
  return names;
}

}  // namespace

std::string constraint_reason(std::string_view words) {
  if (const auto rule = subject_of_failure(words, "CHECK"))
    return fmt::format("the row breaks a rule: {}", *rule);
  if (const auto column = subject_of_failure(words, "NOT NULL"))
    return without_tables(*column) + " must not be blank";
  if (const auto columns = subject_of_failure(words, "UNIQUE"))
    return "another row has the same " + without_tables(*columns);
  if (words == "FOREIGN KEY constraint failed") return "the row refers to an entry that does not exist";
  return std::string(words);
}

}  // namespace xlsx
