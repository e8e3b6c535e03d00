#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/arena.h"
#include "core/base/open_list.h"
#include "core/format/pipeline/pipeline.h"
#include "core/model/row.h"

namespace xlsx::delimited {

inline constexpr std::size_t kLongestField = 16 << 20;

struct Dialect {
  /// One character each, or empty for none. The quote is ASCII.
  std::string delimiter;
  std::string quote;
  /// As in Limits.
  std::size_t max_text = kLongestField;
};

/// The records of one block of text, as cells that point into it.
class RecordScanner final : public Batch {
 public:
  /// Throws the Error for a fault in the field that starts at `place`.
  using Refuse = std::function<void(const char* place, const std::string& why)>;

  /// A record that has a cell.
  struct Record {
    /// From 1, among all records of the block.
    std::uint32_t number;
    std::uint32_t end_of_cells;
  };

  RecordScanner(const Dialect& dialect, Refuse refuse);

  void clear() override;
  /// Says that the next text is the last, so that its end is that of a record.
  void expect_end() { is_last_ = true; }
  /// A line feed must start the padding after `text`. Returns where an unfinished record starts.
  const char* scan(std::string_view text) override;

  /// With the empty ones.
  [[nodiscard]] std::uint32_t record_count() const { return record_count_; }
  [[nodiscard]] const std::vector<Record>& records() const { return records_; }
  [[nodiscard]] const Cell* cells() const { return cells_.all().data(); }

 private:
  /// These two return where they end, or null if the text ends first.
  const char* scan_record(const char* at);
  const char* scan_quoted(const char* opening, std::string_view& field);
  [[nodiscard]] const char* end_of_field(const char* at) const;
  [[nodiscard]] const char* opening_quote(const char* at) const;
  void add_unusual(std::string_view field, const char* place, std::uint32_t column);
  void add_cell(const Value& value, std::uint32_t column);
  /// `text` with each doubled `quote` made one, and then `tail`.
  std::string_view undoubled(std::string_view text, char quote, std::string_view tail);
  void check_size(std::size_t size, const char* place) const;

  std::string delimiter_;
  /// The delimiter's first byte in each byte of a word.
  std::uint64_t delimiters_;
  /// Beyond any char if there is none.
  int quote_;
  std::size_t longest_;
  Refuse refuse_;

  const char* end_ = nullptr;
  bool is_last_ = false;
  std::uint32_t record_count_ = 0;
  std::vector<Record> records_;
  OpenList<Cell> cells_;
  Arena texts_;
};

}  // namespace xlsx::delimited
