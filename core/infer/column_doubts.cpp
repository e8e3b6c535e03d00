// The part of ColumnTally that doubts a column's type, and words the advice.

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "core/base/json.h"
#include "core/infer/column_advice.h"
#include "core/infer/column_tally.h"

namespace xlsx {

std::optional<ColumnTally::Reading> ColumnTally::as_numbers(Column bare) const {
  const std::vector<std::string> patterns = noted_.patterns();
  TextNumbers all = numbers_;
  if (!patterns.empty()) all.include(noted_.figures());
  const std::uint64_t converted = number_count() + (patterns.empty() ? 0 : noted_.count());
  if (!rules_->may_read_numbers || has_code_ || !all.has_one_spelling() || converted * 2 <= total())
    return std::nullopt;

  bare.type = Type{count(Kind::kReal) > 0 || all.has_fraction() ? TypeId::kDouble : TypeId::kBigInt};
  all.write_reading(rules_->rules, bare.added);
  std::string effect = "reads the column as numbers";
  if (!patterns.empty()) {
    bare.keys[ColumnKey::kFormat] = patterns.size() == 1 ? patterns[0] : to_json_array(patterns);
    effect = noted_.has_units() ? "reads the numbers without the unit" : "reads the figures alone";
  }
  if (all.has_mixed_signs()) {
    effect += ", whatever their currency";
    // Without a mark, the declared column would warn of the second currency.
    if (patterns.empty() && !rules_->has_marks && bare.added.find(Setting::kDecimalMark) == nullptr)
      bare.added.set(Setting::kDecimalMark, ".");
  }
  if (all.is_ambiguous()) effect += ", by these marks";
  return Reading{std::move(bare), converted, std::move(effect)};
}

ColumnTally::Reading ColumnTally::as_dates(Column bare) const {
  bare.type = Type{with_text(Kind::kTimestamp) > 0 ? TypeId::kTimestamp : TypeId::kDate};
  moments_.write_reading(rules_->rules, bare.added);
  return {std::move(bare), date_count(),
          moments_.is_ambiguous() ? "reads the day first" : "reads the column as dates"};
}

std::optional<ColumnTally::Doubt> ColumnTally::doubt_numbers(const Column& bare) const {
  const auto doubt = [&](const Example& example, const char* reason, const char* advice = "") {
    return Doubt{&example, advised(reason, advice), as_numbers(bare)};
  };
  if (numbers_.is_ambiguous() && (count(Kind::kInteger) + count(Kind::kReal)) * 2 <= total())
    return doubt(number_example_, "can be read as two different numbers",
                 ", which `decimal_mark` or `locale` decides");
  if (has_doubtful_plus() && numbers_.with_plus() < number_count())
    return doubt(number_example_, "stands among numbers without a sign, so a + may be part of a code");
  if (majority().first != TypeId::kText) return std::nullopt;
  if (noted_.count() > 0)
    return doubt(noted_example_, noted_.has_units() ? "carries a unit" : "is a number with a flag",
                 noted_.has_units() ? ", which a number's format can quote" : "");
  if (numbers_.has_mixed_signs())
    return doubt(number_example_, "is a number, but the column mixes currencies or percentages");
  if (!numbers_.has_reading())
    return doubt(number_example_, "is a number, but the column mixes spellings",
                 ", of which `decimal_mark` or `locale` chooses one");
  return doubt(whole_example_, "stands among both fractions and whole numbers that DOUBLE would round");
}

std::optional<ColumnTally::Doubt> ColumnTally::doubt_spelling(const Column& bare) const {
  std::optional<Doubt> doubt;
  if (numbers_.has_long_fraction()) {
    doubt = Doubt{&number_example_, "has more than 15 digits, which DOUBLE or DECIMAL would round",
                  as_numbers(bare)};
  } else if (holds_codes()) {
    return std::nullopt;
  } else if ((number_count() + noted_.count()) * 2 > total()) {
    doubt = doubt_numbers(bare);
  } else if (date_count() * 2 > total() && moments_.is_ambiguous()) {
    doubt = Doubt{&moment_example_,
                  advised("can be read as two different dates", ", which `date_format` or `locale` decides"),
                  as_dates(bare)};
  } else if (date_count() * 2 > total() && majority().first == TypeId::kText) {
    doubt = Doubt{&moment_example_, advised("is a date, but the column mixes spellings",
                                            ", which `date_format` takes as a JSON array")};
    if (moments_.has_list_of_readings()) doubt->reading = as_dates(bare);
  }
  if (!doubt) return doubt;
  const std::string start = fmt::format("the column stays TEXT: {} ", describe(doubt->example->value.get()));
  doubt->message = Message::worded(start + doubt->message.text(), start + doubt->message.reason());
  return doubt;
}

std::optional<ColumnTally::Doubt> ColumnTally::doubt_wholes(const Column& bare, TypeId type,
                                                            DateSystem system) const {
  const Rules& rules = rules_->rules;
  const std::uint64_t wholes = count(Kind::kInteger) + wholes_in_text_;
  if (wholes == 0 || wholes < number_count() || (wholes + date_count()) * 2 <= total()) return std::nullopt;
  const bool is_packed = wholes_.are_packed_dates();
  if (!is_packed) {
    system = rules.choice(Setting::kDateSystem, kDateSystemWords).value_or(system);
    const std::vector<std::string> headers = bare.headers();
    const auto is_named_so = [&] {
      return speaks_of_a_date(bare.name) || (!headers.empty() && speaks_of_a_date(headers[0]));
    };
    // The header or a date among the numbers is evidence, and both together allow a wider span of years.
    const bool are_serials =
        wholes_.are_serials(1990, 2060, system)
            ? date_count() > 0 || is_named_so()
            : date_count() > 0 && wholes_.are_serials(1910, 2099, system) && is_named_so();
    if (!are_serials) return std::nullopt;
  }
  Doubt doubt{&whole_example_, ""};
  if (!Type{type}.is_temporal()) {
    doubt.message = fmt::format("the column stays {}, though {} and its other numbers read as {}",
                                to_text(Type{type}), describe(whole_example_.value.get()),
                                is_packed ? "dates of the form yyyyMMdd" : "the serials of dates");
  }
  const bool has_text_dates = date_count() > count(Kind::kDate) + count(Kind::kTimestamp);
  const bool converts =
      (count(Kind::kInteger) == 0 || is_allowed(rules.profile(), SourceClass::kInteger, TypeId::kDate) ||
       is_allowed(rules.profile(), SourceClass::kFraction, TypeId::kDate)) &&
      (wholes_in_text_ == 0 || (is_packed && rules_->may_read_dates));
  // A declared date column refuses plain numbers below 10,000, which is a day of 1927.
  const bool are_refused = !is_packed && rules.profile() == Profile::kStandard &&
                           !wholes_.are_serials(1928, 2099, DateSystem::k1900);
  if (!converts || are_refused || (has_text_dates && (!moments_.has_reading() || moments_.is_ambiguous())))
    return doubt;

  Reading& reading = doubt.reading.emplace(as_dates(bare));
  reading.count += wholes;
  if (!is_packed) return doubt;
  const std::string* spelled = reading.column.added.find(Setting::kDateFormat);
  std::vector<std::string> patterns =
      spelled != nullptr ? parse_text_list(*spelled) : std::vector<std::string>();
  patterns.emplace_back("yyyyMMdd");
  reading.column.added.reset(Setting::kDateFormat);
  reading.column.keys[ColumnKey::kFormat] = patterns.size() == 1 ? patterns[0] : to_json_array(patterns);
  return doubt;
}

std::optional<ColumnTally::Doubt> ColumnTally::doubt_misfits(const Column& bare) const {
  const bool is_settled = rules_->rules.is_set(Setting::kOnError);
  if (is_settled) return std::nullopt;
  if (ranges_ > 1) {
    Reading labels{bare, total(), "reads the column as labels"};
    labels.column.type = Type{TypeId::kText};
    return Doubt{&range_example_,
                 fmt::format("the column is read as numbers, but has classes such as {}",
                             describe(range_example_.value.get())),
                 std::move(labels)};
  }
  auto reading = noted_.patterns().empty() && !numbers_.is_ambiguous() ? std::nullopt : as_numbers(bare);
  if (!reading) return std::nullopt;
  // One stray cell has its own entry in the log.
  const bool is_habit = noted_.has_units() && noted_.count() > 1;
  return Doubt{&noted_example_,
               is_habit ? fmt::format("some numbers carry a unit and are kept as text, such as {}",
                                      describe(noted_example_.value.get()))
                        : "",
               std::move(reading)};
}

void ColumnTally::report(const Column& column, std::optional<Doubt> doubt, std::uint64_t votes,
                         const Surroundings& table, Reporter& reporter) const {
  const Rules& rules = rules_->rules;
  const Type& type = column.type.value();
  const bool guesses_century = moments_.has_two_digit_years() && !rules.is_set(Setting::kCenturyStart);
  const bool warns_of_century = type.is_temporal() && guesses_century && moments_.has_reading();
  const bool may_be_swapped =
      type.is_temporal() && has_swappable_day_ && !has_late_day_ && moments_.has_late_days_only();
  if (!doubt && !warns_of_century && !may_be_swapped && votes == total() && marks_.empty() &&
      count(Kind::kError) == 0)
    return;

  const Reading* reading = doubt && doubt->reading ? &*doubt->reading : nullptr;
  Column advised = reading != nullptr ? reading->column : column;
  if (guesses_century && advised.type.value().is_temporal())
    advised.added.set(Setting::kCenturyStart, std::to_string(rules_->century_start));
  Advice advice = advise_declaring(advised, rules, table.infers_others);
  ColumnFix& fix = advice.column.value();
  if (reading != nullptr) fix.effect = reading->effect;
  fix.marks = marks_;
  fix.has_misfits =
      (reading != nullptr ? reading->count : votes) < total() && !rules.is_set(Setting::kOnError);
  fix.has_errors = count(Kind::kError) > 0 && !rules.is_set(Setting::kErrorCells);
  reporter.enter(advice);

  const auto warn = [&](const Example& example, Message message, bool has_fix, std::string alternative) {
    Problem problem{Code::kAmbiguous,    Action::kKept, std::move(message), example.place.value_or(Place()),
                    example.value.get(), true};
    problem.place.column_name = column.name;
    problem.on_warning = rules.on_warning();
    problem.advice = has_fix ? advice : Advice();
    problem.advice->alternative = std::move(alternative);
    reporter.report(std::move(problem));
  };
  if (doubt && !doubt->message.text().empty()) {
    const bool keeps_cells = column.added.find(Setting::kOnError) != nullptr;
    warn(*doubt->example, doubt->message, reading != nullptr,
         fmt::format("declaring it `{}{}` confirms this", to_text(type),
                     keeps_cells ? " strict=on on_error=keep" : ""));
  }
  if (may_be_swapped) {
    warn(moment_example_,
         fmt::format(
             "day and month may be swapped in the date cells: all are up to the 12th, and all later days "
             "are text, such as {}",
             quote_text(plain_text(moment_example_.value.get()))),
         false, "check the source, and declare the column's type to confirm them");
  }
  if (warns_of_century) {
    warn(moment_example_,
         fmt::format("years of two digits are read as {} to {}", rules_->century_start,
                     rules_->century_start + 99),
         true, "another `century_start` moves them");
  }
}

}  // namespace xlsx
