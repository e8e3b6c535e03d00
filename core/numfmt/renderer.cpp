#include "core/numfmt/renderer.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/numfmt/digits.h"

namespace xlsx {
namespace {

/// A cell that is wide enough needs no fill, and a gap is one space.
void settle_spacing(FormatSection& section) {
  using enum FormatToken::Is;
  std::erase_if(section.tokens, [](const FormatToken& token) { return token.is == kFill; });
  for (FormatToken& token : section.tokens) {
    if (token.is == kGap) token = {kLiteral, " "};
  }
}

/// Two locale tags stand for the system's long date and time, whatever follows them. These are the US ones.
void settle_system_formats(FormatSection& section) {
  const std::string tag = lower_ascii(section.locale);
  const bool is_date = tag == "f800" || tag == "x-sysdate";
  if (!is_date && tag != "f400" && tag != "x-systime") return;
  section.tokens =
      FormatCode::parse(is_date ? "dddd, mmmm d, yyyy" : "h:mm:ss AM/PM").number_sections.front().tokens;
  section.locale.clear();
}

bool stands_for_value(const FormatToken& token) {
  return token.is == FormatToken::Is::kGeneral || token.is == FormatToken::Is::kText;
}

double in_days(std::int64_t milliseconds) { return static_cast<double>(milliseconds) / kDay; }

}  // namespace

FormatRenderer::FormatRenderer(std::string_view code, FormatLocale& locale, DateSystem system)
    : code_(FormatCode::parse(code)), marks_(&locale.marks()), system_(system) {
  std::vector<FormatSection>& sections = code_.number_sections;
  // A code that is no more than a colour or a tag is General.
  if (sections.size() == 1 && sections[0].tokens.empty() && !code_.text_section) sections.clear();
  for (FormatSection& section : sections) {
    settle_spacing(section);
    settle_system_formats(section);
    pictures_.push_back(make_picture(section, locale));
  }
  if (code_.text_section) settle_spacing(*code_.text_section);
}

FormatRenderer::Picture FormatRenderer::make_picture(const FormatSection& section,
                                                     FormatLocale& locale) const {
  if (std::ranges::any_of(section.tokens, &FormatToken::is_field))
    return DatePicture(section, locale, system_);
  if (!section.has(FormatToken::Is::kDigit) || section.has(FormatToken::Is::kGeneral)) return section.tokens;
  if (auto fraction = FractionPicture::from(section.tokens, *marks_)) return std::move(*fraction);
  return NumberPicture(section.tokens, *marks_);
}

bool FormatRenderer::has_date_section() const {
  return std::ranges::any_of(
      pictures_, [](const Picture& picture) { return std::holds_alternative<DatePicture>(picture); });
}

bool FormatRenderer::lacks_calendar() const {
  return std::ranges::any_of(pictures_, [](const Picture& picture) {
    const auto* date = std::get_if<DatePicture>(&picture);
    return date != nullptr && date->lacks_calendar();
  });
}

const FormatRenderer::Picture& FormatRenderer::picture_of(const FormatSection* section) const {
  return section == nullptr ? general_
                            : pictures_[static_cast<std::size_t>(section - code_.number_sections.data())];
}

Value FormatRenderer::show(const Value& value, std::string& buffer) const {
  buffer.clear();
  bool is_shown = false;
  switch (value.kind) {
    case Kind::kInteger: is_shown = append_number(buffer, static_cast<double>(value.integer)); break;
    case Kind::kReal: is_shown = append_number(buffer, value.real); break;
    case Kind::kDecimal:
      is_shown = append_number(buffer, parse_double(value.text()).value_or(HUGE_VAL));
      break;
    case Kind::kTime:
    case Kind::kDuration: is_shown = append_number(buffer, in_days(value.integer)); break;
    case Kind::kDate:
    case Kind::kTimestamp:
    case Kind::kTimestampTz: is_shown = append_moment(buffer, value.integer); break;
    case Kind::kBoolean: return show_text(value.integer != 0 ? "TRUE" : "FALSE", buffer);
    case Kind::kJson:
    case Kind::kText: return show_text(value.text(), buffer);
    case Kind::kError: return Value::of_text(value.text());
    case Kind::kBlank:
    case Kind::kBlob:
    case Kind::kSharedString: break;
  }
  return is_shown ? Value::of_text(buffer) : Value();
}

bool FormatRenderer::append_number(std::string& out, double number) const {
  if (!std::isfinite(number)) return false;
  const FormatSection* section = code_.section_for(number);
  const Picture& picture = picture_of(section);
  if (section != nullptr && section->is_for_negatives) number = std::abs(number);
  if (const auto* date = std::get_if<DatePicture>(&picture)) return date->append_serial(out, number);
  if (const auto* digits = std::get_if<NumberPicture>(&picture)) {
    digits->append(out, number);
  } else if (const auto* fraction = std::get_if<FractionPicture>(&picture)) {
    fraction->append(out, number);
  } else {
    const auto& tokens = std::get<GeneralPicture>(picture);
    if (number < 0 && !tokens.empty()) out.push_back('-');
    for (const FormatToken& token : tokens) {
      if (stands_for_value(token)) {
        append_general(out, shown_digits(number), marks_->decimal);
      } else {
        out += token.text;
      }
    }
  }
  return true;
}

bool FormatRenderer::append_moment(std::string& out, std::int64_t moment) const {
  const double serial = in_days(to_serial(moment, system_));
  // A date from before the first serial is no negative number to its reader.
  const auto* date = std::get_if<DatePicture>(&picture_of(code_.section_for(serial > 0 ? serial : 1)));
  return date != nullptr ? date->append_moment(out, moment) : append_number(out, serial);
}

Value FormatRenderer::show_text(std::string_view text, std::string& buffer) const {
  // Excel's longest text under its longest code stays below this.
  constexpr std::size_t kMostRepeatedBytes = std::size_t{32} << 20U;
  if (!code_.text_section) return Value::of_text(text);
  for (const FormatToken& token : code_.text_section->tokens) {
    buffer += stands_for_value(token) ? text : std::string_view(token.text);
    if (buffer.size() > text.size() + kMostRepeatedBytes)
      fail("a number format repeats a text to more than 32 MB");
  }
  return Value::of_text(buffer);
}

}  // namespace xlsx
