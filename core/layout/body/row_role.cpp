#include "core/layout/body/row_role.h"

#include <algorithm>
#include <array>

#include "core/layout/rows/thresholds.h"

namespace xlsx {
namespace {

struct RoleRule {
  Role role;
  bool (*applies)(const RowTraits&);
};

bool adds_up(const SumTraits& s) { return s.match.is_everywhere() && !s.fills_every_text; }
bool adds_up_surely(const SumTraits& s) {
  return adds_up(s) && s.match.rows >= kSeveral && s.match.of_two >= 2;
}
bool adds_up_tellingly(const SumTraits& s) {
  return s.match.is_everywhere() && s.match.of_two > 0 &&
         (s.match.equal > 1 || s.match.digits >= kTellingDigits);
}
/// All its amounts are 0, and so are the sums.
bool adds_up_to_zero(const SumTraits& s) {
  return s.has_amounts && s.match.rows > 0 && s.match.equal + s.match.unequal + s.match.means == 0 &&
         !s.fills_every_text;
}
bool is_unnamed(const SumTraits& s) { return !s.has_own_label && s.lacks_key; }
/// A payment to a firm called Total may be as large as the one before it.
bool is_worded(const SumTraits& s) { return s.has_word && !(s.has_own_date && s.match.of_two == 0); }
bool is_set_apart(const RowTraits& r) { return r.sums.is_emphasized || r.follows_gap || r.lacks_usual_text; }
bool is_called_total(const RowTraits& r) {
  return r.total_word == TotalWord::kWholeLabel && !r.is_lone_label &&
         (!r.reads_as_header || (r.is_sparse && !r.follows_gap));
}
bool is_full_record(const RowTraits& r) {
  const bool sums_nothing = r.sums.has_amounts && r.sums.match.equal + r.sums.match.means == 0 &&
                            !r.sums.exceeds_records && !r.sums.follows_any_total;
  return !is_set_apart(r) && !r.lacks_usual_cell && (r.sums.fills_every_text || sums_nothing);
}

/// As `Total Care kit`, with a price of its own and a small count that may be the sum by chance.
bool may_be_product(const RowTraits& r) {
  const SumMatch& match = r.sums.match;
  return r.total_word == TotalWord::kInLabel && !is_set_apart(r) && !r.lacks_usual_cell && match.equal == 1 &&
         match.own_rates > 0 && match.digits < kTellingDigits;
}

/// The first that applies decides.
// clang-format off
constexpr auto kRoleRules = std::to_array<RoleRule>({
    {Role::kNote, [](const RowTraits& r) { return r.is_line && r.follows_gap; }},
    {Role::kRepeatedHeader, [](const RowTraits& r) { return r.repeats_header; }},
    {Role::kTotals, [](const RowTraits& r) { return r.is_totals_of_excel_table; }},
    {Role::kSubtotal, [](const RowTraits& r) { return r.sums.by_formula && (r.sums.has_word || r.sums.by_outline || !r.sums.has_label || is_unnamed(r.sums)); }},
    {Role::kNamedSum, [](const RowTraits& r) { return r.sums.by_formula; }},
    {Role::kSpare, [](const RowTraits& r) { return r.is_spare; }},
    {Role::kSubtotal, [](const RowTraits& r) { return adds_up(r.sums) && ((is_worded(r.sums) && !may_be_product(r)) || r.sums.by_outline); }},
    {Role::kSubtotal, [](const RowTraits& r) { return adds_up_to_zero(r.sums) && (r.sums.by_outline || (is_worded(r.sums) && (r.sums.follows_any_total || is_set_apart(r)))); }},
    {Role::kSubtotal, [](const RowTraits& r) { return adds_up_surely(r.sums) && is_unnamed(r.sums); }},
    {Role::kNamedSum, [](const RowTraits& r) { return adds_up_surely(r.sums) || r.sums.combines_totals; }},
    {Role::kNamedSum, [](const RowTraits& r) { return adds_up(r.sums) && r.sums.match.of_two > 0 && is_unnamed(r.sums) && (!r.sums.has_label || adds_up_tellingly(r.sums)); }},
    {Role::kNamedSum, [](const RowTraits& r) { return adds_up(r.sums) && r.sums.match.of_two > 0 && (r.sums.is_emphasized || ((is_set_apart(r) || r.lacks_usual_cell) && adds_up_tellingly(r.sums))); }},
    {Role::kNamedSum, [](const RowTraits& r) { return r.sums.has_summary_word && r.values > 0 && !r.sums.fills_every_text && (r.sums.follows_total || (r.sums.match.means > 0 && r.sums.match.unequal == 0)); }},
    {Role::kBalance, [](const RowTraits& r) { return r.sums.has_balance_word && r.values > 0 && (r.lacks_common_cells > 1 || (r.lacks_usual_cell && r.cells == 2)); }},
    {Role::kNamesake, [](const RowTraits& r) { return is_called_total(r) && is_full_record(r); }},
    {Role::kTotals, [](const RowTraits& r) { return is_called_total(r) || r.is_summary; }},
    {Role::kSum, [](const RowTraits& r) { return r.sums.match.of_three >= 2 || r.sums.match.of_two > 2 || r.sums.may_sum_below; }},
    {Role::kSum, [](const RowTraits& r) { return r.sums.match.is_everywhere() && (r.sums.by_outline || r.sums.match.digits >= (r.sums.match.of_three > 0 ? 1 : 2) * kTellingDigits); }},
    {Role::kSum, [](const RowTraits& r) { return r.sums.match.is_everywhere() && r.sums.follows_any_total && r.sums.lacks_key && (!r.sums.has_own_label || r.sums.match.of_two > 0); }},
    {Role::kSum, [](const RowTraits& r) { return r.sums.match.is_everywhere() && r.sums.lacks_key && !r.sums.has_own_date && (r.sums.match.equal > 1 || r.sums.is_emphasized); }},
    {Role::kSum, [](const RowTraits& r) { return r.sums.has_word && r.values > 0 && (r.sums.match.of_two > 0 || r.sums.closes_outline || r.sums.is_emphasized); }},
    {Role::kSum, [](const RowTraits& r) { return r.total_word == TotalWord::kInLabel && r.values > 0 && r.lacks_usual_cell; }},
    {Role::kNote, [](const RowTraits& r) { return r.reads_as_note; }},
    {Role::kLabel, [](const RowTraits& r) { return r.is_lone_label; }},
    {Role::kOtherHeader, [](const RowTraits& r) { return r.reads_as_header; }},
    {Role::kFigures, [](const RowTraits& r) { return r.sums.has_amounts && !r.sums.has_label && r.sums.lacks_key && r.lacks_usual_cell; }},
    {Role::kFigures, [](const RowTraits& r) { return r.sums.has_amounts && r.is_sparse && r.has_word_for_key; }},
    {Role::kStray, [](const RowTraits& r) { return r.lacks_usual_cell || r.fills_other_column; }},
    {Role::kStray, [](const RowTraits& r) { return r.names > r.values || r.sums.follows_grand_total; }},
    {Role::kRecord, [](const RowTraits&) { return true; }},
});
// clang-format on

}  // namespace

Role role_of(const RowTraits& row) {
  return std::find_if(kRoleRules.begin(), kRoleRules.end(),
                      [&](const RoleRule& rule) { return rule.applies(row); })
      ->role;
}

}  // namespace xlsx
