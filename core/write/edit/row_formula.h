#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace xlsx {

/// A formula in which `[@name]` is a column of a report, in the formula's own row.
class RowFormula {
 public:
  /// `find` gives the position of a column, or throws. A formula that does not parse is an Error.
  RowFormula(std::string_view typed, const std::function<std::size_t(const std::string&)>& find);

  /// As a file stores it, with `reference(column)` in place of each column.
  [[nodiscard]] std::string spelled(const std::function<std::string(std::size_t)>& reference) const;
  /// The columns that it reads, in their order, and the texts before, between and after them.
  [[nodiscard]] const std::vector<std::size_t>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  /// Whether its result follows from those columns alone, wherever it stands.
  [[nodiscard]] bool is_self_contained() const { return is_self_contained_; }
  /// Whether it only adds and subtracts columns and numbers, so that its result is of their kind.
  [[nodiscard]] bool is_sum() const { return is_sum_; }
  /// Whether it must be stored as an array formula.
  [[nodiscard]] bool is_array() const { return is_array_; }
  /// Whether it starts with a function that gives a date.
  [[nodiscard]] bool gives_date() const { return gives_date_; }

 private:
  std::vector<std::size_t> columns_;
  std::vector<std::string> texts_{1};
  bool is_self_contained_ = true;
  bool is_sum_ = true;
  bool gives_date_ = false;
  bool is_array_ = false;
};

}  // namespace xlsx
