#include "core/layout/sheet_picker.h"

#include <tuple>

#include "core/base/error.h"
#include "core/layout/regions.h"
#include "core/source/sheet_cache.h"

namespace xlsx {
namespace {

constexpr std::size_t kMostNamedRivals = 5;

bool may_rival(const Sheet& sheet, const SheetTable& picked) {
  return sheet.position > picked.sheet().position && sheet.is_visible_worksheet();
}

}  // namespace

bool is_sheet_pattern(const std::optional<SheetChoice>& choice) {
  return choice && !choice->position && choice->name.find_first_of("*?") != std::string::npos;
}

std::vector<const Sheet*> chosen_sheets(const Workbook& workbook, const SheetChoice& choice,
                                        bool takes_hidden) {
  if (choice.position) return {&workbook.sheet_at(*choice.position)};
  if (!is_sheet_pattern(choice) || workbook.find_sheet(choice.name) != nullptr)
    return {&workbook.sheet_named(choice.name)};
  const Wildcard pattern(choice.name);
  std::vector<const Sheet*> sheets;
  for (const Sheet& sheet : workbook.sheets()) {
    if ((takes_hidden ? sheet.is_worksheet() : sheet.is_visible_worksheet()) && pattern.matches(sheet.name))
      sheets.push_back(&sheet);
  }
  if (sheets.empty()) {
    workbook.fail_no_sheet(
        fmt::format("no {}worksheet matches {}", takes_hidden ? "" : "visible ", quote_text(choice.name)));
  }
  return sheets;
}

Target range_in(Workbook& workbook, const std::optional<std::string>& range, const Sheet* sheet) {
  if (!range) return {};
  Target target = resolve_reference(workbook, *range, sheet);
  if (sheet != nullptr && target.sheet != nullptr && target.sheet != sheet) {
    fail("{}: the range {} lies in the sheet {}, not in {}", workbook.label(), quote_text(*range),
         quote_text(target.sheet->name), quote_text(sheet->name));
  }
  return target;
}

SheetPicker::SheetPicker(Workbook& workbook, const LayoutRequest& request, std::optional<SheetChoice> choice,
                         Filter is_wanted)
    : workbook_(workbook),
      request_(request),
      is_pattern_(is_sheet_pattern(choice)),
      is_wanted_(std::move(is_wanted)) {
  if (choice) {
    sheets_ = chosen_sheets(workbook, *choice, false);
  } else if (const Sheet* sheet = range_in(workbook, request.options.range, nullptr).sheet) {
    sheets_ = {sheet};
  }
}

std::unique_ptr<SheetTable> SheetPicker::try_to_open(const Sheet& sheet, const LayoutRequest& request) const {
  Target target = range_in(workbook_, request_.options.range, &sheet);
  if (const std::optional<RegionChoice>& choice = request_.options.region) {
    const std::optional<Region> region = find_region(workbook_, sheet, *choice, request_.trims);
    if (!region) return nullptr;
    target.area = region->whole;
  }
  return std::make_unique<SheetTable>(workbook_, sheet, target, request);
}

std::unique_ptr<SheetTable> SheetPicker::open(const Sheet& sheet) const {
  std::unique_ptr<SheetTable> table = try_to_open(sheet);
  if (!table) fail_no_region(workbook_, sheet, *request_.options.region, request_.trims);
  return table;
}

bool SheetPicker::qualifies(SheetTable& table) const {
  const HeaderMatcher& matcher = request_.matcher;
  return matcher.wanted() > 0 ? matcher.count_found(table.header()) == matcher.wanted()
                              : table.holds_a_table();
}

std::unique_ptr<SheetTable> SheetPicker::open_best() const {
  const Sheet* best = nullptr;
  std::tuple<std::size_t, bool, bool> best_merits;
  for (const Sheet& sheet : workbook_.sheets()) {
    if (!sheet.is_visible_worksheet()) continue;
    auto table = try_to_open(sheet);
    if (table && qualifies(*table)) return table;
    const auto merits = table ? std::tuple(request_.matcher.count_found(table->header()),
                                           table->holds_a_table(), !table->is_empty())
                              : decltype(best_merits)();
    if (best == nullptr || merits > best_merits) std::tie(best, best_merits) = std::tuple(&sheet, merits);
  }
  // A hidden sheet is read only if no visible one has a value.
  for (const Sheet& sheet : workbook_.sheets()) {
    if (std::get<2>(best_merits) || !sheet.is_worksheet() || sheet.is_visible_worksheet()) continue;
    if (auto table = try_to_open(sheet); table && !table->is_empty()) return table;
    if (best == nullptr) best = &sheet;
  }
  if (best == nullptr) workbook_.fail_no_sheet("there is no worksheet");
  return open(*best);
}

std::unique_ptr<SheetTable> SheetPicker::next() {
  const auto is_wanted = [&](const Sheet& sheet) { return !is_wanted_ || is_wanted_(sheet.name); };
  if (sheets_.empty() && next_++ == 0) {
    auto table = open_best();
    return is_wanted(table->sheet()) ? std::move(table) : nullptr;
  }
  while (next_ < sheets_.size()) {
    const Sheet& sheet = *sheets_[next_++];
    if (!is_wanted(sheet)) continue;
    if (is_pattern_ && request_.options.region &&
        Grid(workbook_, sheet, {}, false, request_.trims).peek(0) == nullptr)
      continue;
    if (auto table = open(sheet); !is_pattern_ || !table->is_empty()) return table;
  }
  return nullptr;
}

std::vector<std::uint32_t> SheetPicker::find_rivals(const SheetTable& picked,
                                                    const std::string& question) const {
  CachedFile* cached = workbook_.file().cached.get();
  if (auto known = cached != nullptr ? cached->found_sheets(question) : std::nullopt)
    return std::move(*known);
  const HeaderMatcher& matcher = request_.matcher;
  // Under missing_columns=fill, the sheet that is read may have only some of the headers.
  const std::size_t enough = std::max<std::size_t>(matcher.count_found(picked.header()), 1);
  std::vector<std::uint32_t> rivals;
  bool is_certain = true;
  // Filling merges takes a pass over the sheet, and changes no header.
  Options options = request_.options;
  options.fills_merged = false;
  const LayoutRequest request{options, matcher, request_.trims};
  for (const Sheet& sheet : workbook_.sheets()) {
    if (!may_rival(sheet, picked) || rivals.size() > kMostNamedRivals) continue;
    try {
      const auto table = try_to_open(sheet, request);
      if (table &&
          (matcher.wanted() > 0 ? matcher.count_found(table->header()) >= enough : table->holds_a_table()))
        rivals.push_back(sheet.position);
    } catch (const Error&) {
      is_certain = false;  // Damage in a sheet that is not read fails nothing.
    }
  }
  if (cached != nullptr && is_certain) cached->keep_found_sheets(question, rivals);
  return rivals;
}

void SheetPicker::warn_of_rivals(const SheetTable& picked, const std::function<std::string()>& describe_table,
                                 Reporter& reporter) {
  if (!sheets_.empty() ||
      std::ranges::none_of(workbook_.sheets(), [&](const Sheet& sheet) { return may_rival(sheet, picked); }))
    return;
  std::vector<std::string> rivals;
  for (const std::uint32_t position :
       find_rivals(picked, fmt::format("{} {}", request_.trims, describe_table())))
    rivals.push_back(rivals.size() < kMostNamedRivals ? quote_text(workbook_.sheet_at(position).name)
                                                      : "others");
  if (rivals.empty()) return;
  Problem problem{Code::kAmbiguous,
                  Action::kKept,
                  "this sheet is read, but there is also a table in " + join(rivals, ", "),
                  picked.place(),
                  {},
                  true};
  problem.advice = {"sheet='*'", "reads them all",
                    fmt::format("`sheet={}` confirms this", quote_text(picked.sheet().name))};
  reporter.report(std::move(problem));
}

}  // namespace xlsx
