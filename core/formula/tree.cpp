#include "core/formula/tree.h"

#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/formula/table_reference.h"

namespace xlsx::syntax {
namespace {

/// From the loosest to the tightest. Excel binds a union tighter, which shows only in formulas that it
/// refuses.
enum Precedence : std::uint8_t { kUnions, kComparisons, kJoins, kSums, kProducts, kPowers, kMeets, kRanges };

struct Infix {
  std::string_view sign;
  Operator meaning;
  Precedence precedence;
};

constexpr auto kInfixes = std::to_array<Infix>({{",", Operator::kUnion, kUnions},
                                                {"=", Operator::kEqual, kComparisons},
                                                {"<>", Operator::kUnequal, kComparisons},
                                                {"<", Operator::kLess, kComparisons},
                                                {"<=", Operator::kAtMost, kComparisons},
                                                {">", Operator::kGreater, kComparisons},
                                                {">=", Operator::kAtLeast, kComparisons},
                                                {"&", Operator::kJoin, kJoins},
                                                {"+", Operator::kAdd, kSums},
                                                {"-", Operator::kSubtract, kSums},
                                                {"*", Operator::kMultiply, kProducts},
                                                {"/", Operator::kDivide, kProducts},
                                                {"^", Operator::kPower, kPowers},
                                                {":", Operator::kRange, kRanges}});

/// Two texts that adjoin in the formula, either of which may be empty.
std::string_view adjoined(std::string_view first, std::string_view second) {
  return first.empty() ? second : std::string_view(first.data(), first.size() + second.size());
}

Term wrapped(TermKind kind, const Token& token, Term part) {
  Term term{kind, token};
  term.parts.push_back(std::move(part));
  return term;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(std::string_view formula) : formula_(formula), lexer_(formula), next_(lexer_.next()) {}

  Term whole_formula() {
    Term term = operation(kUnions);
    if (next_.kind != TokenKind::kEnd) refuse();
    term.after = adjoined(term.after, next_.space);
    return term;
  }

 private:
  Token take() { return std::exchange(next_, lexer_.next()); }
  [[nodiscard]] bool is_at(std::string_view sign) const { return next_.is(sign) && next_.qualifier.empty(); }

  std::string_view expect(std::string_view sign) {
    if (!is_at(sign)) refuse();
    return take().whole();
  }

  [[noreturn]] void refuse(std::string_view why) const {
    throw SyntaxError(fmt::format("the formula {} {}", quote_text(shorten(formula_, 100)), why));
  }

  [[noreturn]] void refuse() const {
    if (next_.kind == TokenKind::kEnd) refuse("ends too soon");
    const auto read = static_cast<std::size_t>(next_.qualifier.data() - formula_.data());
    refuse("does not parse at " + quote_text(shorten(formula_.substr(read), 20)));
  }

  void descend() {
    if (++depth_ > kDeepestNesting) refuse("is nested too deep");
  }

  /// White space between two references is their intersection.
  [[nodiscard]] bool is_at_intersection(const Term& left) const {
    const bool is_literal =
        left.kind == TermKind::kNumber || left.kind == TermKind::kString || left.kind == TermKind::kBoolean;
    const bool starts_reference =
        is_at("(") || (next_.kind != TokenKind::kSign && next_.kind != TokenKind::kEnd &&
                       next_.kind != TokenKind::kNumber && next_.kind != TokenKind::kString);
    return !next_.space.empty() && !is_literal && starts_reference;
  }

  [[nodiscard]] Operator next_operator(Precedence precedence, const Term& left) const {
    if (precedence == kMeets) return is_at_intersection(left) ? Operator::kIntersection : Operator::kNone;
    for (const Infix& infix : kInfixes) {
      if (infix.precedence == precedence && is_at(infix.sign)) return infix.meaning;
    }
    return Operator::kNone;
  }

  Term operand(Precedence of) {
    if (of == kPowers) return postfixed("%", signed_term());
    if (of == kRanges) return postfixed("#", applied(primary()));
    return operation(static_cast<Precedence>(of + 1));
  }

  Term operation(Precedence precedence) {
    Term term = operand(precedence);
    if (next_operator(precedence, term) == Operator::kNone) return term;
    term = wrapped(TermKind::kOperation, {}, std::move(term));
    for (Operator meaning{}; (meaning = next_operator(precedence, term.parts.back())) != Operator::kNone;) {
      const std::string_view sign = meaning == Operator::kIntersection ? std::string_view() : take().whole();
      Term& part = term.parts.emplace_back(operand(precedence));
      part.joined_by = meaning;
      part.before = sign;
    }
    return term;
  }

  /// A sign binds tighter than `%` and `^`, so `-2^2` is 4.
  Term signed_term() {
    if (!is_at("-") && !is_at("+") && !is_at("@")) return operation(kMeets);
    descend();
    const Token sign = take();
    Term term = wrapped(TermKind::kPrefix, sign, signed_term());
    --depth_;
    return term;
  }

  Term postfixed(std::string_view sign, Term term) {
    const int depth = depth_;
    for (; is_at(sign); descend()) term = wrapped(TermKind::kPostfix, take(), std::move(term));
    depth_ = depth;
    return term;
  }

  Term applied(Term term) {
    const int depth = depth_;
    const bool may_be_function = term.kind == TermKind::kCall || term.kind == TermKind::kGroup;
    for (; may_be_function && is_at("(") && next_.space.empty(); descend()) {
      term = wrapped(TermKind::kApplication, {}, std::move(term));
      add_arguments(term);
    }
    depth_ = depth;
    return term;
  }

  void add_arguments(Term& call) {
    descend();
    std::string_view sign = expect("(");
    for (bool has_more = !is_at(")"); has_more;) {
      Term& argument = call.parts.emplace_back(is_at(",") || is_at(")") ? Term() : operation(kComparisons));
      argument.before = sign;
      has_more = is_at(",");
      sign = has_more ? take().whole() : std::string_view();
    }
    call.after = adjoined(sign, expect(")"));
    --depth_;
  }

  Term group() {
    descend();
    const Token opening = take();
    Term term = wrapped(TermKind::kGroup, opening, operation(kUnions));
    term.after = expect(")");
    --depth_;
    return term;
  }

  Term array_element() {
    if (is_at("-") || is_at("+")) {
      const Token sign = take();
      if (next_.kind != TokenKind::kNumber) refuse();
      return wrapped(TermKind::kPrefix, sign, primary());
    }
    if (!is_at_literal()) refuse();
    return primary();
  }

  Term array() {
    Term term{TermKind::kArray, take()};
    for (std::string_view sign; term.parts.empty() || is_at(";");) {
      if (!term.parts.empty()) sign = take().whole();
      Term row = wrapped(TermKind::kArrayRow, {}, array_element());
      row.before = sign;
      while (is_at(",")) {
        const std::string_view comma = take().whole();
        row.parts.emplace_back(array_element()).before = comma;
      }
      if (!term.parts.empty() && row.parts.size() != term.parts[0].parts.size()) refuse();
      term.parts.push_back(std::move(row));
    }
    term.after = expect("}");
    return term;
  }

  [[nodiscard]] bool is_at_boolean() const {
    return next_.kind == TokenKind::kName && next_.qualifier.empty() &&
           (equals_ignoring_case(next_.text, "TRUE") || equals_ignoring_case(next_.text, "FALSE"));
  }

  [[nodiscard]] bool is_at_literal() const {
    return next_.kind == TokenKind::kNumber || next_.kind == TokenKind::kString ||
           next_.kind == TokenKind::kError || is_at_boolean();
  }

  Term call() {
    Term term{TermKind::kCall, take()};
    add_arguments(term);
    return term;
  }

  Term primary() {
    const bool is_qualified = !next_.qualifier.empty();
    switch (next_.kind) {
      case TokenKind::kCells: return {TermKind::kCells, take()};
      case TokenKind::kError: return {TermKind::kError, take()};
      case TokenKind::kName: return {is_at_boolean() ? TermKind::kBoolean : TermKind::kName, take()};
      case TokenKind::kFunction: return call();
      case TokenKind::kNumber:
      case TokenKind::kString:
        if (is_qualified) refuse();
        return {next_.kind == TokenKind::kNumber ? TermKind::kNumber : TermKind::kString, take()};
      case TokenKind::kBrackets:
        if (!parse_table_reference(next_.text)) refuse();
        return {TermKind::kTable, take()};
      default: break;
    }
    if (is_at("(")) return group();
    if (is_at("{")) return array();
    refuse();
  }

  std::string_view formula_;
  Lexer lexer_;
  Token next_;
  int depth_ = 0;
};

void append_term(std::string& text, const Term& term) {
  text += term.before;
  if (term.kind != TermKind::kPostfix) text += term.token.whole();
  for (const Term& part : term.parts) append_term(text, part);
  if (term.kind == TermKind::kPostfix) text += term.token.whole();
  text += term.after;
}

}  // namespace

Term parse(std::string_view formula) { return TreeBuilder(formula).whole_formula(); }

std::string print(const Term& term) {
  std::string text;
  append_term(text, term);
  return text;
}

}  // namespace xlsx::syntax
