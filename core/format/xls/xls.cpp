#include "core/format/xls/xls.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/format/xls/look_records.h"
#include "core/format/xls/property_sets.h"
#include "core/format/xls/sheet_details.h"
#include "core/format/xls/sheet_rows.h"

namespace xlsx {
namespace {

/// A compound file is forgiven a ragged last sector, so there it does not notice that a stream lost its end.
bool has_whole_sectors(const WorkbookFile& file) {
  constexpr std::int64_t kSmallestSector = 512;
  return file.info.size % kSmallestSector == 0;
}

class XlsWorkbook final : public Workbook {
 public:
  XlsWorkbook(WorkbookFile file, std::shared_ptr<const Input> records, std::unique_ptr<CompoundFile> compound,
              Resources& resources)
      : Workbook(std::move(file), resources),
        compound_(std::move(compound)),
        stream_{std::move(records),
                resources,
                label(),
                compound_ != nullptr && has_whole_sectors(this->file()),
                BiffVersion::k8,
                this->file().options.encoding},
        globals_(stream_),
        strings_(stream_, globals_.styles(), globals_.strings_offset()),
        guesses_memory_(resources, "the places of text in an unknown encoding") {
    for (const SheetEntry& sheet : globals_.sheets()) add_sheet(sheet.name, sheet.kind, sheet.visibility);
    for (const StoredName& name : globals_.names()) add_name(name);
    set_date_system(globals_.is_1904() ? DateSystem::k1904 : DateSystem::k1900);
    set_last_cell({65'536, 256});
    if (resources.limits().allows_worker()) worker_.emplace(true);
    if (globals_.is_uncalculated()) ask_for_recalculation();
  }

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override {
    return std::make_unique<XlsRows>(survey_of(sheet), globals_.styles(), strings_, CellTyper(*this, wanted),
                                     resources(), wanted, worker_ ? &*worker_ : nullptr);
  }

  const Styles& styles() override { return globals_.styles().styles(); }

  void read_looks(const Sheet& sheet, SheetLooks& looks) override {
    if (!look_records_) look_records_ = std::make_unique<LookRecords>(stream_, globals_.strings_offset());
    look_records_->read(*survey_of(sheet), looks);
  }

  void read_comments(const Sheet& sheet, Comments& comments) override {
    read_note_records(*survey_of(sheet), comments);
  }

  std::vector<Property> properties(PropertySet set) override {
    std::vector<Property> found;
    for (const std::string_view name : {"\5SummaryInformation", "\5DocumentSummaryInformation"}) {
      const std::shared_ptr<const Input> input = compound_ ? compound_->open_stream(name) : nullptr;
      if (!input) continue;
      Reservation memory(resources(), "the properties");
      memory.add(input->size());
      const std::string bytes = input->read(0, input->size());
      about(label(), [&] { read_property_stream(bytes, set, resources(), found); });
    }
    return found;
  }

  std::optional<Address> find_guessed_text(const Sheet& sheet, const Area& area) override {
    if (!lacks_code_page()) return std::nullopt;
    const std::vector<Address>& cells = guessed_cells(sheet);
    auto cell = std::ranges::lower_bound(cells, Address{area.top, area.left});
    for (; cell != cells.end() && cell->row <= area.bottom; ++cell) {
      if (cell->column >= area.left && cell->column <= area.right) return *cell;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool guesses_encoding() const override {
    return lacks_code_page() && stream_.font_encoding.empty();
  }

  std::uint64_t stored_size(const Sheet& /*sheet*/) override { return stream_.input->size(); }

 private:
  [[nodiscard]] const FormulaSpeller* formula_speller() const override {
    return &globals_.deferred_formulas();
  }

  [[nodiscard]] bool lacks_code_page() const {
    return stream_.version != BiffVersion::k8 && stream_.encoding.empty();
  }

  /// In order. It takes a pass of its own, since the rows may come from the cache.
  const std::vector<Address>& guessed_cells(const Sheet& sheet) {
    if (const auto known = guessed_cells_.find(sheet.position); known != guessed_cells_.end())
      return known->second;
    const std::shared_ptr<const SheetSurvey> survey = survey_of(sheet);
    CellRecords records(*survey, globals_.styles(), strings_, CellTyper({}, date_system()));
    std::vector<Address> cells;
    while (records.read_stretch()) {
      guesses_memory_.add(2 * sizeof(Address) * records.guessed_columns().size());
      for (const std::uint32_t column : records.guessed_columns())
        cells.push_back({records.stretch().number, column});
    }
    std::ranges::sort(cells);
    return guessed_cells_[sheet.position] = std::move(cells);
  }

  void add_name(const StoredName& name) {
    // A name without a formula only stands for a function or a macro.
    if (name.tokens.empty() || name.name.starts_with("_xlfn.")) return;
    resources().check_interrupt();
    std::string formula =
        formula_text(name.tokens, name.extra, {1, 1}, globals_.formula_context(), FormulaUse::kShared)
            .value_or("");
    const std::uint32_t scope = name.scope <= sheets().size() ? name.scope : 0;
    // Before BIFF 5 a reference can only be to the name's own sheet, and does not say so.
    if (stream_.version < BiffVersion::k5 && !sheets().empty() && parse_area(formula)) {
      const std::string& sheet = sheets()[scope == 0 ? 0 : scope - 1].name;
      formula = fmt::format("{}!{}", scope == 0 && sheet == "Sheet1" ? sheet : quote_text(sheet), formula);
    }
    add_defined_name({name.name, scope, formula, formula.empty()});
  }

  /// The last one is kept, because a read makes several passes over one sheet.
  const std::shared_ptr<const SheetSurvey>& survey_of(const Sheet& sheet) {
    const SheetEntry& entry = globals_.sheets().at(sheet.position - 1);
    if (!survey_ || &survey_->sheet() != &entry) {
      survey_.reset();
      survey_ = std::make_shared<SheetSurvey>(stream_, globals_, entry);
    }
    return survey_;
  }

  std::unique_ptr<CompoundFile> compound_;
  RecordStream stream_;
  Globals globals_;
  StringTable strings_;
  std::optional<Worker> worker_;
  std::shared_ptr<const SheetSurvey> survey_;
  std::unique_ptr<LookRecords> look_records_;
  /// By the position of the sheet.
  std::map<std::uint32_t, std::vector<Address>> guessed_cells_;
  Reservation guesses_memory_;
};

}  // namespace

std::unique_ptr<Workbook> open_xls(WorkbookFile file, std::shared_ptr<const Input> records,
                                   std::unique_ptr<CompoundFile> compound, Resources& resources) {
  return std::make_unique<XlsWorkbook>(std::move(file), std::move(records), std::move(compound), resources);
}

}  // namespace xlsx
