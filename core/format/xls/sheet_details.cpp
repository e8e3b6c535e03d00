#include "core/format/xls/sheet_details.h"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/format/biff/stored_values.h"
#include "core/format/xls/encodings.h"

namespace xlsx {
namespace {

/// Nothing if it is impossible.
std::optional<Area> take_area(Fields& fields) {
  Area area;
  area.top = fields.word() + 1U;
  area.bottom = fields.word() + 1U;
  area.left = fields.word() + 1U;
  area.right = std::min(fields.word() + 1U, kLastColumn);
  return area.top <= area.bottom && area.left <= area.right ? std::optional(area) : std::nullopt;
}

void read_merges(Fields& fields, SheetOutline& outline) {
  for (unsigned count = fields.word(); count > 0 && !fields.at_end(); --count) {
    if (const auto area = take_area(fields)) outline.add_merge(*area);
  }
}

std::string take_wide_text(Fields& fields, std::size_t size) {
  return before_null(from_utf16(fields.take_bytes(size)));
}

std::string take_link_text(Fields& fields) {
  return take_wide_text(fields, std::size_t{2} * fields.take<std::uint32_t>());
}

/// A path is stored in the code page, and again in UTF-16 if that is needed.
std::string take_file_path(Fields& fields) {
  std::string path;
  for (unsigned parents = fields.word(); parents > 0; --parents) path += "../";
  const std::string narrow = before_null(fields.take_bytes(fields.take<std::uint32_t>()));
  constexpr std::size_t kReservedSize = 24;
  fields.skip(kReservedSize);
  if (fields.take<std::uint32_t>() == 0) return path + fields.decode(narrow, false);
  const auto size = fields.take<std::uint32_t>();
  fields.skip(2);
  return path + take_wide_text(fields, size);
}

void read_link(Fields& fields, SheetOutline& outline) {
  constexpr std::uint32_t kHasTarget = 0x001;
  constexpr std::uint32_t kHasLocation = 0x008;
  constexpr std::uint32_t kHasLabel = 0x010;
  constexpr std::uint32_t kHasFrame = 0x080;
  constexpr std::uint32_t kTargetIsText = 0x100;
  // The first four bytes of a class id tell the kinds of target apart.
  constexpr std::uint32_t kUrlClass = 0x79EAC9E0;
  constexpr std::uint32_t kFileClass = 0x00000303;
  constexpr std::size_t kClassSize = 16;

  const std::optional<Area> area = take_area(fields);
  fields.skip(kClassSize + 4);
  const auto flags = fields.take<std::uint32_t>();
  const std::string label = (flags & kHasLabel) != 0 ? take_link_text(fields) : "";
  if ((flags & kHasFrame) != 0) take_link_text(fields);
  std::string target;
  bool is_understood = true;
  if ((flags & kHasTarget) != 0 && (flags & kTargetIsText) != 0) {
    target = take_link_text(fields);
  } else if ((flags & kHasTarget) != 0) {
    const auto kind = number_at<std::uint32_t>(fields.take_bytes(kClassSize).data());
    if (kind == kUrlClass) target = take_wide_text(fields, fields.take<std::uint32_t>());
    if (kind == kFileClass) target = take_file_path(fields);
    is_understood = kind == kUrlClass || kind == kFileClass;
  }
  const std::string location = is_understood && (flags & kHasLocation) != 0 ? take_link_text(fields) : "";
  if (area) outline.add_link(*area, target, location, label);
}

std::string take_page_text(Fields& fields, BiffVersion version) {
  if (fields.unread().size() < 2) return "";
  return fields.take_text(version == BiffVersion::k8 ? fields.word() : fields.byte());
}

/// Before BIFF 8 a note holds its text, and a long one goes on in notes without a cell.
void read_old_notes(const SheetSurvey& survey, RecordReader& reader, Comments& comments) {
  Reservation memory(reader.stream().resources, "the comments");
  std::string bytes;
  bool is_open = false;
  // A character of two bytes may lie across two records.
  const auto finish = [&] {
    if (is_open) comments.append(Fields(reader).decode(bytes, false));
    bytes.clear();
    memory.clear();
  };
  while (survey.advance(reader)) {
    if (reader.id() != record::kNote) continue;
    const std::size_t size = reader.get<std::uint16_t>(4);
    if (const auto row = reader.get<std::uint16_t>(0); row != UINT16_MAX) {
      finish();
      const Address cell{row + 1U, reader.get<std::uint16_t>(2) + 1U};
      is_open = cell.column <= kLastColumn;
      if (is_open) comments.begin(cell, "");
    }
    memory.add(reader.data().size());
    bytes += reader.data().substr(6, size);
  }
  finish();
}

/// A note names a drawing object, whose text comes earlier in the sheet.
void read_drawn_notes(const SheetSurvey& survey, RecordReader& reader, Comments& comments) {
  constexpr std::uint16_t kNoteObject = 0x19;
  Reservation memory(reader.stream().resources, "the comments");
  std::unordered_map<std::uint16_t, std::string> texts;
  std::optional<std::uint16_t> object;
  while (survey.advance(reader)) {
    Fields fields(reader);
    if (reader.id() == record::kObject) {
      const bool is_note = reader.data().size() >= 8 && reader.get<std::uint16_t>(4) == kNoteObject;
      object = is_note ? std::optional(reader.get<std::uint16_t>(6)) : std::nullopt;
    } else if (reader.id() == record::kObjectText && object) {
      const std::size_t count = reader.get<std::uint16_t>(10);
      fields.skip(fields.unread().size());
      std::string text = count > 0 ? fields.take_text(count) : "";
      memory.add(2 * sizeof(std::string) + text.size());
      texts[*object] = std::move(text);
    } else if (reader.id() == record::kNote) {
      const Address cell{fields.word() + 1U, fields.word() + 1U};
      fields.skip(2);
      const auto text = texts.find(fields.word());
      if (cell.column > kLastColumn || comments.find(cell) != nullptr) continue;
      comments.begin(cell, fields.at_end() ? "" : fields.take_text(fields.word()));
      if (text != texts.end()) comments.append(text->second);
    }
  }
}

}  // namespace

void read_outline_records(const SheetSurvey& survey, SheetOutline& outline) {
  for (const auto& [first, last] : survey.hidden_columns()) outline.hide_columns(first, last);
  outline.freeze_rows(survey.frozen_rows());
  if (survey.has_summaries_above()) outline.put_summaries_above();
  const SheetOutline::Wanted wanted = outline.wanted();
  // An outline notes that there are links even if it keeps none.
  if (survey.has_links() && !wanted.links) outline.add_link({}, "", "", "");
  if (!wanted.merges && !wanted.page_texts && !(wanted.links && survey.has_links())) return;
  RecordReader reader = survey.open();
  const BiffVersion version = reader.stream().version;
  // A custom view has a header and a footer of its own.
  bool is_in_view = false;
  while (survey.advance(reader)) {
    const std::uint16_t id = reader.id();
    Fields fields(reader);
    if (id == record::kCustomViewBegin || id == record::kCustomViewEnd) {
      is_in_view = id == record::kCustomViewBegin;
    } else if (id == record::kMerges && wanted.merges) {
      read_merges(fields, outline);
    } else if (id == record::kLink && wanted.links) {
      read_link(fields, outline);
    } else if (id == record::kHeader && wanted.page_texts && !is_in_view) {
      outline.set_page_header(take_page_text(fields, version));
    } else if (id == record::kFooter && wanted.page_texts && !is_in_view) {
      outline.set_page_footer(take_page_text(fields, version));
    }
  }
}

void read_note_records(const SheetSurvey& survey, Comments& comments) {
  RecordReader reader = survey.open();
  (reader.stream().version == BiffVersion::k8 ? read_drawn_notes : read_old_notes)(survey, reader, comments);
}

}  // namespace xlsx
