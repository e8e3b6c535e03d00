#include "core/definition/parser.h"
#include "core/formula/sheets.h"
#include "core/read/create/resolve.h"
#include "core/read/table/table_reader.h"
#include "ext/host/catalog.h"
#include "ext/host/statement.h"
#include "ext/table/module.h"
#include "ext/table/tables.h"

namespace xlsx {
namespace {

StoredDefinition create_definition(Connection& connection, const TableName& name,
                                   const std::string& arguments) {
  Definition declared = parse_definition(arguments, Form::kTyped);
  connection.check_limits(declared.settings);
  forget_dropped_tables(connection);
  const auto problems = connection.problems_of(name);
  problems->restart(ProblemList::Phase::kCreate);
  Job job(connection, problems, declared.settings, ProblemList::Phase::kCreate);
  load_model_columns(connection, declared);
  const Connection::Attachment given =
      connection.attachment.value_or(Connection::Attachment{&job.workbooks, std::nullopt});
  StoredDefinition stored{std::make_shared<const Definition>(declared), given.blob};
  stored.definition = std::make_shared<const Definition>(resolve(
      std::move(declared), stored.source(connection), connection.settings(), *given.workbooks, job.reporter));
  store_definition(connection.db(), name, stored);
  return stored;
}

std::string declared_type(const Column& column) {
  const std::string_view type = column.sqlite_type();
  return fmt::format("{}{}", type, type == "DECIMAL_TEXT" ? " COLLATE xlsx_decimal" : "");
}

class XlsxTable final : public StoredTable {
 public:
  XlsxTable(std::shared_ptr<Connection> connection, TableName name,
            const std::optional<std::string>& arguments)
      : StoredTable(std::move(connection), std::move(name)) {
    if (arguments) {
      stored_ = create_definition(*connection_, name_, *arguments);
    } else {
      reopen();
    }
    arguments_ = {"_source", "_source_sheet"};
    columns_ = {{"_file", "TEXT HIDDEN", Narrows::kFiles},
                {"_sheet", "TEXT HIDDEN", Narrows::kSheets},
                {"_row", "INTEGER HIDDEN", Narrows::kRows}};
    const Definition& definition = *stored_.definition;
    for (const Column& column : definition.columns)
      columns_.push_back(
          {column.name, declared_type(column) + (definition.is_not_null(column) ? " NOT NULL" : "")});
  }

  [[nodiscard]] Settings settings() const override { return stored_.definition->settings; }

  [[nodiscard]] OwnedValue own_argument(std::size_t index) const override {
    if (index == 0) {
      const std::optional<Source> source = stored_.source(*connection_);
      if (!source) return {};
      return source->is_blob() ? Value::of(Kind::kBlob, *source->bytes) : Value::of_text(source->path);
    }
    const std::optional<SheetChoice>& sheet = stored_.definition->options.sheet;
    if (!sheet) return {};
    return sheet->position ? Value::of_integer(*sheet->position) : Value::of_text(sheet->name);
  }

  std::unique_ptr<RowStream> open(const Request& request, Job& job) override {
    if (!damage_.empty()) fail("table {}: {}", quote_name(name_.name), damage_);
    const auto source = request.arguments[0] ? request.source() : stored_.source(*connection_);
    if (!source)
      fail("table {0} has no source of its own; give it a path or a BLOB, as in `{0}('orders.xlsx')`",
           quote_name_if_needed(name_.name));
    if (request.arguments[1] && request.named_file) check_third_argument(*request.named_file, *source);
    Scope scope{*source, to_sheet_choice(request.argument(1)), request.is_file_wanted,
                request.is_sheet_wanted};
    return std::make_unique<TableReader>(
        TableReader::Request{
            stored_.definition, std::move(scope), job.rules.users(), request.used, request.last_row,
            connection_->watch_rejects ? connection_->watch_rejects(name_, *source) : nullptr,
            connection_->watch_sheets},
        job.workbooks, job.reporter);
  }

  void drop() override {
    execute(connection_->db(), "DROP TABLE IF EXISTS " + shadow_of(name_).to_sql());
    if (stored_.blob) connection_->attached_blobs.note_drop(*stored_.blob);
  }

  void rename(const std::string& name) override {
    const TableName renamed{name_.schema, name};
    execute(connection_->db(), fmt::format("ALTER TABLE {} RENAME TO {}", shadow_of(name_).to_sql(),
                                           quote_name(shadow_of(renamed).name)));
    connection_->problems().rename(name_.key(), renamed.key(), name);
    name_ = renamed;
  }

 private:
  /// SQLite hands a third argument over as a filter on `_file`, so only its shape tells what was meant.
  void check_third_argument(const std::string& file, const Source& source) const {
    const bool may_be_path = file.find_first_of("./\\") != std::string::npos && !parse_reference(file);
    if (may_be_path || file == source.path) return;
    fail(
        "table {} takes a source and a sheet, but no third argument such as {}; range and the other options "
        "belong in CREATE VIRTUAL TABLE",
        quote_name(name_.name), quote_text(shorten(file, 80)));
  }

  /// A table whose definition can't be loaded must still open, or it could never be dropped.
  void reopen() {
    try {
      stored_ = load_definition(connection_->db(), name_);
    } catch (const Error& error) {
      const auto* sql_error = dynamic_cast<const SqlError*>(&error);
      if (sql_error != nullptr && sql_error->code() != SQLITE_ERROR) throw;
      damage_ = error.what();
      Definition placeholder;
      placeholder.columns.push_back({"unreadable", Type()});
      stored_.definition = std::make_shared<const Definition>(std::move(placeholder));
    }
  }

  StoredDefinition stored_;
  std::string damage_;
};

}  // namespace

void add_xlsx_module(const std::shared_ptr<Connection>& connection) {
  add_module(connection->db(), "xlsx",
             [connection](TableName name, const std::optional<std::string>& arguments) {
               return std::make_unique<XlsxTable>(connection, std::move(name), arguments);
             });
}

}  // namespace xlsx
