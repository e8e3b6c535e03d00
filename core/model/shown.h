#pragma once

#include <memory>
#include <string>

#include "core/base/calendar.h"
#include "core/model/row.h"
#include "core/model/styles.h"

namespace xlsx {

/// Gives the text that Excel shows for a workbook's cells, in a column that is wide enough.
class CellShower {
 public:
  CellShower(const Styles& styles, DateSystem date_system);
  CellShower(const CellShower&) = delete;
  CellShower& operator=(const CellShower&) = delete;
  ~CellShower();

  /// Text that is valid until the next call. It is blank for a blank cell and for an impossible date.
  Value show(const Cell& cell);
  /// Whether the last text was blank because its format is in a calendar that is not supported.
  [[nodiscard]] bool lacked_calendar() const { return lacked_calendar_; }

 private:
  struct Renderers;

  const Styles& styles_;
  DateSystem date_system_;
  std::unique_ptr<Renderers> renderers_;
  std::string text_;
  bool lacked_calendar_ = false;
};

}  // namespace xlsx
