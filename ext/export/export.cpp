#include "core/write/export.h"

#include "core/base/json.h"
#include "core/crypto/encrypting_output.h"
#include "ext/export/cell_rows.h"
#include "ext/export/export_file.h"
#include "ext/export/marks.h"

namespace xlsx {
namespace {

/// An export's statement may export in turn. This stops a view that exports itself before the stack runs out.
class ExportDepth {
 public:
  ExportDepth() {
    constexpr int kDeepest = 16;
    if (depth == kDeepest) fail("exports may be nested at most {} deep", kDeepest);
    ++depth;
  }
  ExportDepth(const ExportDepth&) = delete;
  ExportDepth& operator=(const ExportDepth&) = delete;
  ~ExportDepth() { --depth; }

 private:
  static inline thread_local int depth = 0;
};

/// One call of either function.
class Export {
 public:
  Export(const Call& call, std::size_t first_key)
      : options_(ExportOptions::read(call, first_key)),
        overlay_(call.connection, options_.settings),
        job_(call.connection, call.problems(), {}) {
    if (call.value(0).is_blank() && (options_.has_values || options_.marks || options_.password)) {
      request_ = options_.request;
      if (!request_.shaping_key.empty())
        fail("{} shapes rows, and there are none; give a table or a statement", request_.shaping_key);
    } else {
      source_.emplace(call.connection, call.text(0, "the table or statement to export"), options_.parameters,
                      job_.rules.profile());
      request_ = options_.request_for(source_->columns());
      request_.default_sheet = source_->table_name().value_or(request_.default_sheet);
    }
    if (options_.marks)
      marks_without_address_ = read_marks(call.connection, *options_.marks, job_, request_.marks);
    const std::optional<Source>& model = options_.template_source;
    if (model && !model->is_blob())
      about("template", [&] { check_path(model->path, job_.resources.limits()); });
  }

  OwnedValue to_file(const std::string& path) {
    ExportFile file(path, options_, job_.resources);
    OwnedValue summary = Value::of_text(write(file.output(), file.original(), path));
    job_.resources.check_interrupt();
    file.commit();
    return summary;
  }

  OwnedValue to_blob() {
    MemoryOutput output(job_.resources.limits().max_text);
    write(output, options_.template_source, std::nullopt);
    return Value::of(Kind::kBlob, output.bytes());
  }

 private:
  /// Returns the summary as JSON.
  std::string write(Output& destination, std::optional<Source> original, std::optional<std::string> path) {
    request_.surroundings = job_.workbooks.options().surroundings;
    std::optional<EncryptingOutput> plain;
    if (options_.password) plain.emplace(destination, *options_.password);
    const ExportTarget target{plain ? *plain : destination, std::move(original), std::move(path),
                              options_.password};
    for (const std::uint64_t row : marks_without_address_) {
      job_.reporter.warn(Code::kNull, Action::kSkipped, {.origin = "marks", .row = row},
                         "this mark is left out, because it has no address");
    }
    std::optional<CellRows> rows;
    if (source_) rows.emplace(*source_, options_.types_for(source_->columns()), request_, target.path, job_);
    const std::vector<std::string> sheets =
        write_workbook(target, request_, rows ? &*rows : nullptr, job_.reporter, job_.resources);
    if (plain) plain->finish(job_.resources);
    const std::uint64_t written = rows ? rows->written() : 0;
    const std::uint64_t rejected = rows ? rows->rejected() : 0;
    std::string summary = fmt::format(
        R"({{"read":{},"written":{},"rejected":{},"problems":{},"sheets":{})", written + rejected, written,
        rejected, job_.reporter.count() + (source_ ? source_->problem_count() : 0), to_json_array(sheets));
    if (options_.has_values) summary += fmt::format(R"(,"cells":{})", request_.values.size());
    if (options_.marks) summary += fmt::format(R"(,"marks":{})", request_.marks.size());
    return summary + '}';
  }

  ExportDepth depth_;
  ExportOptions options_;
  Connection::Overlay overlay_;
  Job job_;
  std::optional<ExportSource> source_;
  ExportRequest request_;
  std::vector<std::uint64_t> marks_without_address_;
};

}  // namespace

void add_export_functions(const std::shared_ptr<Connection>& connection) {
  add_function(connection,
               {"xlsx_workbook", "from [, key, value]...", 1, Function::kAnyCount,
                Function::Reach::kDirectOnly, [](const Call& call) { return Export(call, 1).to_blob(); }});
  constexpr const char* kExport = "xlsx_export";
  if (!connection->allows_files()) {
    // The other entry point may have been loaded before.
    check(connection->db(), sqlite3_create_function_v2(connection->db(), kExport, -1, SQLITE_UTF8, nullptr,
                                                       nullptr, nullptr, nullptr, nullptr));
    return;
  }
  add_function(connection,
               {kExport, "from, into [, key, value]...", 2, Function::kAnyCount, Function::Reach::kDirectOnly,
                [](const Call& call) { return Export(call, 2).to_file(call.text(1, "the path to write")); }});
}

}  // namespace xlsx
