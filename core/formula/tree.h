#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/formula/lexer.h"

namespace xlsx::syntax {

enum class TermKind : std::uint8_t {
  /// An argument that is left out, as in `IF(a,,b)`.
  kOmitted,
  // These have only their token.
  kNumber,
  kString,
  kBoolean,
  kError,
  kCells,
  kName,
  kTable,
  /// The token is the function, and the parts are its arguments.
  kCall,
  /// The first part gives a function, and the others are its arguments, as in `LAMBDA(x,x+1)(2)`.
  kApplication,
  /// One part in brackets.
  kGroup,
  /// An array constant, whose parts are of kArrayRow. Theirs are literals, perhaps with a sign.
  kArray,
  kArrayRow,
  /// The token is `-`, `+` or `@`, and there is one part.
  kPrefix,
  /// The token is `%` or `#`, and there is one part.
  kPostfix,
  /// Two or more parts, joined from left to right by operators of one precedence. So a long sum is wide, and
  /// not deep.
  kOperation,
};

enum class Operator : std::uint8_t {
  kNone,
  kUnion,
  kEqual,
  kUnequal,
  kLess,
  kAtMost,
  kGreater,
  kAtLeast,
  kJoin,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kPower,
  kIntersection,
  kRange,
};

/// A node of a formula's syntax tree. Its texts lie in the formula, which must outlive it.
struct Term {
  TermKind kind = TermKind::kOmitted;
  Token token{};
  std::vector<Term> parts{};
  /// In a part of an operation, the operator before it.
  Operator joined_by = Operator::kNone;
  /// The signs and white space before and after the term that belong to no other, such as a comma.
  std::string_view before{};
  std::string_view after{};
};

/// Brackets, calls and signs nest no deeper, so code may recurse over a tree. Excel allows 64 calls.
inline constexpr int kDeepestNesting = 200;

class SyntaxError : public Error {
 public:
  using Error::Error;
};

/// The tree of a stored formula, which has no `=`. One that does not parse is a SyntaxError that says where.
Term parse(std::string_view formula);

/// The very text that was parsed.
std::string print(const Term& term);

}  // namespace xlsx::syntax
