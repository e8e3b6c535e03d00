#pragma once

#include <memory>

#include "core/model/row.h"
#include "core/model/sheet_outline.h"

namespace xlsx {

/// Streams the rows of one sheet that have a cell or are hidden, from the top down.
/// It must not outlive its workbook.
class RowSource {
 public:
  RowSource(const RowSource&) = delete;
  RowSource& operator=(const RowSource&) = delete;
  virtual ~RowSource() = default;

  /// The next row, valid until the next call. Null at the end, once the whole sheet was checked for damage.
  virtual const Row* next() = 0;
  /// Reads to the end without giving the rows.
  virtual void skip_rest() {
    while (next() != nullptr) {
    }
  }
  /// Whether the cells that were read may have styles that the workbook has lost.
  [[nodiscard]] virtual bool lacks_styles() const { return false; }
  /// Whether the rows so far are just those that the cache has or is taking, with nothing calculated.
  [[nodiscard]] virtual bool is_as_cached() const { return false; }

  /// The outline's hidden columns are known after the first row, and the rest of it after the last.
  [[nodiscard]] const std::shared_ptr<SheetOutline>& outline() const { return outline_; }

 protected:
  RowSource(Resources& resources, SheetOutline::Wanted wanted)
      : outline_(std::make_shared<SheetOutline>(resources, wanted)) {}
  explicit RowSource(std::shared_ptr<SheetOutline> outline) : outline_(std::move(outline)) {}

 private:
  std::shared_ptr<SheetOutline> outline_;
};

}  // namespace xlsx
