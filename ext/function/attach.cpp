#include "core/base/json.h"
#include "core/definition/parser.h"
#include "core/definition/printer.h"
#include "core/layout/sheet_picker.h"
#include "ext/function/function.h"
#include "ext/host/one_workbook.h"
#include "ext/host/statement.h"

namespace xlsx {
namespace {

/// The visible worksheets that have a value, of those that the option `sheet` stands for.
std::vector<std::string> sheets_to_attach(Workbook& workbook, const Definition& shared, const Job& job) {
  std::vector<std::string> names;
  for (const Sheet* sheet : chosen_sheets(workbook, shared.options.sheet.value_or(SheetChoice{"*"}), false)) {
    if (Grid(workbook, *sheet, {}, false, job.rules.is_on(Setting::kTrim)).peek(0) != nullptr)
      names.push_back(sheet->name);
  }
  return names;
}

/// Hands the open workbook, and its BLOB if it is one, to the table that is created while this lives.
class Handover {
 public:
  Handover(Connection& connection, WorkbookPool& workbooks, const Source& source) : connection_(connection) {
    connection.attachment = {
        &workbooks, source.is_blob() ? std::optional(connection.attached_blobs.add(source)) : std::nullopt};
  }
  Handover(const Handover&) = delete;
  Handover& operator=(const Handover&) = delete;
  ~Handover() { connection_.attachment.reset(); }

 private:
  Connection& connection_;
};

OwnedValue attach(const Call& call) {
  const Source source = to_source(call.value(0));
  const std::vector<Call::Pair> pairs = call.pairs(1);
  std::string prefix;
  std::optional<std::string> only_table;
  Definition definition;
  for (const Call::Pair& pair : pairs) {
    if (pair.key == "definition" && !pair.value.is_blank())
      definition = parse_definition(pair.text(), Form::kTyped);
  }
  if (definition.source) fail("definition takes no source; it is the first argument");
  if (!source.is_blob()) definition.source = source.path;
  for (const Call::Pair& pair : pairs) {
    if (pair.value.is_blank() || pair.key == "definition") continue;
    if (pair.key == "prefix") {
      prefix = pair.text();
    } else if (pair.key == "table") {
      only_table = pair.text();
    } else {
      definition.set(pair.key, {pair.text(), pair.value.kind == Kind::kText},
                     {"prefix", "table", "definition"});
    }
  }
  const std::string like = definition.options.like ? "like=" + quote_text(*definition.options.like) : "";
  std::vector<std::string> tables;
  call.connection.attached_blobs.sweep();
  Job job(call.connection, call.problems(), definition.settings,
          only_table ? ProblemList::Phase::kCreate : ProblemList::Phase::kRead);
  if (is_pattern_source(call.value(0), job.resources.limits()))
    fail_pattern(call.value(0), call.function, "xlsx_attach(f.path, 'prefix', f.name || ' ')");
  std::vector<std::string> sheets;
  if (!only_table) sheets = sheets_to_attach(*job.workbooks.open(source), definition, job);
  Savepoint savepoint(call.connection.db(), call.function);
  const auto create = [&](const std::string& name) {
    const TableName table{"temp", tables.emplace_back(prefix + name)};
    const Handover handover(call.connection, job.workbooks, source);
    const std::string text = to_stored_text(definition);
    savepoint.change_schema(fmt::format("CREATE VIRTUAL TABLE {} USING xlsx({}{}{})", table.to_sql(), text,
                                        text.empty() || like.empty() ? "" : ", ", like));
  };
  if (only_table) create(*only_table);
  for (const std::string& sheet : sheets) {
    definition.options.set("sheet", {sheet, true});
    about(fmt::format("xlsx_attach, table {}", quote_name(prefix + sheet)), [&] { create(sheet); });
  }
  savepoint.commit();

  return Value::of_text(to_json_array(tables));
}

}  // namespace

void add_attach_function(const std::shared_ptr<Connection>& connection) {
  add_function(connection, {"xlsx_attach", "source [, key, value]...", 1, Function::kAnyCount,
                            Function::Reach::kDirectOnly, attach});
}

}  // namespace xlsx
