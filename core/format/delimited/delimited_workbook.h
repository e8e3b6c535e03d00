#pragma once

#include <memory>

#include "core/format/pipeline/worker.h"
#include "core/format/plain/text_file.h"
#include "core/model/workbook.h"

namespace xlsx::delimited {

/// Delimited text, as one sheet of text cells that stream.
class DelimitedWorkbook final : public Workbook {
 public:
  DelimitedWorkbook(WorkbookFile file, TextFile text, Resources& resources);

  std::unique_ptr<RowSource> open_stored_rows(const Sheet& sheet, SheetOutline::Wanted wanted) override;
  const Styles& styles() override { return styles_; }
  [[nodiscard]] const Delimiter* delimiter() const override { return &delimiter_; }
  std::uint64_t stored_size(const Sheet& /*sheet*/) override { return text_.claimed_size(); }

 private:
  TextFile text_;
  Delimiter delimiter_;
  Styles styles_;
  Worker worker_;
};

}  // namespace xlsx::delimited
