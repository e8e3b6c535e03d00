#pragma once

#include <memory>

#include "core/container/byte_stream.h"
#include "core/model/workbook.h"

namespace xlsx::xml2003 {

/// A workbook in Excel 2003 XML. `text` is UTF-8.
std::unique_ptr<Workbook> read_book(WorkbookFile file, ByteStream& text, Resources& resources);

}  // namespace xlsx::xml2003
