#include "core/container/compound_writer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

constexpr std::size_t kWrittenSector = 512;
constexpr std::size_t kWrittenMiniSector = 64;
constexpr std::size_t kLeastLargeStream = 4096;
constexpr std::uint32_t kNumbersInSector = kWrittenSector / 4;
constexpr std::uint32_t kTableSectorsInHeader = 109;
constexpr std::uint32_t kUnusedEntry = 0xFFFF'FFFF;
constexpr std::uint32_t kLastOfChain = 0xFFFF'FFFE;
constexpr std::uint32_t kHoldsTable = 0xFFFF'FFFD;
constexpr std::uint32_t kListsTableSectors = 0xFFFF'FFFC;

void put_little_endian(std::string& out, std::uint64_t number, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i) out += static_cast<char>(number >> (8 * i) & 0xFFU);
}

std::uint32_t units_for(std::uint64_t size, std::size_t unit) {
  return static_cast<std::uint32_t>((size + unit - 1) / unit);
}

void fill_up(std::string& bytes, std::size_t unit, char filler) {
  bytes.resize(units_for(bytes.size(), unit) * unit, filler);
}

/// Adds a chain of sectors to a table, and returns its first.
std::uint32_t add_chain(std::string& table, std::uint32_t count) {
  const auto first = static_cast<std::uint32_t>(table.size() / 4);
  for (std::uint32_t i = 1; i <= count; ++i)
    put_little_endian(table, i < count ? first + i : kLastOfChain, 4);
  return count > 0 ? first : kLastOfChain;
}

class CompoundDirectory {
 public:
  void add_stream(std::string_view path, std::uint32_t first_sector, std::uint64_t size) {
    std::size_t parent = 0;
    for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;
         path.remove_prefix(slash + 1))
      parent = child_of(parent, path.substr(0, slash));
    Entry& stream = entries_[child_of(parent, path)];
    stream.first_sector = first_sector;
    stream.size = size;
  }

  /// The root's stream holds the small ones.
  std::string spell(std::uint32_t first_sector, std::uint64_t size) {
    entries_[0].first_sector = first_sector;
    entries_[0].size = size;
    // Siblings are a tree of black nodes, each to the right of the one before, which the format allows.
    for (Entry& entry : entries_) {
      std::uint32_t* link = &entry.child;
      for (const auto& sibling : entry.children) {
        *link = sibling.second;
        link = &entries_[sibling.second].right;
      }
    }
    std::string out;
    for (const Entry& entry : entries_)
      put_entry(out, entry, &entry == entries_.data() ? 5 : entry.children.empty() ? 2 : 1);
    while (out.size() % kWrittenSector != 0) put_entry(out, {}, 0);
    return out;
  }

 private:
  struct Entry {
    std::string name{};
    std::uint32_t first_sector = 0;
    std::uint64_t size = 0;
    /// In the format's order: by length, and then in capitals.
    std::map<std::pair<std::size_t, std::string>, std::uint32_t> children{};
    std::uint32_t child = kUnusedEntry;
    std::uint32_t right = kUnusedEntry;
  };

  std::size_t child_of(std::size_t parent, std::string_view name) {
    const auto [found, is_new] =
        entries_[parent].children.emplace(std::pair(name.size(), upper_ascii(name)), entries_.size());
    const std::size_t position = found->second;
    if (is_new) entries_.push_back({std::string(name)});
    return position;
  }

  static void put_entry(std::string& out, const Entry& entry, std::uint64_t type) {
    for (std::size_t i = 0; i < 32; ++i)
      put_little_endian(out, i < entry.name.size() ? static_cast<unsigned char>(entry.name[i]) : 0, 2);
    put_little_endian(out, type != 0 ? 2 * (entry.name.size() + 1) : 0, 2);
    put_little_endian(out, type, 1);
    put_little_endian(out, type != 0 ? 1 : 0, 1);
    for (const std::uint32_t link : {kUnusedEntry, entry.right, entry.child}) put_little_endian(out, link, 4);
    // No class, no flags and no times.
    out.append(36, '\0');
    put_little_endian(out, entry.first_sector, 4);
    put_little_endian(out, entry.size, 8);
  }

  std::vector<Entry> entries_{{"Root Entry"}};
};

}  // namespace

