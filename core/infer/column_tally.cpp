#include "core/infer/column_tally.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace xlsx {

std::optional<std::string> padded_text(const Cell& cell, const Styles& styles) {
  if (!cell.value.has(Value::kZeroPadded) || cell.style >= styles.classes().size()) return std::nullopt;
  std::string shown = styles.classes()[cell.style].format->show_zero_padded(cell.value.integer);
  return shown != std::to_string(cell.value.integer) ? std::optional(std::move(shown)) : std::nullopt;
}

InferenceRules::InferenceRules(Rules in_force)
    : rules(std::move(in_force)),
      cleaner(rules),
      forms(rules),
      may_read_numbers(is_allowed(rules.profile(), SourceClass::kText, TypeId::kDouble)),
      may_read_dates(is_allowed(rules.profile(), SourceClass::kText, TypeId::kTimestamp)),
      may_read_booleans(is_allowed(rules.profile(), SourceClass::kText, TypeId::kBoolean)),
      has_marks(rules.has_marks() || forms.marks().group != Marks().group),
      has_date_patterns(rules.has_date_patterns()),
      has_patterns(has_date_patterns || rules.is_set(Setting::kTimeFormat) ||
                   rules.is_set(Setting::kIntegerFormat) || rules.is_set(Setting::kDecimalFormat)),
      century_start(static_cast<int>(rules.count(Setting::kCenturyStart))),
      plain_marks(PlainMarks::of(forms.marks())),
      may_read_plain_dates(may_read_dates && !has_patterns && !has_marks && !has_patterns_for_days(rules) &&
                           rules.list(Setting::kTimeFormat).empty() &&
                           rules.list(Setting::kIntegerFormat).empty() &&
                           rules.list(Setting::kDecimalFormat).empty()) {}

ColumnTally::ColumnTally(std::shared_ptr<InferenceRules> rules)
    : rules_(std::move(rules)),
      is_text_uncleaned_(!rules_->cleaner.touches(Kind::kText)),
      takes_words_at_a_glance_(is_text_uncleaned_ && !rules_->has_patterns) {
  for (const Kind kind : {Kind::kBlank, Kind::kBoolean, Kind::kInteger, Kind::kReal, Kind::kDate, Kind::kTime,
                          Kind::kTimestamp, Kind::kDuration}) {
    if (!rules_->cleaner.touches(kind)) plain_kinds_.add(kind);
  }
}

[[gnu::flatten]] bool ColumnTally::add_word(std::string_view text) {
  if (!takes_words_at_a_glance_) return false;
  if (read_plain_truth(text) >= 0) {
    counts_.add(rules_->may_read_booleans ? Kind::kBoolean : Kind::kText);
    return true;
  }
  const bool may_be_value = text.size() >= 5 && (is_digit(text.back()) || to_lower(text.back()) == 'm') &&
                            may_start_with_month_or_currency(text);
  if (may_be_value || is_mark(text)) return false;
  counts_.add(Kind::kText);
  return true;
}

bool ColumnTally::add_figure(std::string_view text) {
  const InferenceRules& rules = *rules_;
  if (has_code_) return false;
  // The first of each sort goes the slow way, to become the example.
  if (moment_example_.place && rules.may_read_plain_dates && is_digit(text[0]) &&
      moments_.add_plainly(text, rules.century_start))
    return true;
  PlainNumber number;
  if (!rules.may_read_numbers || !number.read(text, rules.plain_marks)) return false;
  const bool is_whole = !number.has_marks() && !number.is_negative;
  if (!(is_whole ? whole_example_ : number_example_).place ||
      !numbers_.add_plainly(text, number, rules.has_marks))
    return false;
  if (is_whole) {
    wholes_.add(number.digits);
    ++wholes_in_text_;
  }
  return true;
}

bool ColumnTally::may_start_with_month_or_currency(std::string_view text) {
  if ((text[3] == ' ' && is_digit(text[4])) || (text[2] == ' ' && is_digit(text[3]))) return true;
  const std::size_t space = text.substr(0, std::string_view("September ").size()).find(' ');
  return space != std::string_view::npos && space + 1 < text.size() && is_digit(text[space + 1]) &&
         consume_month_name(text) > 0;
}

void ColumnTally::note_day(std::int64_t moment) {
  const CivilDate date = to_civil(moment);
  has_late_day_ = date.day > 12;
  has_swappable_day_ |= date.day != date.month;
}

ColumnTally::Example* ColumnTally::add_slowly(const Cell& cell, const Styles& styles) {
  const Value value = rules_->cleaner.clean(cell.value);
  const bool is_text = cell.value.kind == Kind::kText;
  const std::size_t trimmed_size = is_text ? trim(cell.value.text()).size() : 0;
  is_cleaned_by_settings_ |= is_text ? value.size < trimmed_size : value.kind != cell.value.kind;
  if (value.kind == Kind::kText) return add_text(value.text());
  has_code_ = has_code_ || value.kind == Kind::kDecimal || (!value.is_blank() && padded_text(cell, styles));
  note_value(value);
  counts_.add(value.kind);
  return value.kind == Kind::kInteger ? &whole_example_ : nullptr;
}

