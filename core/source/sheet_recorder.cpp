#include "core/source/sheet_recorder.h"

#include <utility>

#include "core/source/kept_sheet.h"

namespace xlsx {

SheetRecorder::SheetRecorder(CachedFile& file, std::uint32_t sheet)
    : file_(file),
      sheet_(sheet),
      packer_(file.should_keep(sheet)
                  ? std::make_unique<BlockPacker>([this](std::size_t bytes) { return claim(bytes); })
                  : nullptr) {}

SheetRecorder::~SheetRecorder() { stop(); }

bool SheetRecorder::claim(std::size_t bytes) {
  if (!file_.claim(sheet_, bytes, claimed_ + bytes)) return false;
  claimed_ += bytes;
  return true;
}

bool SheetRecorder::add(const Row& row) {
  if (packer_ && !packer_->add(row)) stop();
  return is_packing();
}

void SheetRecorder::end(const RowSource& rows) {
  if (!packer_) return;
  auto packed = std::make_shared<KeptSheet>();
  if (!packer_->finish(packed->rows)) return stop();
  packer_.reset();
  packed->outline = rows.outline()->basics();
  packed->lacks_styles = rows.lacks_styles();
  packed_ = std::move(packed);
}

bool SheetRecorder::keep() {
  if (!packed_) return false;
  file_.keep(sheet_, packed_);
  claimed_ -= packed_->rows.bytes;
  stop();
  return true;
}

void SheetRecorder::stop() noexcept {
  file_.release(std::exchange(claimed_, 0));
  packer_.reset();
  packed_.reset();
}

}  // namespace xlsx
