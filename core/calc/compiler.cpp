#include "core/calc/compiler.h"

#include <algorithm>
#include <array>

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/calc/function.h"
#include "core/calc/reference_resolver.h"
#include "core/intl/unicode.h"

namespace xlsx::calc {
namespace {

using syntax::Term;
using syntax::TermKind;

constexpr std::size_t kLongestFormula = 8192;
/// A call may have 64 levels of calls within it.
constexpr int kDeepestCalls = 65;
/// Names that use names, so that compiling them needs no deep stack.
constexpr int kDeepestNames = 64;

struct SpecialForm {
  Is is;
  std::size_t least;
  std::size_t most;
};

constexpr auto kFormNames =
    std::to_array<std::string_view>({"ANCHORARRAY", "CHOOSE", "IF", "IFERROR", "IFNA", "LET", "SINGLE"});
constexpr std::array<SpecialForm, kFormNames.size()> kForms{{{Is::kSpill, 1, 1},
                                                             {Is::kChoose, 2, 255},
                                                             {Is::kIf, 2, 3},
                                                             {Is::kIfError, 2, 2},
                                                             {Is::kIfNotAvailable, 2, 2},
                                                             {Is::kLet, 3, 253},
                                                             {Is::kSingle, 1, 1}}};

const SpecialForm* find_form(std::string_view name) {
  const auto* found = std::ranges::find(kFormNames, name);
  return found == kFormNames.end() ? nullptr : &kForms[static_cast<std::size_t>(found - kFormNames.begin())];
}

/// Why Excel refuses a call, or "".
std::string fault_of_call(const Term& call) {
  if (!call.token.qualifier.empty()) return {};
  const std::string name = syntax::plain_function_name(call.token.text);
  const std::size_t count = call.parts.size();
  const SpecialForm* form = find_form(name);
  const Function* function = find_function(name);
  if (form != nullptr ? count >= form->least && count <= form->most
                      : function == nullptr || function->accepts(count))
    return {};
  return fmt::format("calls {} with {}, which Excel refuses", name, counted(count, "argument"));
}

void check_calls(const Term& term) {
  if (const std::string fault = term.kind == TermKind::kCall ? fault_of_call(term) : ""; !fault.empty())
    fail("the formula {}", fault);
  for (const Term& part : term.parts) check_calls(part);
}

std::string local_key(std::string_view name) {
  consume(name, "_xlpm.");
  return fold_case(name);
}

/// As Excel shows it, without the prefixes that a file adds.
std::size_t shown_length(std::string_view formula) {
  std::size_t length = count_characters(formula);
  for (std::size_t at = 0; (at = formula.find("_xl", at)) != std::string_view::npos; at += 3)
    length -= std::min<std::size_t>(length, 6);
  return length;
}

bool have_one_size(const RelativeRange* a, const RelativeRange* b) {
  const auto is_rigid = [](const RelativeRange* any) {
    return any != nullptr && any->top.is_fixed == any->bottom.is_fixed &&
           any->left.is_fixed == any->right.is_fixed;
  };
  if (a == nullptr || b == nullptr || a->right.value - a->left.value != b->right.value - b->left.value)
    return false;
  const bool grow_alike = a->top.is_fixed == b->top.is_fixed && a->bottom.is_fixed == b->bottom.is_fixed;
  return (grow_alike || (is_rigid(a) && is_rigid(b))) &&
         a->bottom.value - a->top.value == b->bottom.value - b->top.value;
}

class Compiler {
 public:
  Compiler(Book& book, const Program& program, std::span<const std::string> locals = {})
      : book_(book), program_(program), resolver_(book, program) {
    for (const std::string& local : locals) locals_.push_back(local_key(local));
  }

  /// An Error if the formula does not parse.
  Compiled parsed() {
    const std::string& text = program_.source.text();
    if (text.size() > kLongestFormula && shown_length(text) > kLongestFormula)
      return declined_whole("is longer than Excel's 8,192 characters");
    const Term term = syntax::parse(text);
    result_.root = expression(term);
    result_.root.snaps_to_zero = term.kind == TermKind::kOperation;
    return std::move(result_);
  }

  /// Its tokens still say what it reads.
  Compiled declined_whole(const std::string& reason) {
    result_.may_read_anything = program_.source.text().empty();
    for (const syntax::Token& token : syntax::tokens_of(program_.source.text())) {
      const bool is_reference = token.kind == syntax::TokenKind::kCells ||
                                token.kind == syntax::TokenKind::kName ||
                                token.kind == syntax::TokenKind::kBrackets;
      if (is_reference && book_.workbook() != nullptr) reference(token);
    }
    result_.root = resolver_.declined(reason);
    return std::move(result_);
  }

