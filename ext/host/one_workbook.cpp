#include "ext/host/one_workbook.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/os/files.h"

namespace xlsx {

bool is_pattern_source(const Value& source, const Limits& limits) {
  if (source.kind != Kind::kText || !limits.allows_files) return false;
  const std::string path(source.text());
  if (path.find('\0') != std::string::npos || !is_file_pattern(path, limits)) return false;
  return path.find('*') != std::string::npos || !find_files(path, limits).empty();
}

void fail_pattern(const Value& pattern, std::string_view reader, std::string_view columns,
                  std::string_view joined) {
  fail(
      "{0} reads one workbook, and {1} is a pattern; to read each file, run SELECT {2} FROM xlsx_files({1}) "
      "AS f{3}",
      reader, quote_text(pattern.text()), columns, joined);
}

std::string repeated_argument(const Value& argument) {
  if (argument.is_blank()) return ", NULL";
  return ", " + (kNumberKinds.has(argument.kind) ? plain_text(argument) : quote_text(argument.text()));
}

}  // namespace xlsx
