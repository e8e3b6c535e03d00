#include "core/format/xls/globals.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/format/xls/encodings.h"

namespace xlsx {
namespace {

// What a BOF record begins.
constexpr std::uint16_t kGlobalsStream = 0x0005;
constexpr std::uint16_t kChartStream = 0x0020;
constexpr std::uint16_t kMacroStream = 0x0040;
constexpr std::uint16_t kBundleStream = 0x0100;

BiffVersion version_of(const RecordReader& bof) {
  if (bof.id() == record::kBof2) return BiffVersion::k2;
  if (bof.id() == record::kBof3) return BiffVersion::k3;
  if (bof.id() == record::kBof4) return BiffVersion::k4;
  switch (bof.get<std::uint8_t>(1)) {
    case 3: return BiffVersion::k3;
    case 4: return BiffVersion::k4;
    case 5: return BiffVersion::k5;
    case 6: return BiffVersion::k8;
    default: break;
  }
  // Scripts that write a lone sheet leave the version out.
  if (bof.get<std::uint16_t>(2) != kGlobalsStream) return BiffVersion::k2;
  return bof.data().size() >= 16 ? BiffVersion::k8 : BiffVersion::k5;
}

SheetKind kind_of_substream(const RecordReader& bof) {
  const auto type = bof.get<std::uint16_t>(2);
  if (type == kChartStream) return SheetKind::kChart;
  return type == kMacroStream ? SheetKind::kMacro : SheetKind::kWorksheet;
}

}  // namespace

Globals::Globals(RecordStream& stream)
    : stream_(stream),
      styles_(stream.resources),
      memory_(stream.resources, "the names of the sheets and ranges") {
  RecordReader reader(stream, 0, stream.label);
  if (!reader.next() || !record::is_bof(reader.id())) reader.fail_damaged("its first record is missing");
  context_.version = stream.version = version_of(reader);
  const auto type = reader.get<std::uint16_t>(2);
  if (type == kBundleStream && stream.version != BiffVersion::k4)
    fail("{}: this is a workspace, which only lists workbooks", stream.label);
  has_sheet_list_ = type == kGlobalsStream || type == kBundleStream;
  if (!has_sheet_list_) add_sheet({.name = "Sheet1", .kind = kind_of_substream(reader), .start = 0});
  read_substream(reader);
  context_.encoding = stream.encoding_outside_cells();
  if (type == kBundleStream) return;

  const StyleRange range = styles_.finish(stream.version);
  for (SheetEntry& sheet : sheets_) sheet.styles = range;
  if (!has_sheet_list_) return;
  find_misplaced_sheets(reader);
  find_next_starts();
  for (SheetEntry& sheet : sheets_) read_sheet_start(sheet);
}

void Globals::read_substream(RecordReader& reader) {
  while (reader.next_of_sheet()) {
    if (reader.id() == record::kEof) return;
    read_record(reader);
  }
  // Whether a lone sheet is whole is judged when it is read.
  if (has_sheet_list_ || !stream_.has_known_size) reader.fail_damaged("it is cut short");
}

void Globals::read_record(RecordReader& reader) {
  switch (reader.id()) {
    case record::kFilePass:
      if (stream_.cipher) break;
      stream_.cipher = BiffCipher::open(reader.data(), stream_.version == BiffVersion::k8, *stream_.input,
                                        stream_.resources);
      break;
    case record::kCodePage:
      if (const auto code_page = reader.get<std::uint16_t>(0); names_an_encoding(code_page))
        stream_.encoding = encoding_of_code_page(code_page);
      break;
    case record::kFont:
      if (stream_.font_encoding.empty()) stream_.font_encoding = encoding_of_font(reader);
      styles_.read(reader);
      break;
    case record::kDate1904: is_1904_ = reader.get<std::uint8_t>(0) != 0; break;
    case record::kUncalculated: is_uncalculated_ = true; break;
    case record::kSharedStrings: strings_offset_ = reader.offset(); break;
    case record::kBoundSheet:
      if (has_sheet_list_ && stream_.version >= BiffVersion::k5) read_sheet_entry(reader);
      break;
    case record::kSheetHeader:
      if (has_sheet_list_ && stream_.version == BiffVersion::k4 && !is_in_bundled_sheet_)
        read_bundled_sheet(reader);
      break;
    case record::kName:
    case record::kName3: {
      StoredName& name = names_.emplace_back(read_name_record(reader));
      if (is_in_bundled_sheet_) name.scope = static_cast<std::uint32_t>(sheets_.size());
      memory_.add(3 * sizeof name + 2 * name.name.size() + name.tokens.size() + name.extra.size());
      context_.names.push_back(name.name);
      break;
    }
    case record::kSupBook:
    case record::kExternSheet:
    case record::kExternName:
    case record::kExternName3: read_reference_record(reader, context_, memory_); break;
    default: styles_.read(reader);
  }
}

void Globals::add_sheet(SheetEntry sheet) {
  memory_.add(3 * sizeof sheet + 2 * sheet.name.size());
  context_.sheets.push_back(sheet.name);
  sheets_.push_back(std::move(sheet));
}

void Globals::read_sheet_entry(RecordReader& reader) {
  constexpr unsigned kMacros = 1;
  constexpr unsigned kChart = 2;
  constexpr unsigned kModule = 6;
  Fields fields(reader);
  SheetEntry sheet;
  sheet.start = fields.take<std::uint32_t>();
  const unsigned state = fields.byte() & 3U;
  if (state != 0) sheet.visibility = state == 2 ? Visibility::kVeryHidden : Visibility::kHidden;
  const unsigned type = fields.byte();
  if (type == kChart) sheet.kind = SheetKind::kChart;
  if (type == kMacros || type == kModule) sheet.kind = SheetKind::kMacro;
  if (type == kModule) sheet.start.reset();
  sheet.name = before_null(fields.take_text(fields.byte()));
  add_sheet(std::move(sheet));
}

/// A workbook of BIFF 4 holds whole sheets, each after a record with its name.
void Globals::read_bundled_sheet(RecordReader& reader) {
  Fields fields(reader);
  fields.skip(4);
  std::string name = fields.take_text(fields.byte());
  if (!reader.next() || !record::is_bof(reader.id())) reader.fail_damaged("a sheet is missing");
  add_sheet({.name = std::move(name),
             .kind = kind_of_substream(reader),
             .start = reader.offset(),
             .first_name = names_.size()});
  styles_.finish(stream_.version);
  is_in_bundled_sheet_ = true;
  read_substream(reader);
  is_in_bundled_sheet_ = false;
  sheets_.back().styles = styles_.finish(stream_.version);
}

/// Some writers get the offsets wrong. If as many sheets follow as are listed, their order tells which is
/// which.
void Globals::find_misplaced_sheets(RecordReader& reader) {
  const auto is_in_place = [&](const SheetEntry& sheet) {
    if (!sheet.start) return true;
    if (*sheet.start < reader.next_offset() || *sheet.start + 2 > stream_.input->size()) return false;
    const std::string id = stream_.input->read(*sheet.start, 2);
    return id.size() == 2 && record::is_bof(number_at<std::uint16_t>(id.data()));
  };
  if (std::ranges::all_of(sheets_, is_in_place)) return;
  std::vector<std::uint64_t> starts;
  for (std::size_t depth = 0; starts.size() <= sheets_.size() && reader.next();) {
    if (reader.id() == record::kEof && depth > 0) --depth;
    if (!record::is_bof(reader.id())) continue;
    // Only a chart can lie within a sheet, so anything else ends one that has no EOF record.
    if (kind_of_substream(reader) != SheetKind::kChart) depth = 0;
    if (depth++ == 0) starts.push_back(reader.offset());
  }
  if (starts.size() != sheets_.size()) reader.fail_damaged("a sheet is missing");
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (sheets_[i].start) sheets_[i].start = starts[i];
  }
}