 private:
  Expression expression(const Term& term) {
    book_.memory().add(sizeof(Expression));
    switch (term.kind) {
      case TermKind::kOmitted: {
        Expression omitted;
        omitted.constant.is_omitted = true;
        return omitted;
      }
      case TermKind::kCells:
      case TermKind::kName:
      case TermKind::kTable: return reference(term.token);
      case TermKind::kCall: return call(term);
      case TermKind::kApplication:
        return with_parts(resolver_.declined("calls a LAMBDA, which is not calculated"), term.parts);
      case TermKind::kGroup: return expression(term.parts[0]);
      case TermKind::kArray: return array(term);
      case TermKind::kPrefix:
        if (term.token.text == "+") return with_parts({Is::kOperation}, term.parts);
        return with_parts({term.token.text == "-" ? Is::kNegation : Is::kSingle}, term.parts);
      case TermKind::kPostfix:
        return with_parts({term.token.text == "%" ? Is::kPercent : Is::kSpill}, term.parts);
      case TermKind::kOperation: return operation(term);
      default: return {.constant = literal(term)};
    }
  }

  Expression with_parts(Expression whole, std::span<const Term> parts) {
    whole.parts.reserve(parts.size());
    for (const Term& part : parts) whole.parts.emplace_back(expression(part)).joined_by = part.joined_by;
    return whole;
  }

  Scalar literal(const Term& term) {
    const std::string_view text = term.token.text;
    switch (term.kind) {
      case TermKind::kNumber: return parse_double(text).value_or(HUGE_VAL);
      case TermKind::kString: return book_.constants().keep(Scalar::of_text(syntax::unquoted(text)));
      case TermKind::kBoolean: return to_lower(text[0]) == 't';
      case TermKind::kPrefix: {
        const Scalar number = literal(term.parts[0]);
        return text == "-" && number.is_number() ? Scalar(-number.number) : number;
      }
      default: return parse_error_code(text).value_or(ErrorCode::kUnknown);
    }
  }

  Expression array(const Term& term) {
    const Array& values =
        book_.constants().new_array(term.parts.size(), term.parts[0].parts.size(), term.parts.size());
    Scalar* next = values.values;
    for (const Term& row : term.parts) {
      for (const Term& element : row.parts) *next++ = literal(element);
    }
    return {.constant = values};
  }

  Expression reference(const syntax::Token& token) {
    if (token.kind == syntax::TokenKind::kName && token.qualifier.empty()) {
      const auto local = std::find(locals_.rbegin(), locals_.rend(), local_key(token.text));
      if (local != locals_.rend())
        return {.is = Is::kLocal, .index = static_cast<std::uint32_t>(locals_.rend() - local - 1)};
    }
    if (book_.workbook() == nullptr) {
      if (token.kind == syntax::TokenKind::kName) fail("the name {} is not among the inputs", token.text);
      fail("{}{} refers to cells, and there is no workbook; xlsx_value calculates within one",
           token.qualifier, token.text);
    }
    Expression resolved = resolver_.resolve(token);
    if (resolved.is == Is::kCells || resolved.is == Is::kOwnRow) {
      RelativeRange& read = result_.reads.emplace_back(resolved.cells);
      if (resolved.is == Is::kOwnRow) read.top = read.bottom = {0, false};
      book_.memory().add(sizeof read);
    } else if (resolved.is == Is::kName && std::ranges::find(names_, resolved.name) == names_.end()) {
      names_.push_back(resolved.name);
      const Compiled& name = *resolved.name->compiled;
      book_.memory().add(name.reads.size() * sizeof(RelativeRange));
      result_.reads.insert(result_.reads.end(), name.reads.begin(), name.reads.end());
      result_.may_read_anything |= name.may_read_anything;
    }
    return resolved;
  }

  Expression operation(const Term& term) {
    Expression whole = with_parts({Is::kOperation}, term.parts);
    if (whole.parts[1].joined_by != syntax::Operator::kRange) return whole;
    // A range takes in the cells between its ends.
    const RelativeRange* first = plain_cells(whole.parts[0]);
    const RelativeRange* last = plain_cells(whole.parts[1]);
    if (whole.parts.size() > 2 || first == nullptr || last == nullptr) {
      result_.may_read_anything = true;
      return whole;
    }
    for (const auto& [from, to] : {std::pair(first, last), std::pair(last, first)}) {
      result_.reads.push_back(
          {from->first_sheet, from->first_sheet, from->top, from->left, to->bottom, to->right});
      result_.reads.push_back(
          {from->first_sheet, from->first_sheet, from->top, to->left, to->bottom, from->right});
    }
    return whole;
  }

  Expression call(const Term& term) {
    const std::string name = syntax::plain_function_name(term.token.text);
    Expression whole = ++call_depth_ > kDeepestCalls
                           ? with_parts(resolver_.declined("has calls nested more than 64 deep"), term.parts)
                           : call(name, term);
    --call_depth_;
    return whole;
  }

  Expression call(const std::string& name, const Term& term) {
    if (const std::string fault = fault_of_call(term); !fault.empty())
      return with_parts(resolver_.declined(fault), term.parts);
    if (term.token.qualifier.empty()) {
      if (const SpecialForm* form = find_form(name))
        return form->is == Is::kLet ? let(term) : with_parts({form->is}, term.parts);
      if (const Function* function = find_function(name)) return builtin(*function, term);
    }
    // A name that holds a LAMBDA may read cells of its own.
    if (book_.workbook() != nullptr && book_.find_name(term.token.text, program_.sheet) != nullptr)
      reference({.kind = syntax::TokenKind::kName, .text = term.token.text});
    const std::string_view why =
        name.starts_with("RAND") ? "whose result is random" : "which is not calculated";
    return with_parts(resolver_.declined(fmt::format("calls {}, {}", name, why)),
                      book_.workbook() != nullptr ? std::span(term.parts) : std::span<const Term>());
  }

