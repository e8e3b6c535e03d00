#pragma once

#include <map>
#include <string>

#include "core/base/address.h"
#include "core/workbook/workbook.h"

namespace xlsx {

struct Comment {
  std::string text;
  std::string author;
};

/// The notes and threaded comments of one sheet. A thread is its texts in order, one to a line,
/// under the name of whoever began it.
class Comments {
 public:
  Comments(Workbook& workbook, const Sheet& sheet);

  /// Null if the cell has none.
  [[nodiscard]] const Comment* find(Address address) const;
  [[nodiscard]] const std::map<Address, Comment>& all() const { return comments_; }

 private:
  void read_notes(Workbook& workbook, const std::string& part, const std::string& role);
  void read_threads(Workbook& workbook, const std::string& part, const std::string& role);

  std::map<Address, Comment> comments_;
  Reservation memory_;
};

}  // namespace xlsx
