#include "ext/rows/source_rows.h"

#include <utility>

namespace xlsx {
namespace {

class XlsxSource final : public SourceRows {
 public:
  XlsxSource(TableReader::Request request, Job& job)
      : reader_(std::move(request), job.workbooks, job.reporter) {}

  bool next() override { return reader_.next(); }
  [[nodiscard]] const Value* values() const override {
    return reader_.values().data() + TableReader::kFirstColumn;
  }
  [[nodiscard]] bool gives_stored_values() const override { return false; }
  [[nodiscard]] Place place(std::optional<std::size_t> column) const override {
    return column ? reader_.place(*column) : reader_.place();
  }
  [[nodiscard]] std::uint64_t row_number() const override {
    return static_cast<std::uint64_t>(reader_.values()[TableReader::kRow].integer);
  }
  std::vector<OwnedValue> cells_as_any() override { return reader_.cells_as_any(); }
  [[nodiscard]] bool lacks(std::size_t column) const override { return reader_.lacks(column); }
  void free_key() override { reader_.free_key(); }
  [[nodiscard]] std::uint64_t rejected_rows() const override { return reader_.rejected_rows(); }

 private:
  TableReader reader_;
};

class SqlSource final : public SourceRows {
 public:
  SqlSource(Statement select, std::string origin, const Definition& definition)
      : select_(std::move(select)),
        origin_(std::move(origin)),
        definition_(definition),
        values_(definition.columns.size()) {}

  bool next() override {
    if (!select_.step()) return false;
    ++row_;
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i] = select_.value(static_cast<int>(i));
    return true;
  }
  [[nodiscard]] const Value* values() const override { return values_.data(); }
  [[nodiscard]] bool gives_stored_values() const override { return true; }
  [[nodiscard]] Place place(std::optional<std::size_t> column) const override {
    return {std::nullopt,
            std::nullopt,
            origin_,
            row_,
            0,
            column ? std::optional(definition_.columns[*column].name) : std::nullopt};
  }
  [[nodiscard]] std::uint64_t row_number() const override { return row_; }
  std::vector<OwnedValue> cells_as_any() override { return {values_.begin(), values_.end()}; }

 private:
  Statement select_;
  std::string origin_;
  const Definition& definition_;
  std::vector<Value> values_;
  std::uint64_t row_ = 0;
};

}  // namespace

std::unique_ptr<SourceRows> open_xlsx_source(Connection& connection, const TableName& table,
                                             const std::optional<Source>& source, Job& job,
                                             TableReader::OnRejected on_rejected) {
  const StoredDefinition stored = load_definition(connection.db(), table);
  const std::optional<Source> chosen = source ? source : stored.source(connection);
  if (!chosen)
    fail("table {} has no source of its own; give `xlsx_import` the key `'source'`", quote_name(table.name));
  return open_workbook_source(connection, stored.definition, *chosen, job, std::move(on_rejected));
}

std::unique_ptr<SourceRows> open_workbook_source(const Connection& connection,
                                                 std::shared_ptr<const Definition> definition,
                                                 const Source& source, Job& job,
                                                 TableReader::OnRejected on_rejected) {
  TableReader::Request request{std::move(definition), {source}, connection.settings()};
  request.on_rejected = std::move(on_rejected);
  return std::make_unique<XlsxSource>(std::move(request), job);
}

std::unique_ptr<SourceRows> open_sql_source(sqlite3* db, const TableName& table, const Definition& definition,
                                            bool takes_snapshot) {
  std::string sql = "SELECT * FROM " + table.to_sql();
  if (takes_snapshot) sql = "WITH snapshot AS MATERIALIZED (" + sql + ") SELECT * FROM snapshot";
  return open_statement_source(Statement(db, sql), "table " + quote_name(table.name), definition);
}

std::unique_ptr<SourceRows> open_statement_source(Statement select, std::string origin,
                                                  const Definition& definition) {
  return std::make_unique<SqlSource>(std::move(select), std::move(origin), definition);
}

}  // namespace xlsx
