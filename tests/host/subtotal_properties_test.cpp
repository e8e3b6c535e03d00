#include <fmt/format.h>

#include <string>
#include <vector>

#include "core/base/text.h"
#include "tests/host/database.h"
#include "tests/support/builder.h"
#include "tests/support/property.h"

namespace xlsx::test {
namespace {

bool is_chosen() { return any_from(0, 1) == 1; }

/// What an author may leave in a sheet besides its values.
struct Evidence {
  bool has_styles;
  bool has_formulas;
  bool has_outline;
};

/// An export with a preamble and nested subtotals, which can be saved with more or less evidence.
class AnyLedger {
 public:
  enum class Label : std::uint8_t { kWord, kNone, kName };

  explicit AnyLedger(Label label) : label_(label), depth_(any_from(1, 3)) {
    for (int lines = is_chosen() ? any_from(0, 4) : any_from(5, 150); lines > 0; --lines) {
      lines_.push_back({any_of({"Stock by depot", "Client | Harbour Stores", "Printed: | 2026-03-01", ""})});
    }
    if (is_chosen()) lines_.push_back({"Pages | 12"});
    lines_.push_back({"item | batch | units | value", Is::kHeader});
    header_row_ = lines_.size();
    const Line total = add_group(0);
    if (is_chosen()) lines_.push_back(total);
  }

  void save(const std::string& path, Evidence evidence) const {
    Builder builder;
    for (const Line& line : lines_) {
      const std::string look = evidence.has_styles && line.is != Is::kPlain ? " bold fill" : "";
      const std::string row =
          fmt::format("{{row{} level={}}} {}{}", look, evidence.has_outline ? line.level : 0, line.text,
                      line.units == 0 ? "" : amounts(line, evidence.has_formulas));
      RC_LOG() << row << "\n";
      builder.row(row);
    }
    if (evidence.has_styles) builder.freeze(static_cast<unsigned>(header_row_));
    builder.save(path);
  }

  /// As the query kSums gives them for the records.
  [[nodiscard]] std::string sums() const { return fmt::format("{}|{}|{}", count_, units_, cents_); }
  static constexpr const char* kSums =
      "SELECT count(*), sum(units), CAST(round(100 * sum(value)) AS INT) FROM t";

 private:
  enum class Is : std::uint8_t { kPlain, kHeader, kTotal };
  struct Line {
    std::string text;
    Is is = Is::kPlain;
    int level = 0;
    int units = 0;
    int cents = 0;
    /// The rows that it gathers.
    std::size_t top = 0;
    std::size_t bottom = 0;
  };

  static std::string amounts(const Line& line, bool has_formulas) {
    const auto formula = [&](char column) {
      return has_formulas && line.is == Is::kTotal
                 ? fmt::format("=SUBTOTAL(9,{0}{1}:{0}{2}) -> ", column, line.top, line.bottom)
                 : "";
    };
    return fmt::format(" | {}{} | {}{}.{:02}", formula('C'), line.units, formula('D'), line.cents / 100,
                       line.cents % 100);
  }

  /// Returns its total.
  Line add_group(int level) {
    Line total{"", Is::kTotal, level, -units_, -cents_, lines_.size() + 1};
    for (int count = any_from(level == 0 ? 2 : 1, level == depth_ ? 5 : 3); count > 0; --count) {
      if (level < depth_) {
        lines_.push_back(add_group(level + 1));
        continue;
      }
      ++count_;
      lines_.push_back({fmt::format("Item {0} | B-{0}x", count_), Is::kPlain, level + 1, any_from(100, 999),
                        any_from(10'000, 99'999)});
      units_ += lines_.back().units;
      cents_ += lines_.back().cents;
    }
    total.units += units_;
    total.cents += cents_;
    total.bottom = lines_.size();
    total.text = level == 0 ? "Grand Total |"
                 : label_ == Label::kNone
                     ? "|"
                     : fmt::format("Zone {}{} |", total.bottom, label_ == Label::kWord ? " Total" : "");
    return total;
  }

  Label label_;
  int depth_;
  std::vector<Line> lines_;
  std::size_t header_row_ = 0;
  int count_ = 0;
  int units_ = 0;
  int cents_ = 0;
};

std::string sums_in(const AnyLedger& ledger, Evidence evidence, const std::string& condition) {
  const ScratchFolder folder;
  ledger.save("a.xlsx", evidence);
  Database db;
  db.run(
      "CREATE VIRTUAL TABLE t USING xlsx('a.xlsx'); CREATE TABLE doubted AS "
      "SELECT row_number FROM xlsx_problems WHERE code = 'ambiguous' AND column_name IS NULL");
  return db(AnyLedger::kSums + condition);
}

TEST_SUITE_BEGIN("properties");

TEST_CASE("subtotals with a word for a total never count, whatever else the sheet says") {
  check_property(60, [] {
    const AnyLedger ledger(AnyLedger::Label::kWord);
    RC_ASSERT(sums_in(ledger, {is_chosen(), is_chosen(), is_chosen()}, "") == ledger.sums());
  });
}

TEST_CASE("subtotals under an outline never count, whatever their label") {
  check_property(60, [] {
    const AnyLedger ledger(is_chosen() ? AnyLedger::Label::kNone : AnyLedger::Label::kName);
    RC_ASSERT(sums_in(ledger, {is_chosen(), is_chosen(), true}, "") == ledger.sums());
  });
}

TEST_CASE("without styles, formulas or an outline, the sums are right or a warning names the row") {
  check_property(40, [] {
    const AnyLedger ledger(is_chosen() ? AnyLedger::Label::kNone : AnyLedger::Label::kName);
    for (const Evidence evidence :
         {Evidence{true, true, false}, {false, true, false}, {true, false, false}, {false, false, false}})
      RC_ASSERT(sums_in(ledger, evidence, " WHERE _row NOT IN doubted") == ledger.sums());
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
