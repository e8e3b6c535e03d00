#include "core/numfmt/format_code.h"

#include <algorithm>
#include <utility>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/numfmt/format_dialects.h"

namespace xlsx {
namespace {

using TokenIs = FormatToken::Is;

bool starts_with_word(std::string_view code, std::string_view word) {
  return equals_ignoring_case(code.substr(0, word.size()), word);
}

std::size_t half_day_length(std::string_view code) {
  for (const std::string_view spelling : {"AM/PM", "A/P", "上午/下午"}) {
    if (starts_with_word(code, spelling)) return spelling.size();
  }
  return 0;
}

/// How often the first letter of `code` stands there, in either case.
std::size_t repeat_count(std::string_view code) {
  std::size_t count = 0;
  while (count < code.size() && to_lower(code[count]) == to_lower(code[0])) ++count;
  return count;
}

/// What a run of one letter stands for.
TokenIs field_of(std::string_view run) {
  switch (to_lower(run[0])) {
    case 'g': return TokenIs::kEra;
    case 'y': return TokenIs::kYear;
    case 'e': return TokenIs::kEraYear;
    case 'b': return TokenIs::kBuddhistYear;
    case 'm': return TokenIs::kMonth;
    case 'd': return TokenIs::kDays;
    case 'h': return TokenIs::kHours;
    case 's': return TokenIs::kSeconds;
    case 'a': return run.size() >= 3 ? TokenIs::kWeekday : TokenIs::kLiteral;
    default: return TokenIs::kLiteral;
  }
}

/// Whether unquoted letters are a word such as `Standard` or `Yes`, and not fields such as `ddThh`.
bool is_unquoted_word(std::string_view letters) {
  if (letters.size() > 2 && letters[0] == 'T') letters.remove_prefix(1);
  const std::size_t first = repeat_count(letters);
  if (first >= 2 && field_of(letters.substr(0, first)) != TokenIs::kLiteral) return false;
  const std::string lower = lower_ascii(letters);
  return lower.find_first_not_of(lower.find('e') == std::string::npos ? "ymdhsgb" : "gemd") !=
         std::string::npos;
}

std::optional<FormatCondition> parse_condition(std::string_view text) {
  const std::string_view relation = text.substr(0, text.find_first_not_of("<=>"));
  const auto bound = parse_double(trim(text.substr(relation.size())));
  if (relation.empty() || !bound) return std::nullopt;
  const auto has = [&](char sign) { return relation.find(sign) != std::string_view::npos; };
  return FormatCondition{has('<'), has('='), has('>'), *bound};
}

constexpr std::size_t kMostSections = 4;

/// Whether the text in a pair of brackets is a colour, or the name of a system of digits or a calendar.
bool is_known_modifier(std::string_view inside) {
  const std::string lower = lower_ascii(inside);
  std::string_view rest = lower;
  const int most = consume(rest, "color") ? 56 : consume(rest, "dbnum") ? 4 : 0;
  if (const auto number = parse_integer<int>(trim(rest))) return *number >= 1 && *number <= most;
  const auto words = split_words("black blue cyan green magenta red white yellow eng hij jpn twn");
  return std::ranges::find(words, lower) != words.end();
}

/// Splits the sections of a code into tokens, each by its own spelling alone.
class FormatLexer {
 public:
  explicit FormatLexer(std::string_view code) : rest_(code) {}

  FormatSection take_section() {
    has_digit_ = false;
    while (!rest_.empty() && rest_[0] != ';') take_token();
    return std::exchange(section_, {});
  }
  bool take_semicolon() { return consume(rest_, ";"); }
  /// The first spelling so far that Excel would refuse, or nothing.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// The other languages' words for General so far, as parts of the code.
  [[nodiscard]] const std::vector<std::string_view>& foreign_generals() const { return foreign_generals_; }

