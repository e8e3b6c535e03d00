#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/definition/definition.h"
#include "core/layout/header.h"

namespace xlsx {

/// Finds, in a sheet's header, the sheet columns that a table's columns ask for by header.
class HeaderMatcher {
 public:
  struct Match {
    /// Null if the header has none of the column's headers, or the column asks for none.
    const HeaderName* name = nullptr;
    /// Another that matches as well.
    const HeaderName* rival = nullptr;
  };

  HeaderMatcher() = default;
  explicit HeaderMatcher(const Definition& definition);
  void add(const Column& column, bool has_header);

  /// One for each column, pointing into `header`.
  [[nodiscard]] std::vector<Match> match(const Header& header) const;

  /// How many columns read a value that they find by header. Only they tell which row is the header.
  [[nodiscard]] std::size_t wanted() const { return wanted_; }
  /// How many of those the header has.
  [[nodiscard]] std::size_t count_found(const Header& header) const;

 private:
  struct Spelling {
    std::string exact;
    std::string loose;
  };
  struct Request {
    std::vector<Spelling> headers;
    bool reads_value;
    bool is_inferred;
  };

  std::vector<Request> requests_;
  std::size_t wanted_ = 0;
};

}  // namespace xlsx
