#include "core/layout/body/row_role.h"

#include <algorithm>
#include <array>

namespace xlsx {
namespace {

struct RoleRule {
  Role role;
  bool (*applies)(const RowTraits&);
};

/// The first that applies decides.
// clang-format off
constexpr std::array<RoleRule, 13> kRoleRules{{
    {Role::kRepeatedHeader, [](const RowTraits& r) { return r.repeats_header; }},
    {Role::kTotals, [](const RowTraits& r) { return r.is_totals_of_excel_table || r.has_sum_formula; }},
    {Role::kTotals, [](const RowTraits& r) { return r.total_word == TotalWord::kWholeLabel && !r.is_lone_label && !r.reads_as_header; }},
    {Role::kTotals, [](const RowTraits& r) { return r.total_word == TotalWord::kInLabel && r.sums.is_everywhere && r.lacks_usual_text; }},
    {Role::kTotals, [](const RowTraits& r) { return r.is_summary; }},
    {Role::kSum, [](const RowTraits& r) { return r.sums.of_three >= 2; }},
    {Role::kSum, [](const RowTraits& r) { return r.total_word == TotalWord::kInLabel && r.values > 0 && (r.sums.of_two >= 1 || r.lacks_usual_text || r.lacks_usual_cell); }},
    {Role::kNote, [](const RowTraits& r) { return r.reads_as_note; }},
    {Role::kLabel, [](const RowTraits& r) { return r.is_lone_label; }},
    {Role::kOtherHeader, [](const RowTraits& r) { return r.reads_as_header; }},
    {Role::kStray, [](const RowTraits& r) { return r.lacks_usual_cell || r.fills_other_column; }},
    {Role::kStray, [](const RowTraits& r) { return r.names > r.values; }},
    {Role::kRecord, [](const RowTraits&) { return true; }},
}};
// clang-format on

}  // namespace

Role role_of(const RowTraits& row) {
  return std::find_if(kRoleRules.begin(), kRoleRules.end(),
                      [&](const RoleRule& rule) { return rule.applies(row); })
      ->role;
}

}  // namespace xlsx
