#include "core/write/edit/dynamic_arrays.h"

#include "core/opc/content_types.h"

namespace xlsx {

bool allow_dynamic_arrays(WorkbookEdit& book) {
  PackageEdit& package = book.package();
  if (const std::string part = package.linked_part(book.part(), "sheetMetadata"); !part.empty())
    return package.root(part).child("cellMetadata") != nullptr;
  const std::string part =
      package.has("xl/metadata.xml") ? package.free_name("xl/metadata") : "xl/metadata.xml";
  book.link(book.part(), "sheetMetadata", part);
  package.add(
      part, content_type_of("spreadsheetml.sheetMetadata"),
      fmt::format(
          R"(<metadata xmlns="{}" xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">)"
          R"(<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1" )"
          R"(pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" )"
          R"(coerce="1" cellMeta="1"/></metadataTypes><futureMetadata name="XLDAPR" count="1"><bk><extLst>)"
          R"(<ext uri="{{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}}"><xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/>)"
          R"(</ext></extLst></bk></futureMetadata><cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>)",
          book.dialect().main));
  return true;
}

}  // namespace xlsx