void Globals::find_next_starts() {
  std::vector<std::uint64_t> starts;
  for (const SheetEntry& sheet : sheets_) {
    if (sheet.start) starts.push_back(*sheet.start);
  }
  std::ranges::sort(starts);
  for (SheetEntry& sheet : sheets_) {
    const auto next = std::ranges::upper_bound(starts, sheet.start.value_or(UINT64_MAX));
    if (next != starts.end()) sheet.next_start = *next;
  }
}

/// Only a sheet's own first records tell a dialog from a worksheet.
void Globals::read_sheet_start(SheetEntry& sheet) {
  constexpr int kMostRecords = 32;
  constexpr unsigned kIsDialog = 0x10;
  if (sheet.kind != SheetKind::kWorksheet || !sheet.start) return;
  RecordReader reader(stream_, *sheet.start, stream_.label + ", " + sheet.name);
  if (reader.next()) sheet.kind = kind_of_substream(reader);
  for (int count = 0; count < kMostRecords && reader.next(); ++count) {
    if (reader.id() == record::kEof || reader.offset() >= sheet.next_start) return;
    if (reader.id() == record::kUncalculated) is_uncalculated_ = true;
    if (reader.id() != record::kSheetFlags) continue;
    if ((reader.get<std::uint8_t>(0) & kIsDialog) != 0) sheet.kind = SheetKind::kDialog;
    return;
  }
}

}  // namespace xlsx
