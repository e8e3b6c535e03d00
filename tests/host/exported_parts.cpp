#include "tests/host/exported_parts.h"

#include <doctest/doctest.h>

#include <memory>

#include "core/container/part_stream.h"
#include "tests/host/database.h"

namespace xlsx::test {

ExportedParts::ExportedParts(const std::string& path) {
  Resources resources;
  const auto package =
      Package::open(std::make_shared<const Input>(as_blob(read_file(path)), resources.limits()), resources);
  order = package->part_names();
  std::string piece(1 << 16, '\0');
  for (const std::string& name : order) {
    for (PartStream stream(*package, name, "a part"); !stream.at_end();)
      parts[name].append(piece.data(), stream.read(piece.data(), piece.size()));
  }
}

std::size_t ExportedParts::count(std::string_view text) const {
  std::size_t found = 0;
  for (const auto& [name, xml] : parts) {
    for (std::size_t at = xml.find(text); at != std::string::npos; at = xml.find(text, at + 1)) ++found;
  }
  return found;
}

std::string export_error(const std::string& query, const std::string& keys, const std::string& path) {
  return Database().run("SELECT xlsx_export('" + query + "', '" + path + "'" + keys + ")").message;
}

ExportedParts export_parts(const std::string& query, const std::string& keys, const std::string& path) {
  REQUIRE(export_error(query, keys, path) == "");
  return ExportedParts(path);
}

}  // namespace xlsx::test
