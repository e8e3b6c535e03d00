#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/format/xlsb/outline_records.h"
#include "core/format/xlsb/row_builder.h"

namespace xlsx::xlsb {

/// The rows of a sheet's part.
class SheetRows final : public RowSource {
 public:
  SheetRows(Book& book, const Sheet& sheet, SheetOutline::Wanted wanted);

  const Row* next() override;
  void skip_rest() override;
  [[nodiscard]] bool lacks_styles() const override {
    return book_.has_lost_styles() || (builder_.has_met_styles() && book_.styles().classes().empty());
  }

 private:
  struct Head {
    /// 0 before the first row.
    std::uint32_t number = 0;
    bool is_hidden = false;
    std::uint8_t outline_level = 0;
  };

  [[nodiscard]] Head read_head(Record record) const;
  [[nodiscard]] bool are_rows_in_order(const std::string& part) const;
  /// The next row as it is stored, which may be empty. Null at the end.
  const Row* next_stored();
  const Row* next_sorted();

  Book& book_;
  const Sheet& sheet_;
  OutlineRecords outline_records_;
  RowBuilder builder_;
  /// None for a sheet that names no part, and after the part's end.
  std::optional<RecordStream> records_;
  Head next_head_;
  std::uint32_t last_given_ = 0;
  bool needs_sorting_ = false;
  std::multimap<std::uint32_t, HeldRow> held_;
  Reservation held_memory_;
};

}  // namespace xlsx::xlsb
