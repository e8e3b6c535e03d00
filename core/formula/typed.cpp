#include "core/formula/typed.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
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

}  // namespace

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
