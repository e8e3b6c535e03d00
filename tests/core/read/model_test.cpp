#include <doctest/doctest.h>

#include "core/definition/parser.h"
#include "core/model/cell_values.h"
#include "core/read/create/resolve.h"
#include "core/read/table/table_reader.h"

namespace xlsx::test {
namespace {

using Cells = std::vector<std::vector<Cell>>;

class ListedRows final : public RowSource {
 public:
  ListedRows(const Cells& cells, Resources& resources) : RowSource(resources, {}), cells_(cells) {}

  const Row* next() override {
    if (row_.number == cells_.size()) return nullptr;
    row_ = {row_.number + 1, false, cells_[row_.number], {}};
    return &row_;
  }

 private:
  const Cells& cells_;
  Row row_;
};

/// The least that a format has to provide.
class MemoryWorkbook final : public Workbook {
 public:
  MemoryWorkbook(const Source& source, Resources& resources, const std::vector<std::vector<Value>>& rows)
      : Workbook({source}, resources), styles_(resources) {
    add_sheet("Stock", SheetKind::kWorksheet, Visibility::kVisible);
    for (const std::vector<Value>& row : rows) {
      std::vector<Cell>& cells = cells_.emplace_back();
      for (const Value& value : row)
        cells.push_back({value, 0, static_cast<std::uint16_t>(cells.size() + 1)});
    }
  }

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& /*sheet*/,
                                              SheetOutline::Wanted /*wanted*/) override {
    return std::make_unique<ListedRows>(cells_, resources());
  }
  const Styles& styles() override { return styles_; }

 private:
  Styles styles_;
  Cells cells_;
};

TEST_CASE("a table is read from a workbook that has no zip and no XML" * doctest::test_suite("core")) {
  const std::vector<std::vector<Value>> rows{{text_cell("Item"), text_cell("Qty")},
                                             {text_cell(" bolt "), number_cell(2)},
                                             {text_cell("nut"), number_cell(3.5)},
                                             {text_cell("Total"), number_cell(5.5)}};
  Resources resources;
  WorkbookPool workbooks(
      resources, {}, {},
      [&](const Source& source, Resources& own, const CacheUse& /*use*/, const ReadingOptions& /*options*/) {
        return std::make_unique<MemoryWorkbook>(source, own, rows);
      });
  Reporter reporter;
  const Source source{"memory", nullptr};
  const auto definition = std::make_shared<const Definition>(
      resolve(parse_definition("s FROM sheet(name)", Form::kTyped), source, {}, workbooks, reporter));
  std::string read;
  for (TableReader reader({definition, {source}, {}}, workbooks, reporter); reader.next();) {
    for (std::size_t i = TableReader::kFirstColumn; i < reader.values().size(); ++i)
      read += plain_text(reader.values()[i]) + ",";
  }
  CHECK(to_text(*definition->columns[1].type) == "DOUBLE");
  CHECK(read == "bolt,2,Stock,nut,3.5,Stock,");
}

}  // namespace
}  // namespace xlsx::test
