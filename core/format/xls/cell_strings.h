#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/arena.h"
#include "core/format/office/rich_text.h"
#include "core/format/xls/fields.h"
#include "core/format/xls/style_records.h"

namespace xlsx {

/// Makes the values of text cells. Each is valid until the next call.
class CellTextReader {
 public:
  explicit CellTextReader(const StyleRecords& styles) : styles_(styles) {}

  /// Before BIFF 8, the font of the cell's `style` may name the encoding.
  Value take(Fields& fields, std::size_t count, std::uint32_t style = 0);
  /// The string of an RSTRING record, whose runs follow it.
  Value take_with_runs(Fields& fields, std::uint32_t style);
  /// Whether the last text went beyond ASCII, in an encoding that nothing names.
  [[nodiscard]] bool has_guessed() const { return has_guessed_; }

 private:
  Value to_value(const Fields& fields, std::size_t font);
  Value join_runs(const Fields& fields, std::size_t font);
  std::string decode(const Fields& fields, std::string_view bytes, std::size_t font);

  const StyleRecords& styles_;
  StoredText stored_;
  std::string decoded_;
  RunJoiner joiner_;
  bool has_guessed_ = false;
};

/// The shared strings of BIFF 8. They are read only as far as cells ask for them, and their stated count is
/// ignored, because many writers get it wrong.
class StringTable {
 public:
  /// `offset` is that of the SST record, if there is one.
  StringTable(const RecordStream& stream, const StyleRecords& styles, std::optional<std::uint64_t> offset);

  /// Null if there is no such string.
  const Value* find(std::uint32_t index) { return index < values_.size() ? &values_[index] : read_to(index); }
  /// Reads the rest, after which any thread may call find(). False if that met a fault, which find() will
  /// throw if it has to.
  bool read_all();

 private:
  const Value* read_to(std::uint32_t index);

  const RecordStream& stream_;
  std::optional<std::uint64_t> offset_;
  CellTextReader texts_;
  /// Both are empty before the first string, and after a read that failed or was interrupted.
  std::optional<RecordReader> reader_;
  std::optional<Fields> fields_;
  bool is_complete_ = !offset_;
  std::vector<Value> values_;
  Arena bytes_;
  Reservation memory_;
};

}  // namespace xlsx
