#include "core/write/edit/workbook_kind.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/crypto/encrypted_package.h"
#include "core/format/detect.h"
#include "core/format/open.h"
#include "core/source/pooled_workbook.h"

namespace xlsx {

namespace {

bool has_macros(WorkbookEdit& book) {
  const std::vector<Relationship> links = book.package().links(book.part());
  return book.package().has("xl/vbaProject.bin") ||
         std::any_of(links.begin(), links.end(), [&](const Relationship& link) {
           const std::string type = lower_ascii(link.type);
           return (type == "vbaproject" || type.ends_with("macrosheet")) && book.package().has(link.part);
         });
}

/// Empty for xlsx, and for what a read refuses.
std::string_view name_of_other_format(Format format) {
  switch (format) {
    case Format::kCompound:
    case Format::kBareXls: return "an xls workbook";
    case Format::kXlsb: return "an xlsb (binary) workbook";
    case Format::kOds: return "an OpenDocument file (ods)";
    default: return "";
  }
}

std::shared_ptr<const Input> unlocked(std::shared_ptr<const Input> input,
                                      const std::optional<std::string>& password, Resources& resources) {
  const std::unique_ptr<CompoundFile> file = CompoundFile::open(input, resources);
  if (!file || !file->has_stream("EncryptionInfo") || !file->has_stream("EncryptedPackage")) return input;
  const std::string label = input->source().label();
  if (!password)
    fail("{}: the workbook is password-protected; give its password as the key `password`", label);
  const Resources own(resources.limits(), [&] { resources.check_interrupt(); });
  own.keyring().add(*password);
  try {
    input = decrypt_package(*file->open_stream("EncryptionInfo"), file->open_stream("EncryptedPackage"), own);
  } catch (const Error& error) {
    if (error.advice().find("xlsx_password") == std::string_view::npos) throw;
    fail("{}: the workbook has another password; give that one as the key `password`", label);
  }
  input->verify(resources);
  return input;
}

}  // namespace

OriginalWorkbook open_original(const Source& source, const std::optional<std::string>& password,
                               Resources& resources) {
  resources.set_subject(source.label());
  return open_original(
      unlocked(std::make_shared<const Input>(source, resources.limits()), password, resources), resources);
}

OriginalWorkbook open_original(const std::shared_ptr<const Input>& input, Resources& resources) {
  const Source& source = input->source();
  DetectedFormat found = detect_format(input, resources);
  if (const std::string_view format = name_of_other_format(found.format); !format.empty())
    fail("{}: this is {}, which an export can't change; save it as xlsx", source.label(), format);
  // A read explains what any other file is.
  std::unique_ptr<Workbook> workbook = open_workbook_in(input, resources);
  if (found.format != Format::kXlsx)
    fail("{}: this is not an xlsx workbook, so an export can't change it; save it as xlsx", source.label());
  return {input, std::move(found.package), std::move(workbook)};
}

void set_workbook_kind(WorkbookEdit& book) {
  const std::string path = book.path().value_or("");
  const std::string name = lower_ascii(file_name_of(path));
  const std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
  const bool forbids_macros = extension == ".xlsx" || extension == ".xltx";
  if (forbids_macros && has_macros(book))
    fail("{}: the workbook has macros, which a {} file can't hold; use a name that ends in .xlsm", path,
         extension);
  const bool allows_macros =
      extension == ".xlsm" || extension == ".xltm" ||
      (!forbids_macros &&
       (has_macros(book) ||
        book.package().content_types().of(book.part()).find("macroEnabled") != std::string::npos));
  const std::string_view kind = extension == ".xltx" || extension == ".xltm" ? "template" : "sheet";
  const std::string type = allows_macros
                               ? fmt::format("application/vnd.ms-excel.{}.macroEnabled.main+xml", kind)
                               : content_type_of(fmt::format("spreadsheetml.{}.main", kind));
  if (book.package().content_types().of(book.part()) != type)
    book.package().content_types().set(book.part(), type);
}

}  // namespace xlsx
