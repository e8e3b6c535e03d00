#include "core/preview/preview.h"

#include "core/definition/parser.h"
#include "ext/function/function.h"
#include "ext/host/catalog.h"

namespace xlsx {
namespace {

OwnedValue preview_workbook(const Call& call) {
  if (call.value(0).is_blank()) return {};
  Definition declared;
  if (call.arguments.size() > 2 && !call.value(2).is_blank())
    declared = parse_definition(call.text(2, "the options"), Form::kTyped);
  if (declared.source) fail("the options of a preview take no source; it is the first argument");
  call.connection.check_limits(declared.settings);
  load_model_columns(call.connection, declared);
  Job job(call.connection, std::make_shared<ProblemList>(std::string(call.function)), declared.settings);
  auto sheet = call.arguments.size() > 1 ? to_sheet_choice(call.value(1)) : std::nullopt;
  if (!sheet) sheet = declared.options.sheet;
  return Value::of_text(
      preview(to_source(call.value(0)), sheet, declared, call.connection.settings(), job.resources));
}

}  // namespace

void add_preview_function(const std::shared_ptr<Connection>& connection) {
  add_function(connection, {"xlsx_preview", "source [, sheet [, options]]", 1, 3,
                            Function::Reach::kDirectOnly, preview_workbook});
}

}  // namespace xlsx
