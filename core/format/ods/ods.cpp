#include "core/format/ods/ods.h"

#include <utility>

#include "core/crypto/ods_cipher.h"
#include "core/crypto/sealed_document.h"
#include "core/format/ods/ods_workbook.h"

namespace xlsx {

bool is_open_document(Package& package) {
  // An encrypted document may have only its manifest and one part that holds all the others.
  return !package.has_part("[Content_Types].xml") &&
         (package.has_part("content.xml") ||
          (package.has_part("mimetype") && package.has_part("META-INF/manifest.xml")));
}

std::unique_ptr<Workbook> open_ods(WorkbookFile file, std::unique_ptr<Package> package,
                                   const std::shared_ptr<const Input>& input) {
  if (auto inner = open_sealed_document(*package, input)) package = std::move(inner);
  unlock_open_document(*package);
  return std::make_unique<ods::OdsWorkbook>(std::move(file), std::move(package));
}

}  // namespace xlsx
