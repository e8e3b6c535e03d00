#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/container/part_stream.h"
#include "core/format/ods/content_indexer.h"
#include "core/format/ods/content_streams.h"
#include "core/format/ods/view_settings.h"
#include "core/format/pipeline/list_reader.h"
#include "core/model/workbook.h"
#include "core/source/sheet_recorder.h"

namespace xlsx::ods {

class OdsWorkbook final : public Workbook {
 public:
  OdsWorkbook(WorkbookFile file, std::unique_ptr<Package> package, Scanning scanning = Scanning::kOn);
  /// A flat document, which is one stream of XML in UTF-8.
  OdsWorkbook(WorkbookFile file, OpenStream open, Resources& resources);

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  const Styles& styles() override { return style_sheet_->styles(); }
  void read_looks(const Sheet& sheet, SheetLooks& looks) override;
  void read_comments(const Sheet& sheet, Comments& comments) override;
  std::vector<Property> properties(PropertySet set) override;
  std::uint64_t stored_size(const Sheet& sheet) override {
    return place_of(sheet).end - place_of(sheet).start;
  }

 private:
  friend class SheetReader;

  [[nodiscard]] const FormulaSpeller* formula_speller() const override;
  void read_index();
  /// Both are false if it has to be done again, without reading the first sheet.
  bool index_with_first_sheet();
  bool index_content(bool reads_first_sheet);
  /// Lets an indexer that has stopped see the rest of the content, and packs the first sheet on the way.
  void pack_first_sheet(ContentIndexer& indexer, SheetRecorder& recorder);
  void take_day_zero();
  void read_styles(XmlHandler& handler);
  /// Gives the parser content.xml between two offsets.
  void feed_content(XmlParser& parser, std::uint64_t start, std::uint64_t end);
  void add_filter(std::string reference);
  std::uint32_t frozen_rows(const Sheet& sheet);
  [[nodiscard]] const TablePlace& place_of(const Sheet& sheet) const {
    return index_.tables[sheet.position - 1];
  }
  /// It is 30 December 1899 unless the document names another.
  [[nodiscard]] std::int64_t null_date() const { return index_.null_date.value_or(-25'569 * kDay); }

  /// Null for a flat document.
  std::unique_ptr<Package> package_;
  OpenStream open_content_;
  Worker worker_{resources().limits().allows_worker()};
  Scanning scanning_ = Scanning::kOn;
  std::unique_ptr<StyleSheet> style_sheet_;
  Reservation index_memory_{resources(), "the names of the sheets and ranges"};
  ContentIndex index_;
  ContentStreams streams_{open_content_, resources()};
  std::optional<FrozenRows> frozen_rows_;
};

}  // namespace xlsx::ods