  Expression builtin(const Function& function, const Term& term) {
    const Is is = function.name == "IFS" ? Is::kIfs : function.name == "SWITCH" ? Is::kSwitch : Is::kCall;
    Expression whole = with_parts({.is = is, .function = &function}, term.parts);
    const std::vector<Expression>& parts = whole.parts;
    whole.may_repeat =
        function.has(kReadsWholeRanges) && std::ranges::none_of(parts, [](const Expression& part) {
          return part.is == Is::kCells && part.cells.top.is_fixed != part.cells.bottom.is_fixed;
        });
    result_.is_subtotal |= function.has(kSubtotals);
    result_.may_read_anything |=
        function.has(kFindsCells) || (function.has(kResizesThird) && parts.size() > 2 &&
                                      !have_one_size(plain_cells(parts[0]), plain_cells(parts[2])));
    return whole;
  }

  Expression let(const Term& term) {
    const std::size_t outer = locals_.size();
    Expression whole{Is::kLet};
    bool is_valid = term.parts.size() % 2 == 1;
    for (std::size_t i = 0; i + 1 < term.parts.size(); i += 2) {
      is_valid = is_valid && term.parts[i].kind == TermKind::kName;
      whole.parts.push_back(expression(term.parts[i + 1]));
      locals_.push_back(local_key(term.parts[i].token.text));
    }
    if (is_valid) whole.parts.push_back(expression(term.parts.back()));
    locals_.resize(outer);
    return is_valid ? std::move(whole)
                    : resolver_.declined("has a LET whose names and values do not pair up");
  }

  Book& book_;
  const Program& program_;
  ReferenceResolver resolver_;
  Compiled result_;
  std::vector<std::string> locals_;
  std::vector<const Program*> names_;
  int call_depth_ = 0;
};

Compiled compile_text(Book& book, const Program& program) {
  Compiler compiler(book, program);
  if (program.source.text().empty()) return compiler.declined_whole("is a data table, or can't be decoded");
  if (book.compiling_depth > kDeepestNames) {
    Compiled deep{ReferenceResolver(book, program).declined("uses names nested more than 64 deep")};
    deep.may_read_anything = true;
    return deep;
  }
  if (book.workbook()->has_precision_as_displayed())
    return compiler.declined_whole("lies in a workbook that is set to precision as displayed");
  try {
    return compiler.parsed();
  } catch (const syntax::SyntaxError&) {
    return compiler.declined_whole("does not parse");
  }
}

}  // namespace

const Compiled& compile(Book& book, Program& program) {
  if (program.compiled) return *program.compiled;
  program.is_being_compiled = true;
  ++book.compiling_depth;
  program.compiled = std::make_unique<Compiled>(compile_text(book, program));
  --book.compiling_depth;
  program.is_being_compiled = false;
  return *program.compiled;
}

Compiled compile_alone(Book& book, std::string_view formula, std::span<const std::string> locals) {
  const Program program{.source = CopiedFormula(formula)};
  return Compiler(book, program, locals).parsed();
}

void check_calls(std::string_view formula) { check_calls(syntax::parse(formula)); }

std::optional<Range> resolve_cells(Book& book, std::string_view text, std::uint32_t sheet, Address cell) {
  const std::vector<syntax::Token> tokens = syntax::tokens_of(text);
  if (book.workbook() == nullptr) throw Declined{"refers to cells, and there is no workbook"};
  std::optional<Range> hull;
  for (std::size_t i = 0; i < tokens.size(); i += 2) {
    const syntax::Token& token = tokens[i];
    const bool is_reference = token.kind == syntax::TokenKind::kCells ||
                              token.kind == syntax::TokenKind::kName ||
                              token.kind == syntax::TokenKind::kBrackets;
    if (!is_reference || tokens.size() % 2 == 0 || (i > 0 && !tokens[i - 1].is(":"))) return std::nullopt;
    if (syntax::sheets_of(token.qualifier).is_in_other_workbook) throw Declined{"refers to another workbook"};
    const Program program{sheet, cell};
    const Expression resolved = ReferenceResolver(book, program).resolve(token);
    const RelativeRange* cells = resolved.is == Is::kOwnRow ? &resolved.cells : plain_cells(resolved);
    if (cells == nullptr || (hull && hull->sheet != cells->first_sheet)) return std::nullopt;
    Area area = cells->from(cell);
    if (resolved.is == Is::kOwnRow && !area.has_row(cell.row)) return std::nullopt;
    if (resolved.is == Is::kOwnRow) area.top = area.bottom = cell.row;
    hull = Range{cells->first_sheet, hull ? hull_of(hull->area, area) : area};
  }
  return hull;
}

std::span<const std::string_view> special_form_names() { return kFormNames; }

}  // namespace xlsx::calc
