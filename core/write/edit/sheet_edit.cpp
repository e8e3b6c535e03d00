#include "core/write/edit/sheet_edit.h"

#include <algorithm>
#include <utility>

#include "core/base/address.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/opc/parts.h"
#include "core/write/edit/schema.h"

namespace xlsx {

StoredRows::StoredRows(PackageEdit& package, const std::string& part)
    : resources_(package.resources()),
      stream_(std::make_unique<PartStream>(*package.original(), part, "a sheet")),
      buffer_(256, '\0'),
      memory_(resources_, "a sheet that changes") {
  buffer_.resize(stream_->read(buffer_.data(), buffer_.size()));
  if (foreign_encoding_of(buffer_).empty()) return;
  stream_.reset();
  buffer_ = package.read_xml(part);
}

std::optional<Markup> StoredRows::next_markup() {
  constexpr std::size_t kLeastPiece = 64 << 10;
  for (;;) {
    const std::optional<Markup> markup = first_markup(std::string_view(buffer_).substr(position_));
    if (markup) position_ += markup->bytes.size();
    if (markup || !stream_ || stream_->at_end()) return markup;
    resources_.check_interrupt();
    buffer_.erase(0, kept_);
    position_ -= std::exchange(kept_, 0);
    const std::size_t size = buffer_.size();
    const std::size_t piece = std::max(size, kLeastPiece);
    memory_.clear();
    memory_.add(size + piece + rest_.size());
    buffer_.resize(size + piece);
    buffer_.resize(size + stream_->read(buffer_.data() + size, piece));
  }
}

std::string_view StoredRows::next_xml() {
  using Is = Markup::Is;
  kept_ = position_;
  while (const std::optional<Markup> markup = next_markup()) {
    const bool was_in_rows = is_in_rows_;
    if (markup->is == Is::kStartTag && ++depth_ == 2) is_in_rows_ = markup->name() == "sheetData";
    if (markup->is == Is::kEndTag && --depth_ == 1) is_in_rows_ = false;
    if (!was_in_rows || !is_in_rows_) {
      rest_ += markup->bytes;
    } else if (depth_ > 2) {
      continue;
    } else if (markup->is == Is::kEndTag || markup->is == Is::kEmptyTag) {
      return std::string_view(buffer_).substr(kept_, position_ - kept_);
    }
    kept_ = position_;
  }
  return {};
}

Node* StoredRows::next() {
  const std::string_view xml = next_xml();
  if (xml.empty()) return nullptr;
  row_ = Node::parse_element(xml);
  number_ = parse_integer<std::uint32_t>(row_.get("r")).value_or(number_ + 1);
  row_.set("r", std::to_string(number_));
  std::uint32_t column = 0;
  for (Node* cell : row_.children("c")) {
    const std::optional<Address> address = parse_address(cell->get("r"));
    column = address ? address->column : column + 1;
    if (!address) cell->set("r", to_text(Address{number_, column}));
  }
  return &row_;
}

SheetEdit::SheetEdit(PackageEdit& package, std::string part)
    : package_(package), part_(std::move(part)), memory_(package.resources(), "a sheet that changes") {
  constexpr std::size_t kNodeBytesPerByte = 10;
  const auto count = [&](const Element& element) {
    if (element.name() == "c" && element.get("t") == "s") ++string_cell_count_;
  };
  visit_part(*package.original(), part_, "a sheet", {count});
  StoredRows rows(package, part_);
  while (!rows.next_xml().empty()) {
  }
  memory_.add(kNodeBytesPerByte * rows.rest().size());
  document_ = Node::parse(rows.rest());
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
