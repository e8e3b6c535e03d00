#include "core/write/edit/stored_rows.h"

#include <algorithm>
#include <utility>

#include "core/base/address.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

/// 0 unless the address starts with the letters of a column.
std::uint32_t column_in_address(std::string_view address) {
  std::uint32_t column = 0;
  for (const char letter : address) {
    if (letter == '$' && column == 0) continue;
    if (!is_letter(letter) || column > kLastColumn) break;
    column = 26 * column + static_cast<std::uint32_t>(to_lower(letter) - 'a' + 1);
  }
  return column <= kLastColumn ? column : 0;
}

/// Notes a child of a cell. Returns where its content is kept, if it is.
std::string_view* begin_piece(const Markup& tag, StoredCell& cell) {
  const std::string_view name = tag.name();
  if (name != "f" && name != "v") return nullptr;
  if (name == "f") cell.formula_tag = tag.bytes;
  if (name == "v") cell.has_value_element = true;
  std::string_view& content = name == "f" ? cell.formula : cell.value;
  content = tag.bytes.substr(tag.bytes.size());
  return &content;
}

}  // namespace

bool StoredCell::lacks_result() const {
  return has_formula() && value.empty() && !has_inline_text &&
         !(has_value_element && find_attribute(tag, "t") == "str");
}

std::uint32_t StoredCell::style() const {
  return parse_integer<std::uint32_t>(find_attribute(tag, "s").value_or("")).value_or(0);
}

std::string text_of_content(std::string_view content) {
  return content.find('<') == std::string_view::npos ? unescape_xml(content) : Node::parse(content).text();
}

StoredRows::StoredRows(PackageEdit& package, const std::string& part)
    : resources_(package.resources()),
      stream_(std::make_unique<PartStream>(*package.original(), part, "a sheet")),
      subject_(stream_->subject()),
      buffer_(256, '\0'),
      memory_(resources_, "a sheet that changes") {
  buffer_.resize(stream_->read(buffer_.data(), buffer_.size()));
  if (foreign_encoding_of(buffer_).empty()) return;
  stream_.reset();
  buffer_ = package.read_xml(part);
}

bool StoredRows::read_more() {
  constexpr std::size_t kLeastPiece = 64 << 10;
  if (!stream_ || stream_->at_end()) return false;
  resources_.check_interrupt();
  buffer_.erase(0, std::exchange(position_, 0));
  const std::size_t size = buffer_.size();
  const std::size_t piece = std::max(size, kLeastPiece);
  memory_.clear();
  memory_.add(size + piece + rest_.size() + row_.cells.size() * sizeof(StoredCell));
  buffer_.resize(size + piece);
  buffer_.resize(size + stream_->read(buffer_.data() + size, piece));
  return true;
}

const StoredRow* StoredRows::next() {
  using Is = Markup::Is;
  for (;;) {
    const std::string_view xml = std::string_view(buffer_).substr(position_);
    const std::optional<Markup> markup = first_markup(xml);
    const bool starts_row =
        markup && is_in_rows_ && (markup->is == Is::kStartTag || markup->is == Is::kEmptyTag);
    if (starts_row && read_row(xml, *markup)) {
      position_ += row_.xml.size();
      return &row_;
    }
    if (markup && !starts_row) {
      pass(*markup);
    } else if (!read_more()) {
      if (!xml.empty() || depth_ > 0) fail("{}: the XML ends too soon", subject_);
      return nullptr;
    }
  }
}

void StoredRows::pass(const Markup& markup) {
  const bool was_in_rows = is_in_rows_;
  if (markup.is == Markup::Is::kStartTag && ++depth_ == 2) is_in_rows_ = markup.name() == "sheetData";
  if (markup.is == Markup::Is::kEndTag && --depth_ == 1) is_in_rows_ = false;
  if (!was_in_rows || !is_in_rows_) rest_ += markup.bytes;
  position_ += markup.bytes.size();
}

bool StoredRows::read_row(std::string_view xml, const Markup& start) {
  using Is = Markup::Is;
  const auto number = parse_integer<std::uint32_t>(find_attribute(start.bytes, "r").value_or(""));
  row_.cells.clear();
  row_.extensions.clear();
  row_.tag = start.bytes;
  row_.end_tag = {};
  row_.has_formulas = false;
  row_.is_addressed = number.has_value();
  std::string_view rest = xml.substr(start.bytes.size());
  while (start.is == Is::kStartTag && row_.end_tag.empty()) {
    const std::optional<Markup> markup = first_markup(rest);
    if (!markup) return false;
    rest.remove_prefix(markup->bytes.size());
    if (markup->is == Is::kEndTag) row_.end_tag = markup->bytes;
    if (markup->is != Is::kStartTag && markup->is != Is::kEmptyTag) continue;
    StoredCell cell{.tag = markup->bytes};
    if (markup->is == Is::kStartTag && !read_element(rest, cell)) return false;
    cell.xml = {cell.tag.data(), rest.data()};
    if (cell.tag.starts_with("<c ") || markup->name() == "c") {
      add_cell(cell);
    } else {
      row_.extensions += cell.xml;
    }
  }
  row_.xml = {xml.data(), rest.data()};
  row_.number = number.value_or(row_.number + 1);
  return true;
}

void StoredRows::add_cell(StoredCell& cell) {
  cell.column = column_in_address(find_attribute(cell.tag, "r").value_or(""));
  if (cell.column == 0) {
    cell.column = row_.cells.empty() ? 1 : row_.cells.back().column + 1;
    row_.is_addressed = false;
  }
  if (cell.column > kLastColumn) fail("{}: a row has cells beyond column XFD", subject_);
  row_.has_formulas = row_.has_formulas || cell.has_formula();
  row_.cells.push_back(cell);
}

bool StoredRows::read_element(std::string_view& xml, StoredCell& cell) const {
  using Is = Markup::Is;
  // Code recurses over the elements of a cell.
  constexpr int kDeepest = 64;
  std::string_view* content = nullptr;
  for (int depth = 1; depth > 0;) {
    const std::optional<Markup> markup = first_markup(xml);
    if (!markup) return false;
    xml.remove_prefix(markup->bytes.size());
    if (markup->is == Is::kEndTag) {
      if (--depth == 1 && content != nullptr) *content = {content->data(), markup->bytes.data()};
    } else if (markup->is != Is::kStartTag && markup->is != Is::kEmptyTag) {
      cell.has_inline_text = cell.has_inline_text || depth > 2;
    } else {
      if (depth == 1) content = begin_piece(*markup, cell);
      if (markup->is == Is::kStartTag && ++depth > kDeepest)
        fail("{}: a cell's XML is nested too deep", subject_);
    }
  }
  return true;
}

}  // namespace xlsx
