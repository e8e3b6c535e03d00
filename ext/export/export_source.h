#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ext/export/export_options.h"
#include "ext/rows/rejected_rows.h"
#include "ext/rows/source_rows.h"

namespace xlsx {

/// The table, view or statement that an export writes. No row is read until one is asked for.
class ExportSource {
 public:
  ExportSource(Connection& connection, const std::string& from, const std::optional<Json>& parameters,
               Profile profile);
  ExportSource(const ExportSource&) = delete;
  ExportSource& operator=(const ExportSource&) = delete;
  ~ExportSource() = default;

  /// Nothing for a statement.
  [[nodiscard]] const std::optional<std::string>& table_name() const { return table_name_; }
  [[nodiscard]] const std::vector<Column>& columns() const { return definition_.columns; }
  [[nodiscard]] SourceRows& rows() { return *rows_; }
  /// How many problems an xlsx table has met and logged under its own name.
  [[nodiscard]] std::uint64_t problem_count() const { return job_ ? job_->reporter.count() : 0; }
  /// How many rows xlsx tables have rejected: the source itself, or those that it selects from.
  [[nodiscard]] std::uint64_t rejected_rows() const {
    return rows_->rejected_rows() + rejected_beneath_.count();
  }

 private:
  void open_xlsx_table(Connection& connection, const TableName& table);
  void open_statement(sqlite3* db, const std::string& sql, const Json& parameters, Profile profile);

  std::optional<std::string> table_name_;
  Definition definition_;
  RejectedRows rejected_beneath_;
  std::shared_ptr<void> open_read_;
  std::optional<Job> job_;
  std::unique_ptr<SourceRows> rows_;
};

}  // namespace xlsx
