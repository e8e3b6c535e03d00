#include <fmt/format.h>

#include "core/source/cached_rows.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

std::string spell_row(const Row& row) {
  std::string text = fmt::format("{} {}", row.number, row.is_hidden);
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

Value any_stored_value(std::string_view text) {
  const auto kind = static_cast<Kind>(any_from(0, static_cast<int>(Kind::kBlob)));
  const std::int64_t number = *rc::gen::resize(100, rc::gen::arbitrary<std::int64_t>()) >> any_from(0, 63);
  if (kind == Kind::kTimestampTz) return Value::of_zoned(number, any_from(-50'000, 50'000));
  if (kKindsWithBytes.has(kind))
    return Value::of(kind, text.substr(0, std::size_t{1} << any_from(0, 13) >> 1));
  return Value::of(kind, number);
}

/// Rows of one number each.
class CountedRows final : public RowSource {
 public:
  CountedRows(Resources& resources, std::uint32_t count) : RowSource(resources, {}), count_(count) {}
  const Row* next() override { return row_.number++ < count_ ? &row_ : nullptr; }

 private:
  std::uint32_t count_;
  Cell cell_{Value::of_integer(7), 0, 1};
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

TEST_CASE("packed rows come back as they went in") {
  check_property(60, [] {
    const std::string text = "a\xff" + std::string(5000, 'x');
    PackedRows packed;
    std::vector<std::string> given;
    std::uint32_t number = 0;
    for (int rows = any_from(0, 8); rows > 0; --rows) {
      std::vector<Cell> cells;
      for (int column = any_from(1, 3); column <= 16'384 && any_from(0, 6) != 0;
           column += any_from(0, 3) == 0 ? 5000 : 1) {
        Cell& cell =
            cells.emplace_back(Cell{any_stored_value(text), any_from(0U, 1U) * 70'000,
                                    static_cast<std::uint16_t>(column), any_from<std::uint16_t>(0, 1)});
        cell.value.flags = any_from<std::uint8_t>(0, 1);
        cell.value.extra = any_from<std::uint16_t>(0, 1);
      }
      const std::vector<Formula> formulas{{"A1+1", Formula::kNotShared, "", false}, {"", 300, "A1:B2", true}};
      number += any_from(1U, 100'000U);
      const Row row{number, any_from(0, 1) == 1, cells, {formulas.data(), any_from<std::size_t>(1, 2)}};
      if (const std::size_t growth = packed.growth_for(row)) packed.grow(growth);
      packed.add(row);
      given.push_back(spell_row(row));
    }
    PackedRows::Reader reader(packed);
    for (const std::string& row : given) RC_ASSERT(spell_row(*reader.next()) == row);
    RC_ASSERT(reader.next() == nullptr);
  });
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("core");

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
