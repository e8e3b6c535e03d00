#pragma once

#include <cstdint>

/// The records that are read. A number in a name is the first version of BIFF with that id, where an earlier
/// one has another.
namespace xlsx::record {

inline constexpr std::uint16_t kBof2 = 0x0009;
inline constexpr std::uint16_t kBof3 = 0x0209;
inline constexpr std::uint16_t kBof4 = 0x0409;
inline constexpr std::uint16_t kBof5 = 0x0809;
inline constexpr std::uint16_t kEof = 0x000A;
inline constexpr std::uint16_t kContinue = 0x003C;
inline constexpr std::uint16_t kLaterContinue = 0x087F;

// The workbook.
inline constexpr std::uint16_t kFilePass = 0x002F;
inline constexpr std::uint16_t kCodePage = 0x0042;
inline constexpr std::uint16_t kDate1904 = 0x0022;
inline constexpr std::uint16_t kBoundSheet = 0x0085;
inline constexpr std::uint16_t kSheetHeader = 0x008F;
inline constexpr std::uint16_t kSharedStrings = 0x00FC;
inline constexpr std::uint16_t kSupBook = 0x01AE;
inline constexpr std::uint16_t kExternSheet = 0x0017;
inline constexpr std::uint16_t kExternName = 0x0023;
inline constexpr std::uint16_t kExternName3 = 0x0223;
inline constexpr std::uint16_t kName = 0x0018;
inline constexpr std::uint16_t kName3 = 0x0218;

// Styles.
inline constexpr std::uint16_t kFont = 0x0031;
inline constexpr std::uint16_t kFormat2 = 0x001E;
inline constexpr std::uint16_t kFormat4 = 0x041E;
inline constexpr std::uint16_t kXf2 = 0x0043;
inline constexpr std::uint16_t kXf3 = 0x0243;
inline constexpr std::uint16_t kXf4 = 0x0443;
inline constexpr std::uint16_t kXf5 = 0x00E0;
inline constexpr std::uint16_t kFont3 = 0x0231;
inline constexpr std::uint16_t kFontColor2 = 0x0045;
inline constexpr std::uint16_t kPalette = 0x0092;
inline constexpr std::uint16_t kXfChecksum = 0x087C;
inline constexpr std::uint16_t kXfExtension = 0x087D;
inline constexpr std::uint16_t kTheme = 0x0896;

// Cells.
inline constexpr std::uint16_t kBlank2 = 0x0001;
inline constexpr std::uint16_t kBlank3 = 0x0201;
inline constexpr std::uint16_t kMulBlank = 0x00BE;
inline constexpr std::uint16_t kInteger2 = 0x0002;
inline constexpr std::uint16_t kNumber2 = 0x0003;
inline constexpr std::uint16_t kLabel2 = 0x0004;
inline constexpr std::uint16_t kBoolErr2 = 0x0005;
inline constexpr std::uint16_t kNumber3 = 0x0203;
inline constexpr std::uint16_t kLabel3 = 0x0204;
inline constexpr std::uint16_t kBoolErr3 = 0x0205;
inline constexpr std::uint16_t kRk = 0x027E;
inline constexpr std::uint16_t kMulRk = 0x00BD;
inline constexpr std::uint16_t kRichLabel = 0x00D6;
inline constexpr std::uint16_t kSharedLabel = 0x00FD;
inline constexpr std::uint16_t kLargeXfIndex = 0x0044;

// Formulas.
inline constexpr std::uint16_t kFormula = 0x0006;
inline constexpr std::uint16_t kFormula3 = 0x0206;
inline constexpr std::uint16_t kFormula4 = 0x0406;
inline constexpr std::uint16_t kString2 = 0x0007;
inline constexpr std::uint16_t kString3 = 0x0207;
inline constexpr std::uint16_t kSharedFormula = 0x04BC;
inline constexpr std::uint16_t kArray2 = 0x0021;
inline constexpr std::uint16_t kArray3 = 0x0221;
inline constexpr std::uint16_t kDataTable2 = 0x0036;
inline constexpr std::uint16_t kTwoWayDataTable2 = 0x0037;
inline constexpr std::uint16_t kDataTable3 = 0x0236;

// The rest of a sheet.
inline constexpr std::uint16_t kUncalculated = 0x005E;
inline constexpr std::uint16_t kSheetFlags = 0x0081;
inline constexpr std::uint16_t kWindow3 = 0x023E;
inline constexpr std::uint16_t kPane = 0x0041;
inline constexpr std::uint16_t kDimensions3 = 0x0200;
inline constexpr std::uint16_t kRow2 = 0x0008;
inline constexpr std::uint16_t kRow3 = 0x0208;
inline constexpr std::uint16_t kColumnWidth2 = 0x0024;
inline constexpr std::uint16_t kColumnInfo = 0x007D;
inline constexpr std::uint16_t kHeader = 0x0014;
inline constexpr std::uint16_t kFooter = 0x0015;
inline constexpr std::uint16_t kCustomViewBegin = 0x01AA;
inline constexpr std::uint16_t kCustomViewEnd = 0x01AB;
inline constexpr std::uint16_t kMerges = 0x00E5;
inline constexpr std::uint16_t kLink = 0x01B8;
inline constexpr std::uint16_t kNote = 0x001C;
inline constexpr std::uint16_t kObject = 0x005D;
inline constexpr std::uint16_t kObjectText = 0x01B6;
inline constexpr std::uint16_t kColumnAttributes2 = 0x0020;
inline constexpr std::uint16_t kConditionalFormat = 0x01B0;
inline constexpr std::uint16_t kLaterConditionalFormat = 0x0879;

// These stay plain in an encrypted workbook, as BOF and FILEPASS do.
inline constexpr std::uint16_t kInterfaceHeader = 0x00E1;
inline constexpr std::uint16_t kExclusiveUser = 0x0194;
inline constexpr std::uint16_t kFileLock = 0x0195;
inline constexpr std::uint16_t kRevisionInfo = 0x0196;
inline constexpr std::uint16_t kRevisionHeader = 0x0138;

constexpr bool is_bof(std::uint16_t id) { return id == kBof5 || id == kBof2 || id == kBof3 || id == kBof4; }
constexpr bool is_formula(std::uint16_t id) { return id == kFormula || id == kFormula3 || id == kFormula4; }

/// Some of the records of is_cell(), and no formula.
constexpr bool is_common_cell(std::uint16_t id) {
  return id == kSharedLabel || id == kRk || id == kMulRk || id == kNumber3 || id == kBoolErr3;
}

/// Whether a record holds cells with values. Each such starts with its row and its first column.
constexpr bool is_cell(std::uint16_t id) {
  return id == kSharedLabel || id == kRk || id == kMulRk || (id >= kNumber3 && id <= kFormula3) ||
         (id >= kInteger2 && id <= kFormula) || id == kRichLabel || id == kFormula4;
}

}  // namespace xlsx::record
