#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/definition/definition.h"
#include "core/layout/header/header.h"

namespace xlsx {

/// Finds, in a sheet's header, the sheet columns that a table's columns ask for by header.
class HeaderMatcher {
 public:
  struct Match {
    /// The column's position in the table.
    std::size_t index;
    const HeaderName* name = nullptr;
    /// Another that matches as well.
    const HeaderName* rival = nullptr;
  };

  HeaderMatcher() = default;
  explicit HeaderMatcher(const Definition& definition);
  void add(const Column& column, bool has_header);

  /// The columns that `header` has, in order. It takes time by the size of the header, not of the table.
  [[nodiscard]] std::vector<Match> match(const Header& header) const;

  /// How many columns read a value that they find by header. Only they tell which row is the header.
  [[nodiscard]] std::size_t wanted() const { return wanted_; }
  /// How many of those the header has.
  [[nodiscard]] std::size_t count_found(const Header& header) const;
  /// Whether a sheet column has no label in the main row, so that its letters find it.
  static bool goes_by_letters(const Header& header, std::uint32_t column);

 private:
  struct Spelling {
    std::string exact;
    std::string loose;
  };
  struct Request {
    std::vector<Spelling> headers;
    bool reads_value;
    bool is_added;
  };

  using Askers = std::unordered_map<std::string, std::vector<std::size_t>>;

  [[nodiscard]] std::vector<std::size_t> possible_matches(const Header& header) const;

  std::vector<Request> requests_;
  Askers by_exact_spelling_;
  Askers by_loose_spelling_;
  std::size_t with_headers_ = 0;
  std::size_t wanted_ = 0;
};

}  // namespace xlsx