CompoundWriter::CompoundWriter(Output& output) : output_(output) { write(std::string(kWrittenSector, '\0')); }

void CompoundWriter::write(std::string_view bytes) {
  output_.write(written_, bytes);
  written_ += bytes.size();
}

void CompoundWriter::append(std::string_view bytes) {
  constexpr std::uint64_t kLargestStream = 0x8000'0000;
  stream_size_ += bytes.size();
  if (stream_size_ >= kLargestStream)
    fail("a workbook with a password can have at most 2 GB; write fewer rows to each file");
  start_ += bytes;
  if (stream_size_ >= kLeastLargeStream) write(std::exchange(start_, {}));
}

void CompoundWriter::finish(const std::string& name, std::map<std::string, std::string> small_streams) {
  CompoundDirectory directory;
  std::string table;
  if (stream_size_ < kLeastLargeStream) {
    small_streams[name] = start_;
  } else {
    directory.add_stream(name, add_chain(table, units_for(stream_size_, kWrittenSector)), stream_size_);
    write(std::string(units_for(written_, kWrittenSector) * kWrittenSector - written_, '\0'));
  }
  std::string mini_stream;
  std::string mini_table;
  for (const auto& [path, bytes] : small_streams) {
    directory.add_stream(path, add_chain(mini_table, units_for(bytes.size(), kWrittenMiniSector)),
                         bytes.size());
    fill_up(mini_stream += bytes, kWrittenMiniSector, '\0');
  }
  const auto store = [&](std::string bytes, char filler) {
    fill_up(bytes, kWrittenSector, filler);
    write(bytes);
    return add_chain(table, units_for(bytes.size(), kWrittenSector));
  };
  const std::uint32_t first_of_directory =
      store(directory.spell(store(mini_stream, '\0'), mini_stream.size()), '\0');
  const std::uint32_t first_of_mini_table = store(mini_table, '\xFF');

  // The table also describes its own sectors, and those that list them beyond the header's room.
  const auto first_of_table = static_cast<std::uint32_t>(table.size() / 4);
  std::uint32_t table_count = 0;
  std::uint32_t list_count = 0;
  while (table_count * kNumbersInSector < first_of_table + table_count + list_count) {
    ++table_count;
    list_count = units_for(table_count - std::min(table_count, kTableSectorsInHeader), kNumbersInSector - 1);
  }
  for (std::uint32_t i = 0; i < table_count + list_count; ++i)
    put_little_endian(table, i < table_count ? kHoldsTable : kListsTableSectors, 4);
  table.resize(table_count * kWrittenSector, '\xFF');
  write(table);

  const std::uint32_t first_of_list = first_of_table + table_count;
  std::string header = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + std::string(16, '\0');
  // The minor and major version, the byte order, and the sizes of sectors as powers of two.
  for (const std::uint32_t field : {0x3EU, 3U, 0xFFFEU, 9U, 6U, 0U, 0U, 0U})
    put_little_endian(header, field, 2);
  for (const std::uint32_t field : {0U, table_count, first_of_directory, 0U, std::uint32_t{kLeastLargeStream},
                                    first_of_mini_table, units_for(mini_table.size(), kWrittenSector),
                                    list_count > 0 ? first_of_list : kLastOfChain, list_count})
    put_little_endian(header, field, 4);
  std::uint32_t listed = 0;
  const auto list_sectors = [&](std::string& out, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i, ++listed)
      put_little_endian(out, listed < table_count ? first_of_table + listed : kUnusedEntry, 4);
  };
  list_sectors(header, kTableSectorsInHeader);
  for (std::uint32_t i = 1; i <= list_count; ++i) {
    std::string sector;
    list_sectors(sector, kNumbersInSector - 1);
    put_little_endian(sector, i < list_count ? first_of_list + i : kLastOfChain, 4);
    write(sector);
  }
  output_.write(0, header);
}

}  // namespace xlsx
