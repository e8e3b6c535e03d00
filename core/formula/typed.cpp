#include "core/formula/typed.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/formula/table_reference.h"
#include "core/formula/tree.h"
#include "core/intl/unicode.h"

namespace xlsx::syntax {
namespace {

/// The functions that came after Excel 2007. Stored without their prefix, they give #NAME?.
constexpr std::string_view kNewerFunctions =
    " ACOT ACOTH AGGREGATE ANCHORARRAY ARABIC ARRAYTOTEXT BASE BETA.DIST BETA.INV BINOM.DIST BINOM.DIST.RANGE"
    " BINOM.INV BITAND BITLSHIFT BITOR BITRSHIFT BITXOR BYCOL BYROW CEILING.MATH CEILING.PRECISE CHISQ.DIST"
    " CHISQ.DIST.RT CHISQ.INV CHISQ.INV.RT CHISQ.TEST CHOOSECOLS CHOOSEROWS COMBINA CONCAT CONFIDENCE.NORM"
    " CONFIDENCE.T COT COTH COVARIANCE.P COVARIANCE.S CSC CSCH DAYS DECIMAL DROP ENCODEURL ERF.PRECISE"
    " ERFC.PRECISE EXPAND EXPON.DIST F.DIST F.DIST.RT F.INV F.INV.RT F.TEST FILTERXML FLOOR.MATH "
    "FLOOR.PRECISE"
    " FORECAST.ETS FORECAST.ETS.CONFINT FORECAST.ETS.SEASONALITY FORECAST.ETS.STAT FORECAST.LINEAR "
    "FORMULATEXT"
    " GAMMA GAMMA.DIST GAMMA.INV GAMMALN.PRECISE GAUSS GROUPBY HSTACK HYPGEOM.DIST IFNA IFS IMAGE IMCOSH "
    "IMCOT"
    " IMCSC IMCSCH IMSEC IMSECH IMSINH IMTAN ISFORMULA ISOMITTED ISOWEEKNUM LAMBDA LET LOGNORM.DIST "
    "LOGNORM.INV"
    " MAKEARRAY MAP MAXIFS MINIFS MODE.MULT MODE.SNGL MUNIT NEGBINOM.DIST NORM.DIST NORM.INV NORM.S.DIST"
    " NORM.S.INV NUMBERVALUE PDURATION PERCENTILE.EXC PERCENTILE.INC PERCENTOF PERCENTRANK.EXC "
    "PERCENTRANK.INC"
    " PERMUTATIONA PHI PIVOTBY POISSON.DIST QUARTILE.EXC QUARTILE.INC RANDARRAY RANK.AVG RANK.EQ REDUCE"
    " REGEXEXTRACT REGEXREPLACE REGEXTEST RRI SCAN SEC SECH SEQUENCE SHEET SHEETS SINGLE SKEW.P SORTBY "
    "STDEV.P"
    " STDEV.S SWITCH T.DIST T.DIST.2T T.DIST.RT T.INV T.INV.2T T.TEST TAKE TEXTAFTER TEXTBEFORE TEXTJOIN"
    " TEXTSPLIT TOCOL TOROW TRIMRANGE UNICHAR UNICODE UNIQUE VALUETOTEXT VAR.P VAR.S VSTACK WEBSERVICE"
    " WEIBULL.DIST WRAPCOLS WRAPROWS XLOOKUP XMATCH XOR Z.TEST ";

std::string_view prefix_of_function(const std::string& name) {
  if (name == "FILTER" || name == "SORT") return "_xlfn._xlws.";
  return kNewerFunctions.find(' ' + name + ' ') != std::string_view::npos ? "_xlfn." : "";
}

void gather_local_names(const Term& term, std::set<std::string>& names) {
  const std::string function = term.kind == TermKind::kCall ? plain_function_name(term.token.text) : "";
  for (std::size_t i = 0; i < term.parts.size(); ++i) {
    const Term& part = term.parts[i];
    const bool declares = function == "LAMBDA" || (function == "LET" && i % 2 == 0);
    if (declares && i + 1 < term.parts.size() && part.kind == TermKind::kName)
      names.insert(upper_ascii(part.token.text));
    gather_local_names(part, names);
  }
}

/// These take whole ranges as they are, and give one value.
constexpr std::string_view kFunctionsOfRanges =
    " AND AVERAGE AVERAGEIF AVERAGEIFS COLUMNS CONCAT COUNT COUNTA COUNTBLANK COUNTIF COUNTIFS HLOOKUP INDEX "
    "IRR LARGE"
    " MATCH MAX MAXIFS MEDIAN MIN MINIFS NPV OR PRODUCT RANK ROWS SMALL STDEV SUBTOTAL SUM SUMIF SUMIFS "
    "TEXTJOIN VLOOKUP ";
constexpr std::string_view kFunctionsOfArrays =
    " CHOOSECOLS CHOOSEROWS DROP EXPAND FILTER FREQUENCY HSTACK LINEST MMULT MUNIT SEQUENCE SORT SORTBY TAKE "
    "TEXTSPLIT"
    " TOCOL TOROW TRANSPOSE UNIQUE VSTACK WRAPCOLS WRAPROWS ";

bool works_on_arrays(const Term& term, bool takes_range) {
  if (term.kind == TermKind::kArray || term.token.is("#")) return true;
  if (term.kind == TermKind::kCells) return !takes_range && !term.token.cells.area().is_one_cell();
  if (term.kind == TermKind::kTable)
    return !takes_range && !parse_table_reference(term.token.text).value_or(TableReference{}).is_own_row;
  const std::string function =
      term.kind == TermKind::kCall ? ' ' + plain_function_name(term.token.text) + ' ' : "?";
  if (function == " SUMPRODUCT ") return false;
  const bool takes_ranges = kFunctionsOfRanges.find(function) != std::string_view::npos;
  return kFunctionsOfArrays.find(function) != std::string_view::npos ||
         std::ranges::any_of(term.parts,
                             [&](const Term& part) { return works_on_arrays(part, takes_ranges); });
}

}  // namespace

bool may_need_arrays(std::string_view stored) { return works_on_arrays(parse(stored), false); }

std::string with_full_table_references(std::string_view stored, std::string_view table) {
  std::string full;
  for (const Token& token : tokens_of(stored)) {
    const auto reference =
        token.kind == TokenKind::kBrackets ? parse_table_reference(token.text) : std::nullopt;
    if (!reference) {
      full += token.whole();
      continue;
    }
    if (reference->table.empty() && table.empty())
      fail("{} names no Excel table, and the cell lies in none", token.text);
    full.append(token.space)
        .append(token.qualifier)
        .append(reference->table.empty() ? table : reference->table);
    if (!reference->is_own_row) {
      full += token.text.substr(reference->table.size());
      continue;
    }
    full += "[[#This Row]";
    if (!reference->first_column.empty()) full.append(",").append(bracketed_column(reference->first_column));
    if (reference->last_column != reference->first_column)
      full.append(":").append(bracketed_column(reference->last_column));
    full += ']';
  }
  return full;
}

std::string to_stored_formula(std::string_view typed) {
  constexpr std::size_t kLongestFormula = 8192;
  typed = trim(typed);
  consume(typed, "=");
  if (count_characters(typed) > kLongestFormula)
    fail("the formula is longer than the {} characters that Excel allows", kLongestFormula);
  std::set<std::string> local_names;
  gather_local_names(parse(typed), local_names);
  std::string stored;
  for (const Token& token : tokens_of(typed)) {
    const bool is_word = token.kind == TokenKind::kName || token.kind == TokenKind::kFunction;
    const std::string word = is_word && token.qualifier.empty() ? upper_ascii(token.text) : "";
    if (local_names.contains(word) && !word.starts_with("_XLPM.")) {
      stored.append(token.space).append("_xlpm.").append(token.text);
    } else if (token.kind == TokenKind::kFunction && !word.empty() && !word.starts_with('_')) {
      stored.append(token.space).append(prefix_of_function(word)).append(word);
    } else {
      stored += token.whole();
    }
  }
  return stored;
}

}  // namespace xlsx::syntax
