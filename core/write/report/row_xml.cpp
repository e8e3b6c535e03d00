#include "core/write/report/row_xml.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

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
    : book_(styles), styles_(styles, columns), system_(system), buffer_(2 * room_for_cell({}), '\0') {
  for (std::uint32_t i = 0; i < columns.size(); ++i) {
    columns_.push_back({Piece::of(R"(<c r=")" + column_letters(left + i))});
    if (!columns[i].formula) ++plain_count_;
  }
}

void RowXml::spell_end_of_tag() {
  end_of_tag_ = '"';
  if (height_ != 0) end_of_tag_.append(R"( ht=")").append(fmt::format_int(height_).c_str()) += '"';
  if (level_ != 0) end_of_tag_.append(R"( outlineLevel=")").append(fmt::format_int(level_).c_str()) += '"';
  end_of_tag_ += '>';
}

void RowXml::set_height(unsigned height) {
  if (std::exchange(height_, height) == height) return;
  spell_end_of_tag();
  const bool is_tall = height != 0;
  if (std::exchange(is_tall_, is_tall) == is_tall) return;
  for (ColumnPieces& column : columns_)
    column.variant = is_tall ? column.variant + kTall : column.variant - kTall;
}

void RowXml::set_linked(std::size_t column, bool is_linked) {
  columns_[column].variant = (is_tall_ ? kTall : 0) + (is_linked ? kLinked : 0);
}

void RowXml::set_outline_level(std::size_t level) {
  level_ = level;
  spell_end_of_tag();
}

std::uint32_t RowXml::style_of(std::size_t column, const Value& value) {
  const std::size_t variant = columns_[column].variant;
  const bool is_text = value.kind == Kind::kText;
  std::optional<std::uint32_t>& base = bases_[variant / kLookCount * 2 + (is_text ? 1 : 0)];
  if (!base) {
    const bool is_linked = variant >= kLinked;
    base =
        variant == 0
            ? 0
            : book_.derive(0, {.font_color = is_linked ? std::optional<std::string>("0563C1") : std::nullopt,
                               .wraps = is_tall_ && is_text,
                               .is_at_top = is_tall_,
                               .is_underlined = is_linked});
  }
  return styles_.style_for(column, value, *base);
}

RowXml::Piece RowXml::style_piece(std::size_t column, const Value& value) {
  // Booleans have the look of text, and share its style.
  const std::uint32_t style = style_of(column, value.kind == Kind::kBoolean ? Value::of_text("") : value);
  if (kCalendarKinds.has(value.kind) || kClockKinds.has(value.kind))
    first_moments_.emplace_back(column, value);
  return Piece::of(style == 0 ? "\"" : fmt::format(R"(" s="{}")", style));
}

std::string_view RowXml::spell(std::uint32_t number, const Value* values, std::string_view more_cells) {
  const fmt::format_int formatted(number);
  const Piece digits = Piece::of({formatted.data(), formatted.size()});
  char* out = put_bytes(digits.put(put_bytes(buffer_.data(), R"(<row r=")")), end_of_tag_);
  const char* limit = buffer_.data() + buffer_.size();
  const Value* next = values;
  for (ColumnPieces& column : std::span(columns_).first(plain_count_)) {
    const Value& value = *next++;
    if (value.is_blank()) continue;
    if (static_cast<std::size_t>(limit - out) < room_for_cell(value)) [[unlikely]] {
      const auto size = static_cast<std::size_t>(out - buffer_.data());
      buffer_.resize(2 * size + room_for_cell(value));
      out = buffer_.data() + size;
      limit = buffer_.data() + buffer_.size();
    }
    std::optional<Piece>& style = column.styles[column.variant + static_cast<std::size_t>(look_of(value))];
    if (!style) [[unlikely]]
      style = style_piece(static_cast<std::size_t>(&value - values), value);
    out = put_cell_content(style->put(digits.put(column.start.put(out))), value, system_);
  }
  if (!more_cells.empty()) {
    const auto size = static_cast<std::size_t>(out - buffer_.data());
    buffer_.resize(std::max(buffer_.size(), size + more_cells.size() + room_for_cell({})));
    out = put_bytes(buffer_.data() + size, more_cells);
  }
  out = put_bytes(out, "</row>");
  return {buffer_.data(), static_cast<std::size_t>(out - buffer_.data())};
}

}  // namespace xlsx
