#include "core/write/edit/row_xml.h"

#include <algorithm>
#include <cstring>

#include "core/base/address.h"
#include "core/base/error.h"
#include "core/write/edit/cell_xml.h"

namespace xlsx {

RowXml::Piece RowXml::Piece::of(std::string_view text) {
  Piece piece;
  piece.size = static_cast<std::uint8_t>(text.copy(piece.bytes.data(), piece.bytes.size()));
  return piece;
}

char* RowXml::Piece::put(char* out) const {
  std::memcpy(out, this, sizeof *this);
  return out + size;
}

RowXml::RowXml(StyleBook& styles, const std::vector<ExportRequest::Column>& columns, std::uint32_t left,
               DateSystem system)
    : styles_(styles, columns), system_(system), left_(left), buffer_(room_for_cell({}), '\0') {
  for (std::uint32_t i = 0; i < columns.size(); ++i)
    columns_.push_back({Piece::of(R"(<c r=")" + column_letters(left + i))});
}

RowXml::Piece RowXml::style_piece(std::size_t column, const Value& value) {
  const std::uint32_t style = styles_.style_for(column, value, 0);
  const std::uint32_t in_sheet = left_ + static_cast<std::uint32_t>(column);
  covered_.left = std::min(covered_.left, in_sheet);
  covered_.right = std::max(covered_.right, in_sheet);
  if (kCalendarKinds.has(value.kind) || kClockKinds.has(value.kind))
    first_moments_.emplace_back(column, value);
  return Piece::of(style == 0 ? "\"" : fmt::format(R"(" s="{}")", style));
}

std::optional<Area> RowXml::covered() const {
  return covered_.top != 0 ? std::optional(covered_) : std::nullopt;
}

std::string_view RowXml::spell(std::uint32_t number, const Value* values) {
  const fmt::format_int formatted(number);
  const Piece digits = Piece::of({formatted.data(), formatted.size()});
  char* out = put_bytes(digits.put(put_bytes(buffer_.data(), R"(<row r=")")), R"(">)");
  const char* limit = buffer_.data() + buffer_.size();
  const Value* next = values;
  bool has_cells = false;
  for (ColumnPieces& column : columns_) {
    const Value& value = *next++;
    if (value.is_blank()) continue;
    if (static_cast<std::size_t>(limit - out) < room_for_cell(value)) [[unlikely]] {
      const auto size = static_cast<std::size_t>(out - buffer_.data());
      buffer_.resize(2 * size + room_for_cell(value));
      out = buffer_.data() + size;
      limit = buffer_.data() + buffer_.size();
    }
    std::optional<Piece>& style = column.styles[static_cast<std::size_t>(look_of(value))];
    if (!style) [[unlikely]]
      style = style_piece(static_cast<std::size_t>(&value - values), value);
    out = put_cell_content(style->put(digits.put(column.start.put(out))), value, system_);
    has_cells = true;
  }
  if (has_cells) {
    if (covered_.top == 0) covered_.top = number;
    covered_.bottom = number;
  }
  out = put_bytes(out, "</row>");
  return {buffer_.data(), static_cast<std::size_t>(out - buffer_.data())};
}

}  // namespace xlsx
