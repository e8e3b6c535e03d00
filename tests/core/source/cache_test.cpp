#include <fmt/format.h>

#include <random>

#include "core/container/input.h"
#include "core/source/cached_rows.h"
#include "core/source/kept_sheet.h"
#include "tests/support/builder.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

std::string spell_row(const Row& row) {
  std::string text = fmt::format("{} {} {}", row.number, row.is_hidden, row.outline_level);
  for (const Cell& cell : row.cells) {
    const Value& value = cell.value;
    text += fmt::format("|{} {} {} {} {} {} {} ", cell.column, cell.style, cell.formula,
                        static_cast<int>(value.kind), value.flags, value.extra, value.size);
    text += kKindsWithBytes.has(value.kind) ? std::string(value.text()) : std::to_string(value.integer);
  }
  for (const Formula& formula : row.formulas)
    text += fmt::format("|{} {} {} {}", formula.text, formula.shared_index, formula.array_area,
                        formula.is_undecodable);
  return text;
}

/// Packs rows of random cells. A column mostly keeps to its look, as often as `steadiness` says.
struct RandomRows {
  std::uint32_t below(std::uint64_t end) { return static_cast<std::uint32_t>(random() % end); }

  Value value(std::uint32_t sort) {
    const auto kind = static_cast<Kind>(sort % (static_cast<unsigned>(Kind::kBlob) + 1));
    const auto number = static_cast<std::int64_t>(random()) >> sort * 7 % 64;
    if (kind == Kind::kTimestampTz) return Value::of_zoned(number, static_cast<int>(below(3)) - 1);
    if (!kKindsWithBytes.has(kind)) return Value::of(kind, number);
    return Value::of(kind,
                     std::string_view(text).substr(below(3), below(9) == 0 ? 250 + below(9) : below(40)));
  }

  Row next() {
    cells.clear();
    for (std::uint32_t column = 1 + below(widest_gap); column <= 16'384 && cells.size() < most_cells;
         column += 1 + below(widest_gap)) {
      const std::uint32_t sort = below(steadiness) == 0 ? below(1000) : column;
      Cell& cell = cells.emplace_back(Cell{value(sort), sort * 70, static_cast<std::uint16_t>(column),
                                           static_cast<std::uint16_t>(sort % 2)});
      cell.value.flags = sort % 3;
      cell.value.extra = sort % 5;
    }
    number += 1 + below(widest_gap);
    return {number, below(2) == 0, cells, {formulas.data(), below(3)}, static_cast<std::uint8_t>(below(8))};
  }

  std::mt19937_64 random{any_from(0U, 1'000'000U)};
  std::uint32_t steadiness = std::array{1U, 20U, 100'000U}[any_from(0U, 2U)];
  std::uint32_t widest_gap = std::array{1U, 2U, 5000U}[any_from(0U, 2U)];
  std::size_t most_cells = any_from(0U, 15U);
  std::string text = "a\xff" + std::string(300, 'x');
  std::vector<Formula> formulas{{"A1+1", Formula::kNotShared, "", false}, {"", 300, "A1:B2", true}};
  std::vector<Cell> cells;
  std::uint32_t number = 0;
};

/// Rows of one word each.
class CountedRows final : public RowSource {
 public:
  CountedRows(Resources& resources, std::uint32_t count) : RowSource(resources, {}), count_(count) {}
  const Row* next() override { return row_.number++ < count_ ? &row_ : nullptr; }

 private:
  std::uint32_t count_;
  Cell cell_{Value::of_text("seven"), 0, 1};
  Row row_{0, false, {&cell_, 1}, {}};
};

struct CacheTrial {
  /// Whether a whole read had to go to the file.
  bool reads_file(const std::string& path, std::uint32_t rows = 10) {
    CachedFile file({cache, capacity, keeps_first_pass, started_at != 0 ? started_at : cache->now()},
                    {path, nullptr}, 100, limits, [&] { return content; });
    bool was_opened = false;
    const auto source = open_cached_rows(file, 1, resources, [&] {
      was_opened = true;
      return std::make_unique<CountedRows>(resources, rows);
    });
    std::uint32_t given = 0;
    while (source->next() != nullptr) ++given;
    CHECK(given == rows);
    return was_opened;
  }

