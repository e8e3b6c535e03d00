#include "core/read/cells/text_doubts.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/layout/rows/notes.h"

namespace xlsx {
namespace {

Place place_of_address(const Workbook& workbook, const Sheet& sheet, Address address) {
  Place place = place_of(workbook, sheet);
  place.row = address.row;
  place.column = address.column;
  return place;
}

void warn_of_windows_1252(Place place, Reporter& reporter) {
  reporter.warn(Code::kAmbiguous, Action::kKept, std::move(place),
                advised("the workbook does not say how its text is encoded, so it is read as Windows-1252",
                        "; set `encoding`, such as to 'windows-1252' or 'windows-1251'"));
}

void warn_of_rival_delimiter(const Delimiter& delimiter, Place place, Reporter& reporter) {
  const auto shown = [](const std::string& mark) { return quote_text(Delimiter::spelled(mark)); };
  // The setting is for every file of a pattern, so it is advised only if it is right for all.
  reporter.vote("delimiter", delimiter.used.empty() ? "" : "delimiter=" + shown(delimiter.used));
  if (delimiter.rival.empty()) return;
  Problem problem{
      Code::kAmbiguous, Action::kKept,
      delimiter.used.empty()
          ? fmt::format("the text is read as one column, but {} may be its delimiter", shown(delimiter.rival))
          : fmt::format("{} is taken for the delimiter, but {} fits as well", shown(delimiter.used),
                        shown(delimiter.rival)),
      std::move(place)};
  problem.is_warning = true;
  const std::string other_way = fmt::format("`delimiter={}` reads it the other way", shown(delimiter.rival));
  Advice& advice = problem.advice.emplace();
  advice.effect = "confirms this";
  advice.alternative = other_way;
  if (delimiter.used.empty()) {
    advice.fix = "delimiter='tab'";
  } else {
    advice.is = Advice::Is::kVoted;
    advice.subject = "delimiter";
  }
  reporter.report(std::move(problem));
}

}  // namespace

void warn_of_guessed_reading(Workbook& workbook, const Sheet& sheet, const Area& area, Reporter& reporter) {
  if (const Delimiter* delimiter = workbook.delimiter())
    return warn_of_rival_delimiter(*delimiter, place_of(workbook, sheet), reporter);
  if (const auto cell = workbook.find_guessed_text(sheet, area)) {
    warn_of_windows_1252(place_of_address(workbook, sheet, *cell), reporter);
  } else if (!area.is_one_cell()) {
    warn_of_guessed_text(workbook, sheet, sheet.name, reporter);
  }
}

void warn_of_guessed_text(const Workbook& workbook, const Sheet& sheet, std::string_view text,
                          Reporter& reporter) {
  if (workbook.guesses_encoding() && !is_all_ascii(text))
    warn_of_windows_1252(place_of(workbook, sheet), reporter);
}

void warn_of_missing_calendar(Workbook& workbook, const Sheet& sheet, std::uint32_t row, const Cell& cell,
                              Reporter& reporter) {
  reporter.warn(Code::kInvalid, Action::kNulled, place_of_address(workbook, sheet, {row, cell.column}),
                missing_calendar_message(workbook.styles().format_code(cell.style)));
}

Message missing_calendar_message(std::string_view code) {
  return advised(fmt::format("the format {} uses a calendar that is not supported, so its text is NULL",
                             quote_text(shorten(code, 80))),
                 "; show the value with another format");
}

}  // namespace xlsx
