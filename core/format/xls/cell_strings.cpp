#include "core/format/xls/cell_strings.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/cell_values.h"

namespace xlsx {

Value CellTextReader::take(Fields& fields, std::size_t count, std::uint32_t style) {
  if (std::string_view plain; fields.take_plain_text(count, plain)) {
    has_guessed_ = false;
    return text_cell(plain);
  }
  fields.take_stored_text(count, stored_);
  return to_value(fields, styles_.font_of(style));
}

Value CellTextReader::take_with_runs(Fields& fields, std::uint32_t style) {
  fields.take_stored_text(fields.word(), stored_);
  fields.take_runs(stored_);
  return to_value(fields, styles_.font_of(style));
}

std::string CellTextReader::decode(const Fields& fields, std::string_view bytes, std::size_t font) {
  if (stored_.is_wide) return fields.decode(bytes, true);
  const std::string& own = styles_.encoding_of(font);
  const std::string& named = own.empty() ? fields.stream().encoding : own;
  if (!named.empty()) return fields.decode_from(bytes, named);
  has_guessed_ |= !is_all_ascii(bytes);
  return fields.decode_from(bytes, kGuessedEncoding);
}

Value CellTextReader::to_value(const Fields& fields, std::size_t font) {
  has_guessed_ = false;
  const auto stands_apart = [&](const StoredText::Run& run) {
    return styles_.script_of(run.font) != StyleRecords::Script::kNormal ||
           styles_.encoding_of(run.font) != styles_.encoding_of(font);
  };
  if (std::ranges::any_of(stored_.runs, stands_apart)) return join_runs(fields, font);
  if (!stored_.is_wide && is_all_ascii(stored_.bytes)) return text_cell(stored_.bytes);
  decoded_ = decode(fields, stored_.bytes, font);
  return text_cell(decoded_);
}

Value CellTextReader::join_runs(const Fields& fields, std::size_t font) {
  const std::string_view bytes = stored_.bytes;
  std::size_t done = 0;
  const auto append_up_to = [&](std::size_t end) {
    end = std::clamp(end, done, bytes.size());
    const std::string run = decode(fields, bytes.substr(done, end - done), font);
    done = end;
    // The joiner decodes the escapes of XML, which are plain text here. It sees none in these pieces.
    std::string_view rest = run;
    for (std::size_t at = 0; (at = rest.find("_x")) != std::string_view::npos; rest.remove_prefix(at + 1))
      joiner_.append(rest.substr(0, at + 1));
    joiner_.append(rest);
  };
  joiner_.clear();
  for (const StoredText::Run& run : stored_.runs) {
    append_up_to(std::size_t{run.start} * (stored_.is_wide ? 2 : 1));
    font = run.font;
    const StyleRecords::Script script = styles_.script_of(run.font);
    joiner_.reset_alignment();
    if (script == StyleRecords::Script::kRaised) joiner_.align("superscript");
    if (script == StyleRecords::Script::kLowered) joiner_.align("subscript");
  }
  append_up_to(bytes.size());
  const JoinedText joined = joiner_.finish();
  Value value = text_cell(joined.text);
  value.extra = joined.raised_size;
  return value;
}

StringTable::StringTable(const RecordStream& stream, const StyleRecords& styles,
                         std::optional<std::uint64_t> offset)
    : stream_(stream), offset_(offset), texts_(styles), memory_(stream.resources, "the shared strings") {}

bool StringTable::read_all() {
  try {
    read_to(UINT32_MAX);
  } catch (const Error&) {
    return false;
  }
  return is_complete_;
}

const Value* StringTable::read_to(std::uint32_t index) {
  if (is_complete_) return nullptr;
  try {
    // Strings that an earlier read gave out stay where they are.
    std::size_t to_skip = 0;
    if (!fields_) {
      reader_.emplace(stream_, offset_.value(), stream_.label + ", the shared strings").next();
      constexpr std::size_t kCountsSize = 8;
      fields_.emplace(*reader_).skip(kCountsSize);
      to_skip = values_.size();
    }
    for (; to_skip > 0; --to_skip) texts_.take(*fields_, fields_->word());
    while (values_.size() <= index) {
      is_complete_ = fields_->at_end();
      if (is_complete_) return nullptr;
      const Value value = texts_.take(*fields_, fields_->word());
      memory_.add(2 * sizeof value + value.size);
      values_.push_back(bytes_.keep(value));
    }
  } catch (...) {
    fields_.reset();
    reader_.reset();
    throw;
  }
  return &values_[index];
}

}  // namespace xlsx
