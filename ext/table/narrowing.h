#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ext/table/plan.h"

namespace xlsx {

/// The values of the terms that spare a read some files, sheets or rows.
class Narrowing {
 public:
  Narrowing() = default;
  Narrowing(const Plan& plan, std::span<sqlite3_value*> values);

  void apply_to(Request& request, sqlite3* db) const;
  bool operator==(const Narrowing&) const = default;

 private:
  /// A test of a file's or a sheet's name. It holds if it does for any of the texts.
  struct NameTest {
    unsigned char op;
    std::vector<std::string> texts;

    [[nodiscard]] bool holds_for(const std::string& name, sqlite3* db) const;
    bool operator==(const NameTest&) const = default;
  };

  std::vector<NameTest> of_files_;
  std::vector<NameTest> of_sheets_;
  std::uint32_t last_row_ = kLastTextRow;
  std::optional<std::string> named_file_;
};

}  // namespace xlsx
