#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/policy/policy.h"
#include "core/write/edit/request.h"
#include "ext/export/export_source.h"
#include "ext/export/stored_values.h"

namespace xlsx {

/// A source's rows as values that cells can hold. What has to change on the way is logged.
class CellRows final : public ExportRows {
 public:
  /// `types` are those that the user asked for. `path` names the workbook in problems, unless it is a BLOB.
  CellRows(ExportSource& source, const std::vector<std::optional<Type>>& types, const ExportRequest& request,
           std::optional<std::string> path, Job& job);

  void begin(DateSystem system) override;
  const Value* next() override;
  void aim_at(const std::string& sheet, std::uint32_t first_row,
              const std::vector<std::uint32_t>& columns) override;

  [[nodiscard]] std::uint64_t written() const { return written_; }
  [[nodiscard]] std::uint64_t rejected() const { return rejected_ + origin_.rejected_rows(); }

 private:
  /// How the values of one column travel. With neither a policy nor stored values, they know their kinds.
  struct Lane {
    /// The kinds that need no conversion.
    KindSet literal_kinds;
    /// Whether text is literal unless it spells a date.
    bool spots_moments = false;
    std::optional<Policy> policy;
    std::optional<StoredValues> stored;
    /// The text that the current value had to become.
    std::string text;
    /// What is said only once for a column.
    bool has_told_of_rounding = false;
    bool has_told_of_misfit = false;
  };

  [[nodiscard]] static bool is_ready(const Lane& lane, const Value& value);
  Value to_cell(std::size_t column, const Value& value);
  void tell_remarks();
  Value fit(Lane& lane, const Value& value);
  Value fit_number(Lane& lane, const Value& number);
  Value change_to_text(Lane& lane, const Value& value, std::string_view why);
  Value refuse(const Value& value, Code code, std::string_view why);
  bool settle_row();
  [[nodiscard]] Place place_of(std::size_t column, bool is_written) const;

  const ExportSource& origin_;
  SourceRows& source_;
  const ExportRequest& request_;
  std::optional<std::string> path_;
  Reporter& reporter_;
  Remedy on_error_;
  DateSystem system_ = DateSystem::k1900;
  std::vector<Lane> lanes_;
  std::vector<Value> cells_;
  Findings findings_;
  /// The columns of the current row that have findings, each with the position of its first.
  std::vector<std::pair<std::size_t, std::size_t>> troubled_;
  /// The columns of the current row whose value is the first to be rounded, or to go against their type.
  std::vector<std::pair<std::size_t, StoredValues::Reading::Is>> remarks_;
  std::uint64_t written_ = 0;
  std::uint64_t rejected_ = 0;

  struct Aim {
    std::string sheet;
    std::uint32_t first_row;
    std::vector<std::uint32_t> columns;
    std::uint64_t written_before;
  };
  std::optional<Aim> aim_;
};

}  // namespace xlsx