  std::shared_ptr<SheetCache> cache = std::make_shared<SheetCache>();
  Resources resources;
  Limits limits;
  std::uint64_t capacity = 20'000;
  std::uint64_t content = 1;
  std::uint64_t started_at = 0;
  bool keeps_first_pass = true;
};

TEST_SUITE_BEGIN("properties");

TEST_CASE("packed rows come back as they went in, whichever are passed over") {
  check_property(60, [] {
    RandomRows rows;
    std::size_t claimed = 0;
    BlockPacker packer([&](std::size_t bytes) { return (claimed += bytes) > 0; });
    std::vector<std::string> given;
    for (int count = any_from(0, 600); count > 0; --count) {
      const Row row = rows.next();
      RC_ASSERT(packer.add(row));
      given.push_back(spell_row(row));
    }
    CellBlocks packed;
    RC_ASSERT(packer.finish(packed));
    RC_ASSERT(claimed >= packed.bytes);
    CellBlock::Reader reader(nullptr);
    std::size_t next = 0;
    for (const CellBlock& block : packed.blocks) {
      for (std::size_t index = 0; index < block.row_count(); ++index, ++next) {
        if (rows.below(4) != 0) RC_ASSERT(spell_row(reader.row(block, index)) == given.at(next));
      }
    }
    RC_ASSERT(next == given.size());
  });
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("core");

TEST_CASE("scattered cells take a bounded amount of memory each") {
  BlockPacker packer([](std::size_t) { return true; });
  constexpr std::uint32_t kCount = 16'000;
  for (std::uint32_t number = 1; number <= kCount; ++number) {
    const Cell cell{Value::of_integer(number), 0, static_cast<std::uint16_t>(number)};
    REQUIRE(packer.add({number, false, {&cell, 1}, {}}));
  }
  CellBlocks packed;
  REQUIRE(packer.finish(packed));
  CHECK(packed.bytes < 150 * kCount);
}

TEST_CASE("equal cells use up a claim too") {
  std::size_t claimed = 0;
  BlockPacker packer([&](std::size_t bytes) { return (claimed += bytes) < 100'000; });
  std::vector<Cell> cells;
  for (std::uint16_t column = 1; column <= 100; ++column) cells.push_back({Value::of_integer(7), 0, column});
  std::uint32_t rows = 0;
  while (rows < 2000 && packer.add({rows + 1, false, cells, {}})) ++rows;
  CHECK(rows < 1500);
}

TEST_CASE("a row of long texts is refused before it is copied") {
  std::size_t claimed = 0;
  BlockPacker packer([&](std::size_t bytes) { return (claimed += bytes) < 4'000'000; });
  const std::string text(30'000, 'x');
  std::vector<Cell> cells;
  for (std::uint16_t column = 1; column <= 400; ++column) cells.push_back({Value::of_text(text), 0, column});
  CHECK_FALSE(packer.add({1, false, cells, {}}));
}

TEST_CASE("a bulk store keeps its pieces apart, and tells what it takes") {
  BulkStore store;
  std::vector<std::span<char>> pieces;
  std::size_t taken = 0;
  std::size_t used = 0;
  for (std::size_t i = 0; i < 100; ++i) {
    const std::size_t size = i * 7919 % 300'000;
    taken += store.growth_for(size);
    used += size;
    std::ranges::fill(pieces.emplace_back(store.allocate(size), size), static_cast<char>(i));
  }
  for (std::size_t i = 0; i < pieces.size(); ++i)
    CHECK(std::string_view(pieces[i].data(), pieces[i].size()) ==
          std::string(pieces[i].size(), static_cast<char>(i)));
  CHECK(taken >= used);
  CHECK(taken < used + used / 4);
}

TEST_CASE("a fingerprint covers every stretch of a large file, with any number of threads") {
  const auto fingerprint = [](const std::string& bytes, std::size_t threads) {
    return Input(as_blob(bytes), {}).fingerprint(Resources({.threads = threads}));
  };
  const std::string bytes(13 << 20, 'a');
  const std::uint64_t whole = fingerprint(bytes, 1);
  CHECK(fingerprint(bytes, 2) == whole);
  for (const std::size_t at :
       {std::size_t{0}, std::size_t{4} << 20, std::size_t{9} << 20, bytes.size() - 1}) {
    std::string changed = bytes;
    changed[at] = 'b';
    CHECK(fingerprint(changed, 2) != whole);
  }
}

TEST_CASE_FIXTURE(CacheTrial, "the cache keeps CREATE's pass, and any other from the second on") {
  CHECK(reads_file("a"));
  CHECK_FALSE(reads_file("a"));
  keeps_first_pass = false;
  CHECK(reads_file("b"));
  CHECK(reads_file("b"));
  CHECK_FALSE(reads_file("b"));
}

TEST_CASE_FIXTURE(CacheTrial, "the cache gives nothing for other bytes or under a lower limit") {
  reads_file("a");
  ++content;
  CHECK(reads_file("a"));
  limits.max_text = 5;
  CHECK(reads_file("a"));
  CHECK_FALSE(reads_file("a"));
}

TEST_CASE_FIXTURE(CacheTrial, "a sheet that is too large streams, and then pushes nothing out") {
  CHECK(reads_file("large", 10'000));
  reads_file("small");
  CHECK(reads_file("large", 10'000));
  CHECK_FALSE(reads_file("small"));
  cache->shrink_to(0);
  CHECK(reads_file("small"));
}

TEST_CASE_FIXTURE(CacheTrial, "a folder that is larger than the cache keeps its first files") {
  for (const bool is_first_round : {true, false}) {
    started_at = cache->now();
    CHECK(reads_file("0") == is_first_round);
    for (int file = 1; file < 6; ++file) reads_file(std::to_string(file));
    CHECK(reads_file("last"));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
