#include "core/read/table/unreadable.h"

#include "core/base/text.h"

namespace xlsx {

// The readers of all formats word their errors as "file[, part or sheet]: cause[; advice]".
Problem unreadable(const Error& error, Place place) {
  std::string_view text = error.what();
  const bool has_file = consume(text, escape_controls(place.file.value_or("the BLOB")));
  const bool has_part = has_file && !consume(text, ": ") && consume(text, ", ");
  std::string_view cause = text;
  if (const std::size_t end = cause.find(": "); has_part && end != std::string_view::npos)
    cause.remove_prefix(end + 2);
  return {Code::kUnreadable, Action::kFailed,
          Message::worded(std::string(text), std::string(cause.substr(0, cause.find("; ")))),
          std::move(place)};
}

}  // namespace xlsx
