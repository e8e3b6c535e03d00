#include "core/container/zip_writer.h"

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <vector>

#include "core/container/part_stream.h"

namespace xlsx {
namespace {

std::string numbered_lines(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += std::to_string(i * 7919LL) + " is a line\n";
  return text;
}

std::string zip_of_parts(const std::vector<std::string>& parts, bool allows_worker) {
  Resources resources({.threads = allows_worker ? 2U : 1U});
  MemoryOutput output(UINT32_MAX);
  ZipWriter zip(output, resources);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    zip.begin_part("part" + std::to_string(i));
    zip.write(parts[i]);
    zip.end_part();
  }
  zip.finish();
  return output.bytes();
}

std::unique_ptr<Package> open_written_zip(const std::string& bytes, Resources& resources) {
  const Source source{"", std::make_shared<const std::string>(bytes)};
  return Package::open(std::make_shared<const Input>(source, resources.limits()), resources);
}

std::string inflate_written_part(Package& package, const std::string& name) {
  std::string text;
  std::string piece(1 << 16, '\0');
  for (PartStream stream(package, name, "a part"); !stream.at_end();)
    text.append(piece.data(), stream.read(piece.data(), piece.size()));
  return text;
}

}  // namespace

TEST_SUITE("core") {
  TEST_CASE("a written zip reads back, and has the same bytes with and without a worker") {
    const std::vector<std::string> parts{"", "x", numbered_lines(200'000), std::string(1 << 20, 'y')};
    const std::string bytes = zip_of_parts(parts, true);
    CHECK((bytes == zip_of_parts(parts, false)));
    Resources resources;
    const auto package = open_written_zip(bytes, resources);
    REQUIRE(package->part_names().size() == parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
      CHECK((inflate_written_part(*package, "part" + std::to_string(i)) == parts[i]));
  }

  TEST_CASE("a part's head is given last, and parts that are written whole come first") {
    const std::vector<std::string> texts{"", "x", numbered_lines(300'000)};
    for (const std::string& head : texts) {
      for (const std::string& body : texts) {
        Resources resources;
        MemoryOutput output(UINT32_MAX);
        ZipWriter zip(output, resources);
        zip.begin_part("streamed");
        zip.write(body);
        zip.end_part(head);
        zip.write_part("whole", "y");
        zip.finish();
        const auto package = open_written_zip(output.bytes(), resources);
        CHECK(package->part_names() == std::vector<std::string>{"whole", "streamed"});
        CHECK((inflate_written_part(*package, "streamed") == head + body));
      }
    }
  }

  TEST_CASE("a zip whose parts are copied is the same zip") {
    const std::string bytes = zip_of_parts({numbered_lines(50'000), ""}, true);
    Resources resources;
    const auto package = open_written_zip(bytes, resources);
    MemoryOutput output(UINT32_MAX);
    ZipWriter zip(output, resources);
    for (const std::string& name : package->part_names()) zip.copy_part(*package, name);
    zip.finish();
    CHECK((output.bytes() == bytes));
  }
}

}  // namespace xlsx
