#pragma once

#include <memory>
#include <optional>
#include <set>

#include "ext/import/import_options.h"
#include "ext/import/statement_imports.h"
#include "ext/rows/source_rows.h"

namespace xlsx {

/// What the first argument of `xlsx_import` stands for, and one read of it.
class ImportRead {
 public:
  /// A workbook is read here to infer its columns, and its problems go under the name `into`.
  ImportRead(const Call& call, const ImportOptions& options, const SchemaEntry& into);

  /// For a workbook, an xlsx table without a name.
  [[nodiscard]] const SchemaEntry& table() const { return table_; }
  [[nodiscard]] const Definition& definition() const { return *definition_; }
  Job& job() { return *job_; }
  Connection& connection() { return connection_; }
  /// Whether a column is read as the target's type, so that it needs no second conversion.
  [[nodiscard]] bool has_target_type(std::size_t column) const { return retyped_.contains(column); }
  /// Whether a sheet may lack a column without failing the read.
  [[nodiscard]] bool may_lack(std::size_t column) const;
  /// Takes NOT NULL off a column, and returns the policy that would have judged its blanks.
  Policy lift_not_null(std::size_t column);
  /// See open_sql_source() for `takes_snapshot`.
  std::unique_ptr<SourceRows> open(bool takes_snapshot, TableReader::OnRejected on_rejected);
  [[nodiscard]] std::uint64_t count_problems() const;

 private:
  void begin_table(const ImportOptions& options);
  void begin_workbook(const ImportOptions& options, const SchemaEntry& into);
  [[nodiscard]] Rules rules_of(std::size_t column) const;

  Connection& connection_;
  StatementImports& statement_;
  SchemaEntry table_;
  std::optional<Source> source_;
  bool is_workbook_ = false;
  std::shared_ptr<Definition> definition_;
  std::set<std::size_t> retyped_;
  std::shared_ptr<ProblemList> problems_;
  std::optional<Job> job_;
};

}  // namespace xlsx
