#include "core/infer/column_advice.h"

#include <optional>
#include <utility>

#include "core/definition/printer.h"
#include "core/words/vocabulary.h"

namespace xlsx {

namespace {

std::string declaration_of(Column column, const Rules& rules) {
  column.is_inferred = false;
  column.added.reset(Setting::kOnError);
  column.added.reset(Setting::kErrorCells);
  // These two are the user's own, and stay in force.
  column.added.reset(Setting::kNullValues);
  if (rules.is_set(Setting::kMissingColumns)) column.added.reset(Setting::kMissingColumns);
  return to_typed_text(Definition(), column, Settings());
}

}  // namespace

Advice advise_declaring(const Column& column, const Rules& rules, bool infers_others) {
  Column as_text = column;
  as_text.type = Type{TypeId::kText};
  as_text.added = {};
  if (const std::string* missing = column.added.find(Setting::kMissingColumns))
    as_text.added.set(Setting::kMissingColumns, *missing);
  Advice advice{"", "", "", Advice::Is::kColumn, column.name};
  ColumnFix& fix = advice.column.emplace();
  fix.typed = declaration_of(column, rules);
  fix.as_text = declaration_of(std::move(as_text), rules);
  fix.null_values = rules.list(Setting::kNullValues);
  fix.infers_others = infers_others;
  return advice;
}

Policy::Advisor cell_advisor(const Definition& definition, const Column& column, const Settings& inherited) {
  if (!column.is_inferred) return nullptr;
  return [&, plain = std::optional<Advice>()](const Problem& problem) mutable {
    if (!plain)
      plain = advise_declaring(column, column.rules(inherited),
                               definition.other_columns() == OtherColumns::kInfer);
    Advice advice = *plain;
    ColumnFix& fix = advice.column.value();
    const Value cell = problem.value.get();
    if (problem.action == Action::kNulled) {
      fix.has_errors = true;
      return advice;
    }
    if (cell.kind == Kind::kText && (is_missing_mark(cell.text()) || is_placeholder(cell.text()))) {
      fix.marks.emplace_back(cell.text());
    } else {
      fix.has_misfits = true;
    }
    return advice;
  };
}

}  // namespace xlsx
