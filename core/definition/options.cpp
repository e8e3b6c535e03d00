#include "core/definition/options.h"

#include <array>

#include "core/base/address.h"
#include "core/base/enum_table.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/settings/settings.h"

namespace xlsx {
namespace {

/// Each sets one option and returns the way to print its value.
using Setter = std::string (*)(Options&, const Literal&);

constexpr auto kHeaderWords = std::to_array<Word<HeaderChoice::Is>>({{"auto", HeaderChoice::Is::kAuto},
                                                                     {"find", HeaderChoice::Is::kFind},
                                                                     {"true", HeaderChoice::Is::kFirstFilled},
                                                                     {"false", HeaderChoice::Is::kNone}});
constexpr auto kBlankRowsWords = std::to_array<Word<BlankRows>>(
    {{"skip", BlankRows::kSkip}, {"keep", BlankRows::kKeep}, {"stop", BlankRows::kStop}});
constexpr auto kHiddenWords = std::to_array<Word<bool>>({{"keep", false}, {"skip", true}});
constexpr auto kMergedWords = std::to_array<Word<bool>>({{"first", false}, {"fill", true}});
constexpr auto kNamesWords = std::to_array<Word<Names>>(
    {{"original", Names::kOriginal}, {"snake", Names::kSnake}, {"marked", Names::kMarked}});
constexpr auto kOtherColumnsWords = std::to_array<Word<OtherColumns>>({{"infer", OtherColumns::kInfer},
                                                                       {"ignore", OtherColumns::kIgnore},
                                                                       {"warn", OtherColumns::kWarn},
                                                                       {"fail", OtherColumns::kFail}});
constexpr auto kSubtotalsWords = std::to_array<Word<Subtotals>>({{"auto", Subtotals::kAuto},
                                                                 {"skip", Subtotals::kSkip},
                                                                 {"keep", Subtotals::kKeep},
                                                                 {"warn", Subtotals::kWarn},
                                                                 {"all", Subtotals::kAll}});

template <typename Choice, std::size_t kCount>
std::string set_choice(Choice& option, const Literal& value, const std::array<Word<Choice>, kCount>& words) {
  const Word<Choice> word = choose_word("value", value.text, words);
  option = word.meaning;
  return std::string(word.text);
}

std::string set_text(std::optional<std::string>& option, const Literal& value) {
  option = value.text;
  return quote_text(value.text);
}

std::string set_sheet(Options& options, const Literal& value) {
  options.sheet = {value.text, value.is_quoted ? std::nullopt : parse_integer<std::int64_t>(value.text)};
  return options.sheet->position ? value.text : quote_text(value.text);
}

std::string set_header(Options& options, const Literal& value) {
  using Is = HeaderChoice::Is;
  const std::string_view text = trim(value.text);
  if (!text.empty() && is_digit(text[0]) && text != "0") {
    const std::size_t colon = text.find(':');
    const auto first = parse_integer<std::uint32_t>(trim(text.substr(0, colon)));
    const auto last =
        colon == std::string_view::npos ? first : parse_integer<std::uint32_t>(trim(text.substr(colon + 1)));
    if (!first || !last || *first < 1 || *last < *first || *last > kLastRow) {
      fail("{} is not a row number or a span such as '4:5'", quote_text(text));
    }
    options.header = {Is::kRows, *first, *last};
    return *first == *last ? std::to_string(*first) : fmt::format("'{}:{}'", *first, *last);
  }
  const auto is_on = parse_switch(text);
  options.header = {};
  return set_choice(options.header.is, is_on ? Literal{*is_on ? "true" : "false"} : value, kHeaderWords);
}

std::string set_footer(Options& options, const Literal& value) {
  options.footer = parse_integer<std::uint32_t>(value.text);
  options.finds_footer = equals_ignoring_case(value.text, "find");
  if (!options.has("subtotals"))
    options.subtotals = options.footer == 0U ? Subtotals::kKeep : Subtotals::kAuto;
  if (options.footer) return std::to_string(*options.footer);
  if (!options.finds_footer && !equals_ignoring_case(value.text, "auto"))
    fail("{} is not auto, find or a count of rows", quote_text(value.text));
  return lower_ascii(value.text);
}

std::string set_start_row(Options& options, const Literal& value) {
  options.start_row = parse_integer<std::uint32_t>(value.text).value_or(0);
  if (options.start_row < 1U || options.start_row > kLastRow)
    fail("{} is not a row number", quote_text(value.text));
  return std::to_string(*options.start_row);
}

std::string set_region(Options& options, const Literal& value) {
  options.region = {value.text, value.is_quoted ? std::nullopt : parse_integer<std::int64_t>(value.text)};
  if (options.region->position.value_or(1) < 1) fail("the tables of a sheet count from 1");
  return options.region->position ? value.text : quote_text(value.text);
}

std::string set_skip_rows(Options& options, const Literal& value) {
  options.skip_rows = parse_text_list(value.text);
  options.skips_bare_number = !value.is_quoted && parse_integer<std::uint32_t>(value.text);
  return options.skips_bare_number ? value.text : quote_text(value.text);
}

std::string set_unpivot(Options& options, const Literal& value) {
  if (equals_ignoring_case(value.text, "others")) {
    options.unpivot = {true};
    return "others";
  }
  const std::string_view text = trim(value.text);
  const std::size_t colon = text.find(':');
  const auto left = parse_column(trim(text.substr(0, colon)));
  const auto right = colon == std::string_view::npos ? left : parse_column(trim(text.substr(colon + 1)));
  if (!left || !right) fail("{} is neither others nor columns such as 'C:N'", quote_text(value.text));
  options.unpivot = {false, std::min(*left, *right), std::max(*left, *right)};
  return fmt::format("'{}:{}'", column_letters(options.unpivot->left),
                     column_letters(options.unpivot->right));
}

std::string set_switch(bool& option, const Literal& value) {
  std::string word = check_switch(value.text);
  option = word == "on";
  return word;
}

struct OptionInfo {
  std::string_view key;
  Setter set;
};

// clang-format off
constexpr auto kOptions = std::to_array<OptionInfo>({
    {"sheet", set_sheet},
    {"range", [](Options& o, const Literal& v) { return set_text(o.range, v); }},
    {"header", set_header},
    {"footer", set_footer},
    {"subtotals", [](Options& o, const Literal& v) { return set_choice(o.subtotals, v, kSubtotalsWords); }},
    {"start_row", set_start_row},
    {"region", set_region},
    {"sections", [](Options& o, const Literal& v) { return set_switch(o.sections.emplace(), v); }},
    {"unpivot", set_unpivot},
    {"form", [](Options& o, const Literal& v) { return set_switch(o.is_form, v); }},
    {"stop_at", [](Options& o, const Literal& v) { return set_text(o.stop_at, v); }},
    {"skip_rows", set_skip_rows},
    {"blank_rows", [](Options& o, const Literal& v) { return set_choice(o.blank_rows, v, kBlankRowsWords); }},
    {"hidden", [](Options& o, const Literal& v) { return set_choice(o.skips_hidden, v, kHiddenWords); }},
    {"merged", [](Options& o, const Literal& v) { return set_choice(o.fills_merged, v, kMergedWords); }},
    {"names", [](Options& o, const Literal& v) { return set_choice(o.names, v, kNamesWords); }},
    {"like", [](Options& o, const Literal& v) { return set_text(o.like, v); }},
    {"other_columns", [](Options& o, const Literal& v) {
       return set_choice(o.other_columns.emplace(), v, kOtherColumnsWords);
     }},
});
// clang-format on

std::size_t option_index(std::string_view key) {
  std::size_t index = 0;
  while (index < kOptions.size() && !equals_ignoring_case(key, kOptions.at(index).key)) ++index;
  return index;
}

}  // namespace

bool Options::set(std::string_view key, const Literal& value) {
  const std::size_t index = option_index(key);
  if (index == kOptions.size()) return false;
  spellings[index] = about(kOptions.at(index).key, [&] { return kOptions.at(index).set(*this, value); });
  return true;
}

void Options::set_again(std::string_view key, const Literal& value) {
  const std::size_t index = option_index(key);
  const std::string before = spellings.at(index);
  std::vector<std::string> skipped = skip_rows;
  set(key, value);
  if (kOptions.at(index).key == "skip_rows") {
    skipped.insert(skipped.end(), skip_rows.begin(), skip_rows.end());
    set(key, {to_json_array(skipped), true});
  } else if (before != spellings.at(index) && before != "auto" && before != "find") {
    fail("{} is given twice", lower_ascii(key));
  }
}

bool Options::has(std::string_view key) const { return spellings.contains(option_index(key)); }

std::vector<std::string> Options::to_texts() const {
  std::vector<std::string> texts;
  for (const auto& [index, spelling] : spellings) {
    if (kOptions.at(index).key != "like")
      texts.push_back(fmt::format("{}={}", kOptions.at(index).key, spelling));
  }
  return texts;
}

std::vector<std::string_view> Options::keys() {
  std::vector<std::string_view> keys;
  keys.reserve(kOptions.size());
  for (const OptionInfo& option : kOptions) keys.push_back(option.key);
  return keys;
}

}  // namespace xlsx
