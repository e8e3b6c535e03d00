#pragma once

#include <memory>

#include "core/container/byte_stream.h"
#include "core/model/workbook.h"

namespace xlsx::html {

/// A page as one sheet: its tables one below another, and each block of text outside them as a row. `text` is
/// UTF-8.
std::unique_ptr<Workbook> read_page(WorkbookFile file, ByteStream& text, Resources& resources);

}  // namespace xlsx::html
