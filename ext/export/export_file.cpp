#include "ext/export/export_file.h"

#include <utility>

#include "core/base/text.h"
#include "core/write/edit/workbook_kind.h"

namespace xlsx {
namespace {

std::string checked_path(std::string path, const Limits& limits) {
  check_path(path, limits);
  const std::string name = lower_ascii(file_name_of(path));
  for (const std::string_view extension : {".xls", ".xlsb", ".ods", ".csv", ".tsv"}) {
    if (name.ends_with(extension))
      fail("{}: an export is an xlsx workbook, so its name cannot end in {}; use .xlsx", path, extension);
  }
  return path;
}

std::optional<FileVersion> version_at(const std::string& path) {
  std::error_code error;
  const os::Status status = os::status_of(path, error);
  if (error == std::errc::no_such_file_or_directory) return std::nullopt;
  if (error) fail("{}: cannot write the file: {}", path, error.message());
  return status.version.size > 0 ? std::optional(status.version) : std::nullopt;
}

bool is_same_file(const Source& source, const FileVersion& file) {
  if (source.is_blob()) return false;
  std::error_code error;
  const FileVersion version = os::status_of(source.path, error).version;
  return !error && version.is_same_file(file);
}

std::optional<Source> choose_original(const std::string& path, const std::optional<FileVersion>& version,
                                      const ExportOptions& options, Resources& resources) {
  const std::optional<Source>& model = options.template_source;
  if (!version) return model;
  const Source existing{path, nullptr};
  if (model && is_same_file(*model, *version))
    fail(
        "{}: this is the template, which is never changed; write to another path, or leave out template and "
        "overwrite",
        path);
  if (!options.overwrites) {
    if (model)
      fail("{}: the file exists; to replace it with a copy of the template, set `overwrite` to on", path);
    return existing;
  }
  about("overwrite replaces only a workbook that is plain xlsx or xlsm",
        [&] { return open_original(existing, options.password, resources); });
  return model;
}

}  // namespace

ExportFile::ExportFile(std::string path, const ExportOptions& options, Resources& resources)
    : path_(checked_path(std::move(path), resources.limits())),
      draft_(path_, resources),
      version_(version_at(path_)),
      original_(choose_original(path_, version_, options, resources)) {}

void ExportFile::commit() {
  // What another program saved in the meantime would be lost.
  if (version_at(path_) != version_)
    fail("{}: the file changed during the export; run the statement again", path_);
  draft_.commit();
}

}  // namespace xlsx
