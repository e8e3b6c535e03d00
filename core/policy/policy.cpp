#include "core/policy/policy.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/policy/complaint.h"
#include "core/policy/defaults.h"

namespace xlsx {
namespace {

std::optional<Setting> fail_null_in_force(const Type& target, const Rules& rules,
                                          const Provenance& provenance) {
  const std::optional<Type>& from = provenance.type;
  if (from && from->family() == target.family()) return std::nullopt;
  const Type& type = from ? *from : target;
  std::optional<Setting> setting;
  if (type.family() == Family::kText) setting = Setting::kFailNullString;
  if (type.family() == Family::kBoolean) setting = Setting::kFailNullBoolean;
  if (type.is_number()) setting = Setting::kFailNullNumeric;
  if (type.is_temporal()) setting = Setting::kFailNullDate;
  return setting && rules.is_on(*setting) ? setting : std::nullopt;
}

bool takes_text_as_it_is(const Type& type) {
  return type.family() == Family::kText || type.id == TypeId::kAny;
}

Action action_of(Remedy remedy) {
  switch (remedy) {
    case Remedy::kReject: return Action::kRejected;
    case Remedy::kDefault: return Action::kDefaulted;
    case Remedy::kNull: return Action::kNulled;
    case Remedy::kKeep: return Action::kKept;
    case Remedy::kFail: break;
  }
  return Action::kFailed;
}

bool is_dropping(const Problem& problem) {
  return problem.action == Action::kRejected || problem.action == Action::kFailed;
}

}  // namespace

void Findings::locate(std::size_t first, const Place& place) {
  for (std::size_t i = first; i < problems_.size(); ++i) problems_[i].place = place;
}

bool Findings::drops_row() const { return std::any_of(problems_.begin(), problems_.end(), is_dropping); }

std::string Findings::reasons() const {
  std::vector<std::string> lines;
  for (const Problem& problem : problems_) {
    if (!is_dropping(problem)) continue;
    const std::optional<std::string>& column = problem.place.column_name;
    // Programs look for SQLite's own words about a constraint.
    const std::string why = problem.code == Code::kConstraint ? problem.full_message() : problem.reason();
    std::string& line = lines.emplace_back(column ? *column + ": " + why : why);
    std::replace_if(
        line.begin(), line.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
  }
  return join(lines, "\n");
}

bool Findings::settle(Reporter& reporter) {
  for (Problem& problem : problems_) reporter.apply_on_warning(problem);
  const bool stays = !drops_row();
  std::vector<Problem> problems = std::exchange(problems_, {});
  const auto failure = std::find_if(problems.begin(), problems.end(),
                                    [](const Problem& problem) { return problem.action == Action::kFailed; });
  if (failure != problems.end()) reporter.report(std::move(*failure));
  for (Problem& problem : problems) {
    if (!stays) problem.action = Action::kRejected;
    reporter.record(std::move(problem));
  }
  return stays;
}

Policy::Policy(Demands demands, const Rules& rules, const Provenance& provenance)
    : demands_(std::move(demands)),
      profile_(rules.profile()),
      converter_(demands_.type, rules, provenance),
      cleaner_(rules, !provenance.is_workbook && takes_text_as_it_is(demands_.type)),
      on_error_(rules.choice(Setting::kOnError, kRemedyWords)),
      on_overflow_(rules.choice(Setting::kOnOverflow, kRemedyWords)),
      error_cells_(rules.choice(Setting::kErrorCells, kErrorCellsWords)),
      terminators_(rules.choice(Setting::kTerminators, kTerminatorsWords)),
      incomplete_(rules.choice(Setting::kIncomplete, kIncompleteWords)),
      is_on_error_guessed_(rules.is_guessed(Setting::kOnError)),
      is_on_overflow_guessed_(rules.is_guessed(Setting::kOnOverflow)),
      is_error_cells_guessed_(rules.is_guessed(Setting::kErrorCells)),
      on_warning_(rules.on_warning()),
      fail_null_(fail_null_in_force(demands_.type, rules, provenance)) {
  if (demands_.default_literal) {
    const Value literal = demands_.default_literal->get();
    remedy_default_ = convert_default(literal, demands_.type, rules);
    if (!remedy_default_) fail("DEFAULT: cannot convert {} to {}", describe(literal), to_text(demands_.type));
    default_ = *remedy_default_;
  } else if (on_error_ == Remedy::kDefault || on_overflow_ == Remedy::kDefault) {
    remedy_default_ = default_from_settings(demands_.type, rules);
  }
}

Policy::Shortcuts Policy::shortcuts() const {
  Shortcuts shortcuts{
      converter_.unchanged_kinds(), converter_.widens_integers() && !cleaner_.touches(Kind::kInteger),
      converter_.has_plain_spelling() && !cleaner_.touches(Kind::kText) && terminators_ == Terminators::kYes};
  for (const Kind kind : {Kind::kText, Kind::kInteger, Kind::kReal}) {
    if (cleaner_.touches(kind)) shortcuts.unchanged.remove(kind);
  }
  if (terminators_ != Terminators::kYes) shortcuts.unchanged.remove(Kind::kText);
  if (!demands_.is_not_null && !fail_null_ && default_.get().is_blank() &&
      incomplete_ == Incomplete::kRetain) {
    shortcuts.unchanged.add(Kind::kBlank);
  }
  return shortcuts;
}

Value Policy::apply(const Value& input, Findings& findings) {
  Value value = cleaner_.clean(converter_.in_date_system(input));
  if (value.kind == Kind::kText && terminators_ != Terminators::kYes)
    value = cut_at_terminator(value, findings);
  if (value.is_blank()) return apply_to_blank(findings);
  return value.kind == Kind::kError ? apply_to_error(value, findings) : convert(value, findings);
}

Value Policy::convert(const Value& value, Findings& findings) {
  Value result;
  if (const Converter::Result mismatch = converter_.convert(value, result))
    return refuse(value, *mismatch, findings);
  if (value.kind == Kind::kText && spellings_) {
    if (auto doubt = spellings_->note(value, converter_.last_typed()))
      add(std::move(*doubt), false, findings);
  }
  return demands_.type.id == TypeId::kChar ? complete(result, findings) : result;
}

void Policy::end_sheet(Reporter& reporter) {
  std::optional<Problem> doubt = spellings_ ? spellings_->end_sheet() : std::nullopt;
  if (!doubt) return;
  doubt->on_warning = on_warning_;
  reporter.report(std::move(*doubt));
}

void Policy::leave_sheet(Reporter& reporter) {
  on_warning_ = OnWarning::kLog;
  end_sheet(reporter);
}

Value Policy::refuse(const Value& value, const Mismatch& mismatch, Findings& findings) const {
  std::string text = fmt::format("cannot convert {} to {}", describe(value), to_text(demands_.type));
  if (*mismatch.hint != 0) text += fmt::format(" ({})", mismatch.hint);
  return remedy(value, mismatch.code,
                Message::worded(std::move(text), complain_of(value, demands_.type, mismatch)), findings,
                mismatch.advice);
}

Value Policy::apply_to_blank(Findings& findings) {
  const Value value = default_.get();
  if (!value.is_blank()) return value;
  if (demands_.is_not_null)
    return remedy({}, Code::kNull,
                  Message::worded("it is blank, and the column is NOT NULL", "it must not be blank"),
                  findings);
  if (!fail_null_) return {};
  return remedy({}, Code::kNull,
                Message::worded(fmt::format("it is blank, and `{}` is on", info_of(*fail_null_).key),
                                "it must not be blank"),
                findings);
}

Value Policy::apply_to_error(const Value& cell, Findings& findings) {
  if (error_cells_ == ErrorCells::kConvert) return convert(cell, findings);
  const std::string message = fmt::format("the cell holds the error {}", shorten(cell.text(), 40));
  if (error_cells_ == ErrorCells::kFail && is_on_error_guessed_) {
    // The user asked for a failure, so an `on_error=keep` that inference guessed must not override it.
    findings.add(
        {Code::kErrorCell, Action::kFailed, advised(message, ", and `error_cells` is fail"), Place(), cell});
    return {};
  }
  if (error_cells_ == ErrorCells::kFail)
    return remedy(cell, Code::kErrorCell, advised(message, ", and `error_cells` is fail"), findings);
  add({Code::kErrorCell, Action::kNulled, advised(message, ", which `error_cells=null` reads as NULL"),
       Place(), cell, is_error_cells_guessed_},
      true, findings);
  return {};
}

Value Policy::cut_at_terminator(const Value& text, Findings& findings) const {
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size; ++at) {
    if (terminators_ == Terminators::kQuoted && text.chars[at] == '"') is_quoted = !is_quoted;
    if (is_quoted || (text.chars[at] != '\n' && text.chars[at] != '\r')) continue;
    findings.add({Code::kTerminator, Action::kChanged,
                  advised("the text is cut at a line break", ", as `terminators` says"), Place(), text});
    return cleaner_.clean(Value::of_text(text.text().substr(0, at)));
  }
  return text;
}

Value Policy::complete(const Value& text, Findings& findings) {
  if (cleaner_.padding().empty() && incomplete_ == Incomplete::kRetain) return text;
  const std::size_t length = count_characters(text.text());
  if (length >= demands_.type.length) return text;
  if (cleaner_.padding().empty()) {
    return apply_incomplete(
        text,
        Message::worded(fmt::format("{} is short for {}", describe(text), to_text(demands_.type)),
                        fmt::format("{} is shorter than {} characters", quote_text(shorten(text.text(), 80)),
                                    demands_.type.length)),
        findings);
  }
  padded_ = pad(text.text(), demands_.type.length, cleaner_.padding());
  return Value::of_text(padded_);
}

Value Policy::apply_past_row_end(Findings& findings) {
  if (incomplete_ == Incomplete::kRetain) return apply_to_blank(findings);
  const Value value = apply_incomplete({}, "the row ends before this column", findings);
  return incomplete_ == Incomplete::kRetainWarn ? apply_to_blank(findings) : value;
}

Value Policy::apply_incomplete(const Value& value, Message message, Findings& findings) const {
  if (incomplete_ == Incomplete::kRetain) return value;
  const bool replaces = incomplete_ == Incomplete::kReplaceWarn || incomplete_ == Incomplete::kReplace;
  const Value result = replaces ? default_.get() : value;
  const bool yields_null = replaces && result.is_blank();
  if (incomplete_ == Incomplete::kReplace && !(yields_null && demands_.is_not_null)) return result;
  Action action = yields_null ? Action::kNulled : replaces ? Action::kDefaulted : Action::kKept;
  if (incomplete_ == Incomplete::kDiscardWarn) action = Action::kRejected;
  if (incomplete_ == Incomplete::kError) {
    action = Action::kFailed;
    message.advise(", and `incomplete` is error");
  }
  add({Code::kIncomplete, action, std::move(message), Place(), value}, yields_null, findings);
  return result;
}

Value Policy::fill(Findings& findings) {
  return demands_.is_not_null ? apply_to_blank(findings) : default_.get();
}

Value Policy::remedy(const Value& value, Code code, Message message, Findings& findings,
                     std::string_view advice) const {
  const bool is_overflow = code == Code::kOverflow && demands_.type.family() != Family::kText;
  Remedy remedy = is_overflow ? on_overflow_ : on_error_;
  Value result = remedy == Remedy::kKeep && value.kind != Kind::kDecimal ? value : Value();
  // A kept decimal becomes text, because a double would lose some of its digits.
  if (remedy == Remedy::kKeep && value.kind == Kind::kDecimal) result = Value::of_text(value.text());
  const bool is_guessed = is_overflow ? is_on_overflow_guessed_ : is_on_error_guessed_;
  // The advisor speaks for the whole column.
  if (!advice.empty() && !(is_guessed && advisor_)) message.advise(fmt::format("; {}", advice));
  if (remedy == Remedy::kFail && advice.empty()) {
    message.advise(fmt::format("; to go on, set `{}` to reject{}", is_overflow ? "on_overflow" : "on_error",
                               demands_.is_not_null ? " or default" : ", null, default or keep"));
  } else if (remedy == Remedy::kDefault && remedy_default_) {
    result = remedy_default_->get();
  } else if (remedy == Remedy::kDefault) {
    remedy = Remedy::kFail;
    message.advise("; the default of its type does not fit the column either, so give it a `DEFAULT`");
  }
  add({code, action_of(remedy), std::move(message), Place(), value, is_guessed}, result.is_blank(), findings);
  return result;
}

void Policy::refuse_duplicate(const Value& value, std::string message, Findings& findings) const {
  const bool rejects = on_error_ == Remedy::kReject;

  findings.add({Code::kDuplicateKey, rejects ? Action::kRejected : Action::kFailed,
                advised(std::move(message), rejects ? "" : "; to go on, set `on_error` to reject"), Place(),
                value});
}

void Policy::warn(Code code, Action action, const Value& value, Message message, Findings& findings) const {
  add({code, action, std::move(message), Place(), value, true}, false, findings);
}

void Policy::add(Problem problem, bool yields_null, Findings& findings) const {
  if (!is_dropping(problem) && yields_null && demands_.is_not_null) {
    problem.action = Action::kFailed;
    problem.is_warning = false;
    problem.message.advise(problem.code == Code::kNull
                               ? "; give it a `DEFAULT`, or set `on_error` to reject"
                               : "; the column is NOT NULL, so it cannot be NULL instead");
  }
  constexpr std::array kOfType{Code::kInvalid, Code::kNotAllowed, Code::kOverflow, Code::kErrorCell};
  if (problem.is_warning && advisor_ && std::ranges::find(kOfType, problem.code) != kOfType.end())
    problem.advice = advisor_(problem);
  problem.on_warning = on_warning_;
  findings.add(std::move(problem));
}

}  // namespace xlsx
