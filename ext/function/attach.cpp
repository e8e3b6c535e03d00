#include "core/base/json.h"
#include "core/definition/printer.h"
#include "core/layout/sheet_picker.h"
#include "ext/function/function.h"
#include "ext/host/statement.h"

namespace xlsx {
namespace {

/// The visible worksheets that have a value, of those that the option `sheet` stands for.
std::vector<std::string> sheets_to_attach(const Call& call, const Source& source, const Definition& shared) {
  Job job(call.connection, call.problems(), shared.settings);
  Workbook workbook(source, job.resources);
  std::vector<std::string> names;
  for (const Sheet* sheet : chosen_sheets(workbook, shared.options.sheet.value_or(SheetChoice{"*"}), false)) {
    if (Grid(workbook, *sheet, {}, false, job.rules.is_on(Setting::kTrim)).peek(0) != nullptr)
      names.push_back(sheet->name);
  }
  return names;
}

/// Lends a BLOB to each table that is created, and takes them all back unless it is told to keep them.
class BlobLoan {
 public:
  BlobLoan(Connection& connection, const Source& source)
      : connection_(connection), source_(source), first_number_(connection.last_blob_number + 1) {}
  BlobLoan(const BlobLoan&) = delete;
  BlobLoan& operator=(const BlobLoan&) = delete;
  ~BlobLoan() {
    connection_.blob_to_attach.reset();
    auto& blobs = connection_.attached_blobs;
    if (!is_kept_) blobs.erase(blobs.lower_bound(first_number_), blobs.end());
  }

  void lend_to_next_table() {
    if (!source_.is_blob()) return;
    connection_.blob_to_attach = ++connection_.last_blob_number;
    connection_.attached_blobs[connection_.last_blob_number] = source_;
  }
  void keep() { is_kept_ = true; }

 private:
  Connection& connection_;
  const Source& source_;
  std::int64_t first_number_;
  bool is_kept_ = false;
};

OwnedValue attach(const Call& call) {
  const Source source = to_source(call.value(0));
  std::string prefix;
  Definition definition;
  if (!source.is_blob()) definition.source = source.path;
  for (const Call::Pair& pair : call.pairs(1)) {
    if (pair.value.is_blank()) continue;
    if (pair.key == "prefix") {
      prefix = pair.text();
    } else {
      definition.set(pair.key, {pair.text(), pair.value.kind == Kind::kText}, {"prefix"});
    }
  }
  const std::string like = definition.options.like ? ", like=" + quote_text(*definition.options.like) : "";
  std::vector<std::string> tables;
  BlobLoan loan(call.connection, source);
  const std::vector<std::string> sheets = sheets_to_attach(call, source, definition);
  Savepoint savepoint(call.connection.db(), call.function);
  for (const std::string& sheet : sheets) {
    definition.options.set("sheet", {sheet, true});
    const TableName table{"temp", tables.emplace_back(prefix + sheet)};
    loan.lend_to_next_table();
    about(fmt::format("xlsx_attach, table {}", quote_name(table.name)), [&] {
      savepoint.change_schema(fmt::format("CREATE VIRTUAL TABLE {} USING xlsx({}{})", table.to_sql(),
                                          to_stored_text(definition), like));
    });
  }
  savepoint.commit();
  loan.keep();
  return Value::of_text(to_json_array(tables));
}

}  // namespace

void add_attach_function(const std::shared_ptr<Connection>& connection) {
  add_function(connection, {"xlsx_attach", "source [, key, value]...", 1, Function::kAnyCount,
                            Function::Reach::kDirectOnly, attach});
}

}  // namespace xlsx
