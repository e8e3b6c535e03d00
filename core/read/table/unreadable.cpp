#include "core/read/table/unreadable.h"

#include "core/base/text.h"

namespace xlsx {

Problem unreadable(const Error& error, Place place) {
  // The entry has a column for the file, so its words name only the part or sheet.
  std::string_view part = error.place();
  const bool is_in_file = consume(part, escape_controls(place.file.value_or("the BLOB"))) &&
                          (part.empty() || consume(part, ", "));
  const Error rest(is_in_file ? part : error.place(), fmt::format("{}{}", error.cause(), error.advice()));
  std::string reason(rest.cause());
  if (!is_in_file && !rest.place().empty()) reason = fmt::format("{}: {}", rest.place(), reason);
  return {Code::kUnreadable, Action::kFailed, Message::worded(rest.what(), std::move(reason)),
          std::move(place)};
}

}  // namespace xlsx