ColumnTally::Example* ColumnTally::add_text(std::string_view text) {
  constexpr std::size_t kLongestReading = 100;
  InferenceRules& rules = *rules_;
  if (is_mark(text)) {
    if (std::find(marks_.begin(), marks_.end(), text) == marks_.end()) marks_.emplace_back(text);
    return nullptr;
  }
  if (rules.may_read_booleans && is_truth_word(text)) {
    counts_.add(Kind::kBoolean);
    return nullptr;
  }
  // Once a cell is a code the column is TEXT, so later text need not be examined.
  if (!has_code_ && text.size() <= kLongestReading &&
      std::any_of(text.begin(), text.end(), [](char c) { return is_digit(c) || c == '\xEF'; })) {
    const bool had_long_fraction = numbers_.has_long_fraction();
    if (rules.may_read_numbers && numbers_.add(text, rules.forms, rules.has_marks)) {
      has_code_ = numbers_.has_code();
      // The example is the first number that raises a doubt by itself.
      if (numbers_.has_long_fraction() && !had_long_fraction) number_example_ = {};
      if (!std::ranges::all_of(text, is_digit)) return &number_example_;
      wholes_.add(parse_integer<std::int64_t>(text).value_or(0));
      ++wholes_in_text_;
      return &whole_example_;
    }
    if (rules.may_read_dates && moments_.add(text, rules.forms, rules.has_date_patterns, rules.century_start))
      return &moment_example_;
    if (noted_.add(text, rules.forms, rules.has_marks)) return &noted_example_;
    if (is_number_range(text)) {
      counts_.add(Kind::kText);
      ++ranges_;
      return &range_example_;
    }
    has_dotted_groups_ = has_dotted_groups_ || is_dotted_groups(text);
  }
  counts_.add(Kind::kText);
  return nullptr;
}

std::uint64_t ColumnTally::total() const {
  return count(Kind::kBoolean) + count(Kind::kInteger) + count(Kind::kReal) + count(Kind::kText) +
         numbers_.count() + noted_.count() + with_text(Kind::kDate) + with_text(Kind::kTimestamp) +
         with_text(Kind::kTime) + with_text(Kind::kDuration);
}

std::pair<TypeId, std::uint64_t> ColumnTally::majority() const {
  const bool takes_text_numbers = numbers_.count() > 0 && numbers_.has_reading() && !numbers_.is_ambiguous();
  const bool takes_text_dates = moments_.has_reading() && !moments_.is_ambiguous();
  const auto dated = [&](Kind kind) { return takes_text_dates ? with_text(kind) : count(kind); };
  const bool has_fraction = count(Kind::kReal) > 0 || (takes_text_numbers && numbers_.has_fraction());
  // A double would round an integer beyond 2^53.
  const TypeId number_type = !has_fraction       ? TypeId::kBigInt
                             : has_long_integer_ ? TypeId::kText
                                                 : TypeId::kDouble;
  const std::array<std::pair<TypeId, std::uint64_t>, 4> votes{{
      {TypeId::kBoolean, count(Kind::kBoolean)},
      {number_type, count(Kind::kInteger) + count(Kind::kReal) + (takes_text_numbers ? numbers_.count() : 0)},
      {dated(Kind::kTimestamp) > 0 ? TypeId::kTimestamp : TypeId::kDate,
       dated(Kind::kDate) + dated(Kind::kTimestamp)},
      {with_text(Kind::kDuration) > 0 ? TypeId::kDuration : TypeId::kTime,
       with_text(Kind::kTime) + with_text(Kind::kDuration)},
  }};
  for (const auto& vote : votes) {
    if (vote.second * 2 > total()) return vote;
  }
  return {TypeId::kText, total()};
}

bool ColumnTally::has_doubtful_plus() const {
  const bool has_amounts = wholes_.has_negative() || numbers_.has_negative() || count(Kind::kReal) > 0 ||
                           (numbers_.has_one_spelling() && numbers_.has_fraction());
  return numbers_.with_plus() > 0 && !has_amounts;
}

bool ColumnTally::holds_codes() const {
  if (has_code_) return true;
  // Only a column that is mostly numbers can be codes: one stray cell among dates must not decide its type.
  if (number_count() * 2 <= total()) return false;
  return has_dotted_groups_ || (has_doubtful_plus() && numbers_.with_plus() == number_count()) ||
         numbers_.are_codes_together(rules_->forms.marks());
}

void ColumnTally::write_settings(Column& column, std::uint64_t votes) const {
  const Rules& rules = rules_->rules;
  const Type& type = column.type.value();
  if (votes < total() || !marks_.empty()) column.added.set(Setting::kOnError, "keep");
  if (count(Kind::kError) > 0) column.added.set(Setting::kErrorCells, "null");
  for (const Setting setting : {Setting::kNullValues, Setting::kPadding}) {
    if (is_cleaned_by_settings_ && rules.is_set(setting))
      column.added.set(setting, *rules.users().find(setting));
  }
  if (type.is_number() && numbers_.count() > 0 && numbers_.has_reading() && !numbers_.is_ambiguous())
    numbers_.write_reading(rules, column.added);
  if (type.id == TypeId::kBigInt && numbers_.with_plus() > 0) write_signed_reading(rules, column.added);
  if (type.is_temporal()) moments_.write_reading(rules, column.added);
}

void ColumnTally::decide(Column& column, const Surroundings& table, Reporter& reporter) const {
  column.is_inferred = true;
  std::optional<Doubt> doubt = doubt_spelling(column);
  const auto [type, votes] = holds_codes() || doubt ? std::pair(TypeId::kText, total()) : majority();
  if (!doubt && !holds_codes()) doubt = doubt_wholes(column, type, table.date_system);
  if (!doubt && Type{type}.is_number()) doubt = doubt_misfits(column);
  column.type = Type{type};
  if (type != TypeId::kText) write_settings(column, votes);
  if (type != TypeId::kText || doubt) report(column, std::move(doubt), votes, table, reporter);
}

}  // namespace xlsx