 private:
  void note_fault(std::string fault) {
    if (fault_.empty()) fault_ = std::move(fault);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// Takes an opening quote or bracket, and returns the text from there to `end`.
  std::string_view take_enclosed(char end) {
    take(1);
    const std::string_view inside = take(rest_.find(end));
    if (take(1).empty()) note_fault(std::string("it lacks a closing ") + end);
    return inside;
  }

  /// Takes a prefix such as a backslash, and returns the character that it applies to.
  std::string_view take_marked() {
    const std::string_view mark = take(1);
    if (rest_.empty()) note_fault("nothing follows its last " + std::string(mark));
    std::size_t size = 1;
    while (size < rest_.size() && (static_cast<unsigned char>(rest_[size]) & 0xC0U) == 0x80) ++size;
    return take(size);
  }

  void add(TokenIs is, std::string_view text) {
    std::vector<FormatToken>& tokens = section_.tokens;
    if (is == TokenIs::kLiteral && !tokens.empty() && tokens.back().is == is) {
      tokens.back().text += text;
    } else if (!text.empty()) {
      tokens.push_back({is, std::string(text)});
    }
    has_digit_ |= is == TokenIs::kDigit;
  }

  void take_token() {
    switch (rest_[0]) {
      case '"': return add(TokenIs::kLiteral, take_enclosed('"'));
      case '[': return add_bracket(take_enclosed(']'));
      case '\\': return add(TokenIs::kLiteral, take_marked());
      case '_': return add(TokenIs::kGap, take_marked());
      case '*': return add(TokenIs::kFill, take_marked());
      case '@': return add(TokenIs::kText, take(1));
      case '0':
      case '#':
      case '?': return add(TokenIs::kDigit, take(1));
      case '%': return add(TokenIs::kPercent, take(1));
      case '/': return add(TokenIs::kFractionBar, take(1));
      case '.':
      case ',': return take_mark();
      default: return take_word();
    }
  }

  void add_bracket(std::string_view inside) {
    if (consume(inside, "$")) {
      const std::string_view currency = inside.substr(0, inside.find('-'));
      add(TokenIs::kLiteral, currency);
      section_.locale = inside.substr(std::min(currency.size() + 1, inside.size()));
      if (const unsigned calendar = calendar_of_tag(section_.locale)) section_.calendar = calendar;
    } else if (equals_ignoring_case(inside, "hij")) {
      section_.calendar = calendar_id::kHijri;
    } else if (const auto condition = parse_condition(inside)) {
      section_.condition = condition;
      section_.is_for_negatives = !condition->takes_greater && condition->bound <= 0 && !condition->holds(0);
    } else if (!inside.empty() && repeat_count(inside) == inside.size() &&
               std::string_view("hms").find(to_lower(inside[0])) != std::string_view::npos) {
      add(TokenIs::kElapsed, inside);
    } else if (!is_known_modifier(inside)) {
      note_fault("[" + std::string(inside) + "] is no colour, condition or currency");
    }
  }

  void take_mark() {
    const FormatToken* last = section_.tokens.empty() ? nullptr : &section_.tokens.back();
    const bool follows_seconds = last != nullptr && last->is_field() && to_lower(last->text[0]) == 's';
    if (follows_seconds && rest_.substr(1).starts_with('0')) {
      add(TokenIs::kSubsecond, take(rest_.find_first_not_of('0', 1)));
    } else {
      const TokenIs mark = rest_[0] == '.' ? TokenIs::kPoint : TokenIs::kComma;
      add(mark, take(1));
    }
  }

  /// Takes `B1` or `B2`, which choose a calendar, or another language's word for General.
  bool take_dialect_word() {
    if (starts_with_word(rest_, "B1") || starts_with_word(rest_, "B2")) {
      section_.calendar = take(2)[1] == '1' ? calendar_id::kGregorian : calendar_id::kHijri;
      return true;
    }
    const std::string_view general = take(foreign_general_size(rest_));
    if (!general.empty()) foreign_generals_.push_back(general);
    add(TokenIs::kGeneral, general);
    return !general.empty();
  }

  void take_word() {
    if (!has_digit_ && take_dialect_word()) return;
    constexpr std::string_view kGeneral = "General";
    if (starts_with_word(rest_, kGeneral)) return add(TokenIs::kGeneral, take(kGeneral.size()));
    if (const std::size_t length = half_day_length(rest_)) return add(TokenIs::kHalfDay, take(length));
    if (has_digit_ && (starts_with_word(rest_, "E+") || starts_with_word(rest_, "E-")))
      return add(TokenIs::kExponent, take(2));
    if (!is_letter(rest_[0])) return add(TokenIs::kLiteral, take(1));

    std::size_t size = 1;
    while (size < rest_.size() && is_letter(rest_[size]) && half_day_length(rest_.substr(size)) == 0) ++size;
    std::string_view letters = take(size);
    const bool is_word = is_unquoted_word(letters);
    if (lower_ascii(letters).find_first_of(is_word ? "bdehmnsy" : "n") != std::string::npos)
      note_fault("the text " + std::string(letters) + " must be in double quotes");
    if (is_word) return add(TokenIs::kLiteral, letters);
    for (std::size_t count = 0; (count = repeat_count(letters)) > 0; letters.remove_prefix(count)) {
      add(field_of(letters.substr(0, count)), letters.substr(0, count));
    }
  }

  std::string_view rest_;
  FormatSection section_;
  bool has_digit_ = false;
  std::string fault_;
  std::vector<std::string_view> foreign_generals_;
};

/// Why Excel would refuse the tokens of a section together, or nothing.
std::string_view section_fault(const FormatSection& section) {
  const auto& tokens = section.tokens;
  const bool has_field = std::ranges::any_of(tokens, &FormatToken::is_field);
  const bool has_digit = section.has(TokenIs::kDigit);
  if (has_field && (has_digit || section.has(TokenIs::kGeneral) || section.has(TokenIs::kPercent)))
    return "it mixes a number with the letters of a date; text must be in double quotes";
  if (has_digit && (section.has(TokenIs::kText) || section.has(TokenIs::kGeneral)))
    return "it mixes digits with @ or General";
  if (std::ranges::count(tokens, TokenIs::kElapsed, &FormatToken::is) > 1)
    return "only one unit of time may be in square brackets";
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->is == TokenIs::kSubsecond && token->text.size() > 4)
      return "seconds have at most three decimals";
    if (token->is == TokenIs::kExponent &&
        std::ranges::find(token, tokens.end(), TokenIs::kDigit, &FormatToken::is) == tokens.end())
      return "its exponent has no digits";
  }
  return "";
}

/// Whether the fields of a section are meant as such. Writers leave things unquoted both ways: the
/// zeros of `hh:mm +0000`, and the letters of `0.0 m/s` and `DM 0.00`.
bool is_for_moments(const FormatSection& section) {
  if (section.has(TokenIs::kElapsed)) return true;
  const auto& tokens = section.tokens;
  const auto is_field = [](const FormatToken& token) { return token.is_field(); };
  const auto first_digit = std::find_if(tokens.begin(), tokens.end(),
                                        [](const FormatToken& token) { return token.is == TokenIs::kDigit; });
  const auto first_field = std::find_if(tokens.begin(), first_digit, is_field);
  if (first_field == first_digit || section.has(TokenIs::kGeneral)) return false;
  if (first_digit == tokens.end()) return true;
  if (first_digit->text != "0") return false;
  const auto after_fields = std::find_if_not(first_field, first_digit, is_field);
  return after_fields - first_field > 2 || std::any_of(after_fields, first_digit, is_field) ||
         after_fields->text == ":" || (first_field->is == TokenIs::kYear && first_field->text.size() > 1);
}

/// An `m` or `mm` is a minute after hours, before seconds, or after seconds that have no minutes yet.
void find_minutes(std::vector<FormatToken>& tokens) {
  FormatToken* previous = nullptr;
  bool has_minutes = false;
  const auto settle = [](FormatToken& token) {
    if (token.is == TokenIs::kMonth && token.text.size() <= 2) token.is = TokenIs::kMinutes;
  };
  for (FormatToken& token : tokens) {
    if (!token.is_field()) continue;
    if (previous != nullptr && to_lower(previous->text[0]) == 'h') settle(token);
    if (previous != nullptr && to_lower(token.text[0]) == 's') settle(*previous);
    if (previous != nullptr && previous->is == TokenIs::kSeconds && !has_minutes) settle(token);
    has_minutes |=
        token.is == TokenIs::kMinutes || (previous != nullptr && previous->is == TokenIs::kMinutes);
    previous = &token;
  }
}

/// A section shows either a number or a date and time. Tokens of the other sort become literal text.
void resolve_tokens(FormatSection& section) {
  const bool shows_moments = is_for_moments(section);
  for (FormatToken& token : section.tokens) {
    const bool is_of_number = token.role() == FormatToken::Role::kNumber;
    const bool is_idle = shows_moments ? is_of_number : token.is_field();
    if (is_idle) token.is = TokenIs::kLiteral;
  }
  find_minutes(section.tokens);
}

/// Two sections are for numbers from zero up and the rest; three for positive, negative and the rest.
void imply_conditions(std::vector<FormatSection>& sections) {
  if (sections.size() < 2) return;
  const bool has_two = sections.size() == 2;
  if (!sections[1].condition) {
    sections[1].is_for_negatives = !has_two || !sections[0].condition;
    if (!has_two) sections[1].condition = FormatCondition{true, false, false};
  }
  if (!sections[0].condition) sections[0].condition = FormatCondition{false, has_two, true};
}

}  // namespace

