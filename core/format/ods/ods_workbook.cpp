#include "core/format/ods/ods_workbook.h"

#include <utility>

#include "core/base/error.h"
#include "core/format/ods/look_parser.h"
#include "core/format/ods/meta.h"
#include "core/format/ods/sheet_reader.h"
#include "core/formula/open_document.h"
#include "core/formula/sheets.h"

namespace xlsx::ods {

namespace {

void feed(XmlParser& parser, PartSlice slice, Resources& resources) {
  constexpr std::size_t kPieceSize = 64 << 10;
  const Bytes piece = allocate_bytes(kPieceSize);
  while (!slice.at_end()) {
    resources.check_interrupt();
    parser.feed({piece.get(), slice.read(piece.get(), kPieceSize)}, false);
  }
}

}  // namespace

OdsWorkbook::OdsWorkbook(WorkbookFile file, std::unique_ptr<Package> package, Scanning scanning)
    : Workbook(std::move(file), package->resources()),
      package_(std::move(package)),
      open_content_([this] { return std::make_unique<PartStream>(*package_, "content.xml", "the sheets"); }),
      scanning_(scanning) {
  read_index();
}

OdsWorkbook::OdsWorkbook(WorkbookFile file, OpenStream open, Resources& resources)
    : Workbook(std::move(file), resources), open_content_(std::move(open)) {
  read_index();
}

bool OdsWorkbook::index_content(bool reads_first_sheet) {
  index_memory_.clear();
  frozen_rows_.reset();
  style_sheet_.reset();
  style_sheet_ = std::make_unique<StyleSheet>(resources());
  read_styles(*style_sheet_);
  CachedFile* const cached = file().cached.get();
  const std::unique_ptr<ByteStream> stream = open_content_();
  ContentIndexer indexer(label(), stream->subject(), *style_sheet_, index_memory_);
  const bool is_done = (cached != nullptr && indexer.recall(*cached)) ||
                       indexer.read(*stream, reads_first_sheet, resources(), worker_);
  std::optional<SheetRecorder> recorder;
  if (!is_done && cached != nullptr) pack_first_sheet(indexer, recorder.emplace(*cached, 1));
  if (indexer.has_missed_something()) return false;
  index_ = indexer.finish(cached);
  if (recorder) {
    recorder->keep();
  } else {
    style_sheet_->finish();
  }
  return true;
}

void OdsWorkbook::pack_first_sheet(ContentIndexer& indexer, SheetRecorder& recorder) {
  style_sheet_->finish();
  index_ = indexer.so_far();
  take_day_zero();
  SheetReader rows(*this, {1, index_.tables[0].name}, {}, nullptr, &indexer);
  // Repeats can make a few bytes stand for a great many cells, which the read may not even want.
  constexpr std::uint64_t kLeastBytesOfACell = 4;
  std::uint64_t cells = 0;
  const Row* row = rows.next();
  for (; row != nullptr; row = rows.next()) {
    cells += row->cells.size() + 1;
    if (cells * kLeastBytesOfACell > indexer.seen_size() || !recorder.add(*row)) break;
  }
  row == nullptr ? recorder.end(rows) : recorder.stop();
  rows.show_rest_of_part();
}

void OdsWorkbook::take_day_zero() {
  set_date_system(null_date() == from_civil({1904, 1, 1}) ? DateSystem::k1904 : DateSystem::k1900);
}

bool OdsWorkbook::index_with_first_sheet() {
  // The first sheet is the one that is read most, and a sheet that the cache wants is likely to be read soon.
  if (!file().cached || !file().cached->should_keep(1) || file().cached->find(1)) return false;
  try {
    return index_content(true);
  } catch (const Error&) {
    // It may lie in that sheet, which nobody has asked for. Any other fault is met again.
    return false;
  }
}

void OdsWorkbook::read_index() {
  if (!index_with_first_sheet()) index_content(false);
  for (const TablePlace& table : index_.tables) {
    add_sheet(table.name, SheetKind::kWorksheet,
              style_sheet_->is_hidden(table.style) ? Visibility::kHidden : Visibility::kVisible);
  }
  for (DefinedName& name : std::exchange(index_.names, {})) add_defined_name(std::move(name));
  for (std::string& reference : std::exchange(index_.filters, {})) add_filter(std::move(reference));
  take_day_zero();
}

const FormulaSpeller* OdsWorkbook::formula_speller() const {
  struct Translator final : FormulaSpeller {
    [[nodiscard]] std::optional<std::string> spell(std::string_view encoded) const override {
      return syntax::from_open_formula(encoded);
    }
  };
  static const Translator translator;
  return &translator;
}

void OdsWorkbook::read_styles(XmlHandler& handler) {
  // Some writers leave an empty part.
  if (!package_ || !package_->has_part("styles.xml") || package_->claimed_size("styles.xml") == 0) return;
  PartStream stream(*package_, "styles.xml", "the styles");
  XmlParser parser(handler, stream.subject());
  feed(parser, stream, resources());
  parser.feed("", true);
}

void OdsWorkbook::feed_content(XmlParser& parser, std::uint64_t start, std::uint64_t end) {
  const ContentStreams::Loan cursor = streams_.open_at(start);
  feed(parser, PartSlice(*cursor->stream, cursor->position, end), resources());
}

void OdsWorkbook::add_filter(std::string reference) {
  const auto cells = parse_reference(reference);
  if (const Sheet* sheet = cells && cells->sheet ? find_sheet(*cells->sheet) : nullptr)
    add_defined_name({"_xlnm._FilterDatabase", sheet->position, std::move(reference)});
}

std::uint32_t OdsWorkbook::frozen_rows(const Sheet& sheet) {
  if (!package_) return 0;
  if (!frozen_rows_) frozen_rows_ = read_frozen_rows(*package_, index_memory_);
  const auto found = frozen_rows_->find(sheet.name);
  return found != frozen_rows_->end() ? found->second : 0;
}

void OdsWorkbook::read_looks(const Sheet& sheet, SheetLooks& looks) {
  const std::string subject = label() + ", " + sheet.name;
  LookParser table(style_sheet_->look_styles(), looks, resources(), subject);
  XmlParser parser(table, subject);
  parser.feed(index_.declaration, false);
  feed_content(parser, place_of(sheet).start, place_of(sheet).end);
  parser.feed("", true);
  table.finish();
}

std::unique_ptr<RowSource> OdsWorkbook::open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) {
  return std::make_unique<SheetReader>(*this, sheet, wanted);
}

void OdsWorkbook::read_comments(const Sheet& sheet, Comments& comments) {
  SheetReader(*this, sheet, {}, &comments).skip_rest();
}

std::vector<Property> OdsWorkbook::properties(PropertySet set) {
  if (!package_) return read_meta(*open_content_(), resources(), set);
  if (!package_->has_part("meta.xml")) return {};
  PartStream stream(*package_, "meta.xml", "the properties");
  return read_meta(stream, resources(), set);
}

}  // namespace xlsx::ods
