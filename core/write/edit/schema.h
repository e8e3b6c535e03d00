#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/opc/content_types.h"

namespace xlsx {

// What ECMA-376 prescribes: namespaces, content types and the order of elements.

inline constexpr std::string_view kXmlDeclaration =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// The namespaces of one of the standard's two dialects, which a package must not mix.
struct PackageDialect {
  std::string_view main;
  /// Also the start of each type of relationship.
  std::string_view relationships;
  std::string_view drawing;
  std::string_view sheet_drawing;
  std::string_view chart;
};
inline constexpr PackageDialect kTransitional{
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "http://schemas.openxmlformats.org/drawingml/2006/main",
    "http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing",
    "http://schemas.openxmlformats.org/drawingml/2006/chart"};
inline constexpr PackageDialect kStrictDialect{
    "http://purl.oclc.org/ooxml/spreadsheetml/main",
    "http://purl.oclc.org/ooxml/officeDocument/relationships", "http://purl.oclc.org/ooxml/drawingml/main",
    "http://purl.oclc.org/ooxml/drawingml/spreadsheetDrawing", "http://purl.oclc.org/ooxml/drawingml/chart"};

// clang-format off
inline constexpr auto kWorkbookOrder = std::to_array<std::string_view>({
    "fileVersion", "fileSharing", "workbookPr", "workbookProtection", "bookViews", "sheets", "functionGroups",
    "externalReferences", "definedNames", "calcPr", "oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr",
    "smartTagTypes", "webPublishing", "fileRecoveryPr", "webPublishObjects", "extLst"});
inline constexpr auto kWorksheetOrder = std::to_array<std::string_view>({
    "sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr", "sheetProtection",
    "protectedRanges", "scenarios", "autoFilter", "sortState", "dataConsolidate", "customSheetViews", "mergeCells",
    "phoneticPr", "conditionalFormatting", "dataValidations", "hyperlinks", "printOptions", "pageMargins",
    "pageSetup", "headerFooter", "rowBreaks", "colBreaks", "customProperties", "cellWatches", "ignoredErrors",
    "smartTags", "drawing", "legacyDrawing", "legacyDrawingHF", "drawingHF", "picture", "oleObjects", "controls",
    "webPublishItems", "tableParts", "extLst"});
inline constexpr auto kStylesOrder = std::to_array<std::string_view>({
    "numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs", "tableStyles",
    "colors", "extLst"});
// clang-format on

}  // namespace xlsx
