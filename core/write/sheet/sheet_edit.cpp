#include "core/write/sheet/sheet_edit.h"

#include <algorithm>
#include <utility>

#include "core/base/address.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/write/edit/schema.h"
#include "core/write/edit/stored_rows.h"
#include "core/xml/parser.h"

namespace xlsx {

SheetEdit::SheetEdit(PackageEdit& package, std::string part)
    : package_(package), part_(std::move(part)), memory_(package.resources(), "a sheet that changes") {
  constexpr std::size_t kNodeBytesPerByte = 10;
  StoredRows rows(package, part_);
  while (const StoredRow* row = rows.next()) {
    facts_.has_formulas = facts_.has_formulas || row->has_formulas;
    for (const StoredCell& cell : row->cells) {
      if (cell.is_filled())
        facts_.last_filled = {row->number, std::max(facts_.last_filled.column, cell.column)};
      facts_.lacks_results = facts_.lacks_results || cell.lacks_result();
      facts_.has_shared_strings = facts_.has_shared_strings || cell.uses_shared_string();
    }
  }
  memory_.add(kNodeBytesPerByte * rows.rest().size());
  old_xml_ = rows.rest();
  XmlHandler checker;
  XmlParser(checker, rows.subject()).feed(old_xml_, true);
  document_ = Node::parse(old_xml_);
}

SheetEdit::SheetEdit(PackageEdit& package, std::string part, std::string_view xml)
    : package_(package),
      part_(std::move(part)),
      document_(Node::parse(std::string(kXmlDeclaration) += xml)),
      memory_(package.resources(), "a new sheet") {}

Node& SheetEdit::sheet_data() {
  Node& data = root().ensure("sheetData", kWorksheetOrder);
  const std::string_view prefix = data.prefix();
  if (!prefix.empty())
    data.set("xmlns", root().get(fmt::format("xmlns:{}", prefix.substr(0, prefix.size() - 1))));
  return data;
}

ZipWriter& SheetEdit::begin_rows() {
  zip_ = &package_.stream(part_);
  return *zip_;
}

void SheetEdit::cover(const Area& cells) { covered_ = hull_of(covered_.value_or(cells), cells); }

void SheetEdit::finish(std::string_view first_rows) {
  root().ensure("dimension", kWorksheetOrder).set("ref", to_text(covered_.value_or(Area{1, 1, 1, 1})));
  auto [head, tail] = document_.xml_around(sheet_data());
  zip_->write(tail);
  zip_->end_part(head += first_rows);
}

}  // namespace xlsx