FormatToken::Role FormatToken::role() const {
  switch (is) {
    case Is::kLiteral:
    case Is::kGap:
    case Is::kFill:
    case Is::kText: return Role::kText;
    case Is::kGeneral:
    case Is::kDigit:
    case Is::kPoint:
    case Is::kComma:
    case Is::kPercent:
    case Is::kExponent:
    case Is::kFractionBar: return Role::kNumber;
    case Is::kEra:
    case Is::kYear:
    case Is::kEraYear:
    case Is::kBuddhistYear:
    case Is::kMonth:
    case Is::kDays:
    case Is::kWeekday:
    case Is::kHours:
    case Is::kMinutes:
    case Is::kSeconds:
    case Is::kSubsecond:
    case Is::kHalfDay:
    case Is::kElapsed: return Role::kField;
  }
  return Role::kText;
}

bool FormatSection::has(FormatToken::Is is) const {
  return std::any_of(tokens.begin(), tokens.end(), [&](const FormatToken& token) { return token.is == is; });
}

FormatCode FormatCode::parse(std::string_view code) {
  FormatCode format;
  std::vector<FormatSection>& sections = format.number_sections;
  FormatLexer lexer(code);
  do {
    resolve_tokens(sections.emplace_back(lexer.take_section()));
  } while (sections.size() < kMostSections && lexer.take_semicolon());

  const std::vector<FormatToken>& last = sections.back().tokens;
  const bool shows_numbers = std::any_of(last.begin(), last.end(), [](const FormatToken& token) {
    return token.role() != FormatToken::Role::kText;
  });
  if (sections.size() == kMostSections ||
      (sections.back().has(TokenIs::kText) && (sections.size() > 1 || !shows_numbers))) {
    format.text_section = std::move(sections.back());
    sections.pop_back();
  }
  imply_conditions(sections);
  return format;
}

