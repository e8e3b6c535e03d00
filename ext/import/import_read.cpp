#include "ext/import/import_read.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/read/create/resolve.h"
#include "ext/import/import_target.h"
#include "ext/import/upsert_key.h"

namespace xlsx {
namespace {

/// Whether text that names no table was meant as a path, so that the error should speak of a file.
bool is_meant_as_path(const std::string& text, const Limits& limits) {
  if (text.find_first_of("/\\*?") != std::string::npos) return true;
  const std::string lower = lower_ascii(text);
  const std::string_view ending = std::string_view(lower).substr(std::min(lower.rfind('.'), lower.size()));
  if (ending.starts_with(".xl") || ending == ".ods" || ending == ".ots" || ending == ".csv") return true;
  return limits.allows_files && !find_files(text, limits).empty();
}

/// Nothing if the text stands for a file.
std::optional<SchemaEntry> find_source_table(const Connection& connection, const std::string& text) {
  try {
    return require_table(connection.db(), text);
  } catch (const Error& error) {
    const auto* sql_error = dynamic_cast<const SqlError*>(&error);
    const bool is_absent = sql_error == nullptr || sql_error->code() == SQLITE_ERROR;
    if (!is_absent || text.empty() ||
        !is_meant_as_path(text, connection.limits(Rules(connection.settings()))))
      throw;
    return std::nullopt;
  }
}

/// The type to read a cell as for a target's column. Nothing leaves it to inference.
std::optional<Type> reading_type(const TargetColumn& target, Profile profile) {
  Type type = parse_foreign_type(target.declared_type, profile == Profile::kStandard);
  if (type.id != TypeId::kAny) return type;
  return affinity_of(target.declared_type) == Affinity::kText ? std::optional(Type{TypeId::kText})
                                                              : std::nullopt;
}

/// Whether a column of the target is a key with no type, in which the text `1.10` must not become 1.1. One
/// that holds only numbers goes on getting numbers, or no key would match.
bool is_untyped_key(sqlite3* db, const TableName& table, const std::string& name,
                    const TargetColumn& target) {
  const auto has_column = [&](const IndexColumns& index) { return index.contains(lower_ascii(name)); };
  if (!target.declared_type.empty() || std::ranges::none_of(unique_indexes(db, table), has_column))
    return false;
  const auto holds = [&](std::string_view test) {
    return Statement(db, fmt::format("SELECT 1 FROM {} WHERE {} {}", table.to_sql(), quote_name(name), test))
        .step();
  };
  // SQLite sorts every number before every text.
  return holds(">= ''") || !holds("< ''");
}

/// Gives an inferred column the target's type. Unless that is text, the spelling that inference found stays.
void retype(Column& column, const Type& type, const TargetColumn& target) {
  // A table that was made from a workbook takes the same workbook again, with the cells that it kept.
  if (!equals_ignoring_case(column.sqlite_type(), target.declared_type))
    column.added.reset(Setting::kOnError);
  if (type.family() == Family::kText) {
    const Settings inferred = std::exchange(column.added, {});
    if (const auto* fill = inferred.find(Setting::kMissingColumns))
      column.added.set(Setting::kMissingColumns, *fill);
  }
  column.type = type;
  column.keys[ColumnKey::kStrict] = "off";
}

}  // namespace

ImportRead::ImportRead(const Call& call, const ImportOptions& options, const SchemaEntry& into)
    : connection_(call.connection), statement_(StatementImports::of(call)), source_(options.source) {
  const auto table = call.value(0).kind == Kind::kBlob
                         ? std::nullopt
                         : find_source_table(connection_, call.text(0, "the table or workbook to copy"));
  forget_dropped_tables(connection_);
  if (table) {
    table_ = *table;
    begin_table(options);
    return;
  }
  if (source_) fail("source applies to an xlsx table, and the first argument is a workbook already");
  source_ = to_source(call.value(0));
  table_.is = SchemaEntry::Is::kXlsx;
  is_workbook_ = true;
  begin_workbook(options, into);
}

void ImportRead::begin_table(const ImportOptions& options) {
  const std::string name = quote_name(table_.name.name);
  if (source_ && table_.is != SchemaEntry::Is::kXlsx)
    fail("source applies to an xlsx table, and {} is not one", name);
  if (options.table_option) {
    fail("{} is an option for reading a workbook, and {} is a table; give the option in CREATE VIRTUAL TABLE",
         *options.table_option, name);
  }
  definition_ = std::make_shared<Definition>(
      definition_of(connection_.db(), table_, Rules(connection_.settings()).profile()));
  problems_ = connection_.problems_of(table_.name);
  statement_.make_way_in(problems_, ProblemList::Phase::kRead);
  statement_.begin_read(problems_);
  job_.emplace(connection_, problems_, definition_->settings);
}

void ImportRead::begin_workbook(const ImportOptions& options, const SchemaEntry& into) {
  Definition declared = options.reading;
  if (!source_->is_blob()) declared.source = source_->path;
  load_model_columns(connection_, declared);
  problems_ = connection_.problems_of(into.name);
  statement_.make_way_in(problems_, ProblemList::Phase::kCreate);
  // One job serves both passes, so that a file which changes between them is an error.
  Job& job = job_.emplace(connection_, problems_, declared.settings, ProblemList::Phase::kCreate);
  std::unordered_map<std::string, TargetColumn> targets;
  if (into.is == SchemaEntry::Is::kTable) targets = columns_by_name(connection_.db(), into.name);
  const auto type_for = [targets, profile = job.rules.profile()](const std::string& name) {
    const auto found = targets.find(lower_ascii(name));
    return found != targets.end() ? reading_type(found->second, profile) : std::nullopt;
  };
  // How to read a column's numbers and dates is no question if they stay text. Nor does a column stay
  // text for want of an answer: the read tells what its cells become.
  job.reporter.pass_over([type_for](const Problem& problem) {
    if (problem.code != Code::kAmbiguous || !problem.is_warning || !problem.place.column_name) return false;
    const auto type = type_for(*problem.place.column_name);
    return type && (type->family() == Family::kText || problem.reason().starts_with("the column stays TEXT"));
  });
  definition_ = std::make_shared<Definition>(
      resolve(std::move(declared), source_, connection_.settings(), job.workbooks, job.reporter));
  for (std::size_t i = 0; i < definition_->columns.size(); ++i) {
    Column& column = definition_->columns[i];
    const auto target = targets.find(lower_ascii(column.name));
    if (!column.is_inferred || target == targets.end()) continue;
    const bool keeps_cells = column.type.value().is_number() &&
                             is_untyped_key(connection_.db(), into.name, column.name, target->second);
    const auto type = keeps_cells ? Type() : type_for(column.name);
    if (!type) continue;
    retype(column, *type, target->second);
    retyped_.insert(i);
  }
  if (!retyped_.empty()) definition_->finish(connection_.settings());
  statement_.begin_read(problems_);
  job.reporter = logging_reporter(problems_, ProblemList::Phase::kRead, job.rules);
}

Rules ImportRead::rules_of(std::size_t column) const {
  return definition_->columns[column].rules(definition_->settings.over(connection_.settings()));
}

bool ImportRead::may_lack(std::size_t column) const {
  return table_.is == SchemaEntry::Is::kXlsx &&
         rules_of(column).choice(Setting::kMissingColumns, kMissingColumnsWords) != MissingColumns::kFail;
}

Policy ImportRead::lift_not_null(std::size_t column) {
  Policy policy(definition_->demands(definition_->columns[column]), rules_of(column), Provenance{true});
  definition_->columns[column].is_not_null = false;
  return policy;
}

std::unique_ptr<SourceRows> ImportRead::open(bool takes_snapshot, TableReader::OnRejected on_rejected) {
  if (table_.is != SchemaEntry::Is::kXlsx)
    return open_sql_source(connection_.db(), table_.name, *definition_, takes_snapshot);
  if (!source_) source_ = load_definition(connection_.db(), table_.name).source(connection_);
  if (!source_)
    fail("table {} has no source of its own; give `xlsx_import` the key `'source'`",
         quote_name(table_.name.name));
  return open_workbook_source(connection_, definition_, *source_, *job_, std::move(on_rejected));
}

std::uint64_t ImportRead::count_problems() const {
  // Both passes over a workbook find some of the problems, and the list has each of them once.
  return is_workbook_ ? problems_->count() : job_->reporter.count();
}

}  // namespace xlsx
