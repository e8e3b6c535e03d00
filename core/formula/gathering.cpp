#include "core/formula/gathering.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/formula/lexer.h"
#include "core/formula/table_reference.h"

namespace xlsx {
namespace {

/// A name may go on, as in SUMIF or STDEV.S.
constexpr auto kGatheringFunctions = std::to_array<std::string_view>(
    {"SUM", "SUBTOTAL", "AGGREGATE", "AVERAGE", "MEDIAN", "MIN", "MAX", "COUNT", "STDEV", "VAR"});

/// What the tokens of a formula say about the column of its cell.
class ColumnUse {
 public:
  explicit ColumnUse(Address cell) : cell_(cell) {}

  void add(const syntax::Token& token) {
    if (token.kind == syntax::TokenKind::kCells) return add_cells(token);
    found_.form = found_.form * 31 + std::hash<std::string_view>()(token.text);
    if (token.kind == syntax::TokenKind::kBrackets) {
      add_table(token);
    } else if (token.kind == syntax::TokenKind::kFunction) {
      add_function(syntax::plain_function_name(token.text));
    } else if (token.is("(")) {
      ++depth_;
    } else if (token.is(")")) {
      if (--depth_ < call_depth_) call_depth_ = 0;
    } else if (token.is("*") || token.is("/") || token.is("^") || token.is("&") ||
               token.kind == syntax::TokenKind::kName) {
      only_adds_ = false;
    } else if (token.kind == syntax::TokenKind::kNumber && depth_ == 0) {
      has_constant_ = true;
    }
  }

  [[nodiscard]] std::optional<Gathering> result() const {
    if (uses_own_row_ || references_ == 0 || !(is_in_call_ || only_adds_)) return std::nullopt;
    const bool lies_between = found_.top < cell_.row && found_.bottom > cell_.row;
    if (lies_between && (!only_adds_ || found_.bottom - found_.top == 2)) return std::nullopt;
    Gathering found = found_;
    found.is_copy = references_ == 1 && !is_in_call_;
    // One more than another row, or than the largest above, is the next number.
    return references_ == 1 && has_constant_ && !(is_in_call_ && only_adds_) ? std::nullopt
                                                                             : std::optional(found);
  }

 private:
  void add_function(std::string_view name) {
    const bool gathers = std::ranges::any_of(kGatheringFunctions,
                                             [&](std::string_view start) { return name.starts_with(start); });
    const bool is_sum = name == "SUM" || name == "SUBTOTAL";
    if (gathers && call_depth_ == 0) {
      call_depth_ = depth_ + 1;
      is_call_a_sum_ = is_sum;
    }
    only_adds_ = only_adds_ && (is_sum || name.starts_with("ROUND") || name == "IFERROR");
  }

  void add_cells(const syntax::Token& token) {
    const Area area = token.cells.area();
    const bool is_here = token.qualifier.empty();
    uses_own_row_ = uses_own_row_ || (is_here && area.has_row(cell_.row));
    if (!is_here || !area.has_column(cell_.column)) {
      only_adds_ = false;
      return;
    }
    // `MAX(B5,0)` bounds one cell.
    is_in_call_ =
        is_in_call_ || (call_depth_ > 0 && (token.cells.has_colon || is_call_a_sum_ || references_ > 0));
    take(area.top, area.bottom);
  }

  void add_table(const syntax::Token& token) {
    const auto reference = syntax::parse_table_reference(token.text);
    uses_own_row_ = uses_own_row_ || !reference || reference->is_own_row;
    if (call_depth_ == 0 || !is_call_a_sum_) return;
    is_in_call_ = true;
    take(1, cell_.row - 1);
  }

  void take(std::uint32_t top, std::uint32_t bottom) {
    found_.top = references_++ == 0 ? top : std::min(found_.top, top);
    found_.bottom = std::max(found_.bottom, bottom);
  }

  Address cell_;
  Gathering found_;
  std::size_t references_ = 0;
  int depth_ = 0;
  /// The depth of the arguments of the open function that gathers, or 0.
  int call_depth_ = 0;
  bool is_call_a_sum_ = false;
  bool is_in_call_ = false;
  bool only_adds_ = true;
  bool has_constant_ = false;
  bool uses_own_row_ = false;
};

}  // namespace

std::optional<Gathering> gathering_of(std::string_view formula, Address cell) {
  ColumnUse use(cell);
  syntax::Lexer lexer(formula);
  for (syntax::Token token = lexer.next(); token.kind != syntax::TokenKind::kEnd; token = lexer.next())
    use.add(token);
  return use.result();
}

bool may_gather(std::string_view formula, Address cell) {
  constexpr std::uint32_t kLetters = 26;
  const auto last_letter = static_cast<char>('a' + (cell.column - 1) % kLetters);
  bool has_one = false;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    if ((formula[i] | ' ') != last_letter) continue;
    if (i + 1 < formula.size() && formula[i + 1] == '$') ++i;
    std::uint32_t row = 0;
    while (i + 1 < formula.size() && is_digit(formula[i + 1]))
      row = row * 10 + static_cast<std::uint32_t>(formula[++i] - '0');
    if (row == cell.row) return false;
    if (row != 0 && std::exchange(has_one, true)) return true;
  }
  return false;
}

}  // namespace xlsx