std::string FormatCode::fault_of(std::string_view code) {
  constexpr std::size_t kLongestCode = 255;
  if (code.empty()) return "it is empty";
  if (count_characters(code) > kLongestCode) return "it has more than 255 characters";
  if (std::ranges::any_of(code, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n'; }))
    return "it has a control character";
  FormatLexer lexer(code);
  for (std::size_t count = 1; count <= kMostSections; ++count) {
    const FormatSection section = lexer.take_section();
    if (!lexer.fault().empty()) return lexer.fault();
    if (const std::string_view fault = section_fault(section); !fault.empty()) return std::string(fault);
    if (section.condition && count > 2) return "only the first two sections may have a condition";
    if (count == kMostSections && section.has(TokenIs::kDigit)) return "the fourth section is for text";
    if (!lexer.take_semicolon()) return "";
    if (section.has(TokenIs::kText)) return "only the last section may have @";
  }
  return "it has more than four sections";
}

std::string FormatCode::as_stored(std::string_view code) {
  FormatLexer lexer(code);
  do {
    lexer.take_section();
  } while (lexer.take_semicolon());
  std::string stored;
  const char* rest = code.data();
  for (const std::string_view word : lexer.foreign_generals()) {
    stored.append(rest, word.data()).append("General");
    rest = word.data() + word.size();
  }
  return stored.append(rest, code.data() + code.size());
}

const FormatSection* FormatCode::section_for(double number) const {
  for (const FormatSection& section : number_sections) {
    if (!section.condition || section.condition->holds(number)) return &section;
  }
  return nullptr;
}

}  // namespace xlsx
