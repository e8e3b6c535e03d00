#include "core/format/delimited/dialect.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "core/base/text.h"
#include "core/base/utf8.h"

namespace xlsx::delimited {
namespace {

/// Of two that are alike in all else, the earlier is the less likely to be part of a field.
constexpr std::string_view kCandidates = "\t;|,";
constexpr std::size_t kComma = 3;

/// The marks of one record that stand outside quotes.
struct Marked {
  std::array<std::uint32_t, kCandidates.size()> counts{};
  bool has_comma_beside_words = false;
  bool follows_gap = false;
};

/// Where a field in quotes ends; npos if it does not.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find(text[opening], opening + 1);
  while (at != std::string_view::npos && at + 1 < text.size() && text[at + 1] == text[at])
    at = text.find(text[at], at + 2);
  return at;
}

/// The records that are not empty. A quote opens after any candidate, so all have the same records.
std::vector<Marked> count_marks(std::string_view text, bool is_all, std::string_view quote) {
  constexpr std::size_t kMostRecords = 1000;
  std::vector<Marked> records;
  Marked record;
  bool is_empty = true;
  bool is_field_start = true;
  for (std::size_t at = 0; at < text.size() && records.size() < kMostRecords; ++at) {
    const char c = text[at];
    if (c == '\n' || c == '\r') {
      if (c == '\r' && text.substr(at + 1).starts_with('\n')) continue;
      if (!is_empty) records.push_back(record);
      record = {.follows_gap = is_empty};
      is_empty = is_field_start = true;
      continue;
    }
    if (c == ' ') continue;
    is_empty = false;
    if (is_field_start && quote.starts_with(c)) at = std::min(closing_quote(text, at), text.size());
    const std::size_t candidate = is_digit(c) || is_letter(c) ? std::string_view::npos : kCandidates.find(c);
    is_field_start = candidate != std::string_view::npos;
    if (is_field_start) ++record.counts[candidate];
    if (candidate == kComma &&
        (at == 0 || at + 1 == text.size() || !is_digit(text[at - 1]) || !is_digit(text[at + 1])))
      record.has_comma_beside_words = true;
  }
  if (!is_empty && (is_all || records.empty())) records.push_back(record);
  return records;
}

/// How one candidate splits the records.
struct Fit {
  std::size_t candidate = 0;
  /// How many marks most of the records that it splits have.
  std::uint32_t usual = 0;
  /// The record where its table starts, below any titles.
  std::size_t start = 0;
  std::size_t split = 0;
  /// The most records in a row that have the usual count.
  std::size_t longest_run = 0;
  std::size_t evenness = 0;
  bool is_between_digits = false;

  [[nodiscard]] std::string mark() const { return {kCandidates[candidate]}; }
};

std::uint32_t usual_count(const std::vector<Marked>& records, std::size_t candidate) {
  std::map<std::uint32_t, std::size_t> tally;
  for (const Marked& record : records) ++tally[record.counts[candidate]];
  std::pair<std::size_t, std::uint32_t> most{0, 0};
  for (const auto& [count, times] : tally) {
    if (count > 0) most = std::max(most, {times, count});
  }
  return most.second;
}

Fit fit_of(const std::vector<Marked>& records, std::size_t candidate) {
  constexpr std::size_t kMostTitles = 5;
  Fit fit{candidate, usual_count(records, candidate)};
  if (fit.usual == 0) return fit;
  std::size_t run = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    run = records[i].counts[candidate] != fit.usual ? 0 : records[i].follows_gap ? 1 : run + 1;
    if (run > fit.longest_run && run <= 2) fit.start = i + 1 - run;
    fit.longest_run = std::max(fit.longest_run, run);
  }
  std::size_t between_digits = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const std::uint32_t count = records[i].counts[candidate];
    if (count == 0) continue;
    ++fit.split;
    if (i >= fit.start || fit.split > kMostTitles) fit.evenness += count == fit.usual ? 2 : 1;
    if (candidate == kComma && !records[i].has_comma_beside_words) ++between_digits;
  }
  fit.is_between_digits = 2 * between_digits > fit.split;
  return fit;
}

/// Whether the commas are decimal marks within the fields of `other`.
bool yields_to(const Fit& comma, const Fit& other, const std::vector<Marked>& records) {
  if (!comma.is_between_digits || other.usual == 0 || 10 * other.split < 9 * (comma.split - 1)) return false;
  const bool splits_header = records[comma.start].has_comma_beside_words && other.start > comma.start;
  return splits_header ? other.usual > comma.usual && other.evenness + 2 >= comma.evenness
                       : 2 * other.split > comma.split;
}

/// Whether it splits only a few records here and there, as in a list of names.
bool is_scattered(const Fit& fit, const std::vector<Marked>& records) {
  const bool ends_text = fit.longest_run == 2 && fit.start + 2 == records.size() &&
                         (fit.usual > 1 || records[fit.start].follows_gap);
  return fit.mark() != "\t" && records[0].counts[fit.candidate] == 0 && 2 * fit.split <= records.size() &&
         fit.longest_run < 3 && !ends_text && fit.usual < 3;
}

}  // namespace

SeparatorLine find_separator_line(std::string_view head) {
  std::string_view line = head.substr(0, head.find_first_of("\r\n"));
  const std::size_t size =
      std::min(line.size() + (head.substr(line.size()).starts_with("\r\n") ? 2 : 1), head.size());
  if (line.size() > 6 && line.starts_with('"') && line.ends_with('"')) line = line.substr(1, line.size() - 2);
  if (line.size() <= 4 || !equals_ignoring_case(line.substr(0, 4), "sep=")) return {};
  line.remove_prefix(4);
  if (line == "\\t") return {"\t", size};
  const std::string_view mark = line.substr(0, first_character(line).size);
  // A program that has read the line as a record pads it with more of them.
  if (line.find_first_not_of(std::string(mark) + ' ') != std::string_view::npos) return {};
  return {std::string(mark), size};
}

Delimiter find_delimiter(std::string_view head, bool is_all, std::string_view quote) {
  const std::vector<Marked> records = count_marks(head, is_all, quote);
  std::vector<Fit> fits;
  for (std::size_t candidate = 0; candidate < kCandidates.size(); ++candidate)
    fits.push_back(fit_of(records, candidate));
  if (std::ranges::any_of(fits, [&](const Fit& other) {
        return other.candidate != kComma && yields_to(fits[kComma], other, records);
      }))
    fits.pop_back();
  std::ranges::stable_sort(fits, [](const Fit& a, const Fit& b) {
    return std::tuple(a.evenness, !a.is_between_digits, a.usual) >
           std::tuple(b.evenness, !b.is_between_digits, b.usual);
  });
  const Fit& best = fits[0];
  const Fit& second = fits[1];
  if (best.usual == 0) return {};
  if (is_scattered(best, records)) return {"", best.split > 1 ? best.mark() : ""};
  // One header over numbers such as 1,5 may also be a title over two columns.
  const bool is_one_column_of_amounts = best.is_between_digits && best.usual == 1 &&
                                        records[0].counts[kComma] == 0 &&
                                        std::ranges::none_of(records, &Marked::has_comma_beside_words);
  if (is_one_column_of_amounts) return {"", best.split + 1 == records.size() ? best.mark() : ""};
  return {best.mark(), second.evenness == best.evenness && !second.is_between_digits ? second.mark() : ""};
}

}  // namespace xlsx::delimited
