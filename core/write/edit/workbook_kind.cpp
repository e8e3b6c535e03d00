#include "core/write/edit/workbook_kind.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/format/open.h"
#include "core/format/xlsx/xlsx_workbook.h"
#include "core/source/pooled_workbook.h"

namespace xlsx {

namespace {

bool has_macros(WorkbookEdit& book) {
  const std::vector<PackageEdit::Link> links = book.package().links(book.part());
  return book.package().has("xl/vbaProject.bin") ||
         std::any_of(links.begin(), links.end(), [&](const PackageEdit::Link& link) {
           const std::string type = lower_ascii(link.type);
           return (type == "vbaproject" || type.ends_with("macrosheet")) && book.package().has(link.part);
         });
}

/// Empty for one that an export can change.
std::string_view other_format_of(const Input& input, const Package* package) {
  if (input.read(0, 4) == "\xD0\xCF\x11\xE0") return "an xls workbook or a password-protected one";
  // The first record of a bare xls stream is 0x0009, 0x0209, 0x0409 or 0x0809, and is short.
  const std::string start = input.read(0, 4);
  if (start.size() == 4 && start[0] == '\t' && (start[1] & ~0x0E) == 0 && start[2] < ' ' && start[3] == 0)
    return "an xls workbook";
  if (package == nullptr) return "";
  if (package->has_part("xl/workbook.bin")) return "an xlsb (binary) workbook";
  const bool has_content = package->has_part("content.xml") || package->has_part("encrypted-package");
  return has_content && !package->has_part("_rels/.rels") ? "an OpenDocument file (ods)" : "";
}

}  // namespace

OriginalWorkbook open_original(const Source& source, Resources& resources) {
  resources.set_subject(source.label());
  const auto input = std::make_shared<const Input>(source, resources.limits());
  std::unique_ptr<Package> package = Package::open(input, resources);
  if (const std::string_view format = other_format_of(*input, package.get()); !format.empty())
    fail("{}: this is {}, which an export can't change; save it as xlsx without a password", source.label(),
         format);
  if (!package) {
    // A read explains what such a file is.
    open_workbook(source, resources);
    fail("{}: this is not an xlsx workbook, so an export can't change it; save it as xlsx", source.label());
  }
  WorkbookFile file{source, input->file_info(), input->version()};
  return {std::move(package), std::make_unique<PooledWorkbook>(std::make_unique<XlsxWorkbook>(
                                  std::move(file), Package::open(input, resources)))};
}

void set_workbook_kind(WorkbookEdit& book) {
  const std::string path = book.path().value_or("");
  const std::string name = lower_ascii(file_name_of(path));
  const std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
  for (const std::string_view other : {".xls", ".xlsb", ".ods", ".csv"}) {
    if (extension == other)
      fail("{}: an export can't write a {} file; use a name that ends in .xlsx", path, other);
  }
  const bool forbids_macros = extension == ".xlsx" || extension == ".xltx";
  if (forbids_macros && has_macros(book))
    fail("{}: the workbook has macros, which a {} file can't hold; use a name that ends in .xlsm", path,
         extension);
  const bool allows_macros =
      extension == ".xlsm" || extension == ".xltm" ||
      (!forbids_macros &&
       (has_macros(book) ||
        book.package().content_type(book.part()).find("macroEnabled") != std::string::npos));
  const std::string_view kind = extension == ".xltx" || extension == ".xltm" ? "template" : "sheet";
  const std::string type = allows_macros
                               ? fmt::format("application/vnd.ms-excel.{}.macroEnabled.main+xml", kind)
                               : content_type_of(fmt::format("spreadsheetml.{}.main", kind));
  if (book.package().content_type(book.part()) != type) book.package().set_content_type(book.part(), type);
}

}  // namespace xlsx
