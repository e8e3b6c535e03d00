#include "core/format/office/rich_text.h"

#include <array>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/intl/unicode.h"
#include "core/opc/escapes.h"

namespace xlsx {
namespace {

enum class Neighbour : std::uint8_t { kNone, kDigit, kLetter };

struct Ends {
  Neighbour first = Neighbour::kNone;
  Neighbour last = Neighbour::kNone;
};

/// The first and the last letter or digit of a text. An E after a digit belongs to the number.
Ends ends_of(std::string_view text) {
  Ends ends;
  bool follows_digit = false;
  while (!text.empty()) {
    const auto [c, size] = first_character(text);
    text.remove_prefix(size);
    if (is_unicode_letter(c) && !(follows_digit && (c == 'e' || c == 'E'))) ends.last = Neighbour::kLetter;
    follows_digit = is_unicode_digit(c);
    if (follows_digit) ends.last = Neighbour::kDigit;
    if (ends.first == Neighbour::kNone) ends.first = ends.last;
  }
  return ends;
}

void append_shifted(std::string& out, std::string_view run, bool is_raised) {
  constexpr std::string_view kPlain = "0123456789+-";
  static constexpr std::array<std::string_view, 12> kRaised{"⁰", "¹", "²", "³", "⁴", "⁵",
                                                            "⁶", "⁷", "⁸", "⁹", "⁺", "⁻"};
  static constexpr std::array<std::string_view, 12> kLowered{"₀", "₁", "₂", "₃", "₄", "₅",
                                                             "₆", "₇", "₈", "₉", "₊", "₋"};
  for (const char c : run) {
    if (const std::size_t index = kPlain.find(c); index != std::string_view::npos) {
      out += (is_raised ? kRaised : kLowered)[index];
    } else {
      out += c;
    }
  }
}

}  // namespace

void RunJoiner::clear() {
  text_.clear();
  shifted_.clear();
  reset_alignment();
  has_run_ = false;
}

void RunJoiner::align(std::string_view alignment) {
  reset_alignment();
  if (alignment == "superscript") level_ = Level::kRaised;
  if (alignment == "subscript") level_ = Level::kLowered;
}

void RunJoiner::append(std::string_view text) {
  const std::size_t start = text_.size();
  append_unescaped(text_, text);
  note_run(start);
}

void RunJoiner::append_verbatim(std::string_view text) {
  text_ += text;
  note_run(text_.size() - text.size());
}

void RunJoiner::note_run(std::size_t start) {
  has_run_ = true;
  if (level_ == Level::kOnTheLine || trim(std::string_view(text_).substr(start)).empty()) return;
  const bool continues =
      !shifted_.empty() && shifted_.back().level == level_ &&
      trim(std::string_view(text_).substr(shifted_.back().end, start - shifted_.back().end)).empty();
  if (!continues) shifted_.push_back({start, start, level_});
  shifted_.back().end = text_.size();
}

void RunJoiner::respell() {
  const std::string stored = std::move(text_);
  const std::string_view all = stored;
  text_.assign(all.substr(0, shifted_.front().start));
  Neighbour before = ends_of(text_).last;
  for (std::size_t i = 0; i < shifted_.size(); ++i) {
    Shifted& run = shifted_[i];
    const std::string_view own = all.substr(run.start, run.end - run.start);
    const std::string_view rest =
        all.substr(run.end, (i + 1 < shifted_.size() ? shifted_[i + 1].start : all.size()) - run.end);
    const Ends after = ends_of(rest);
    const bool leads_digits =
        !rest.empty() && is_digit(rest[0]) && (text_.empty() || !is_letter(text_.back()));
    const bool is_in_number = before == Neighbour::kDigit || leads_digits ||
                              (before == Neighbour::kNone && after.first != Neighbour::kLetter);
    run.start = text_.size();
    if (is_in_number) {
      append_shifted(text_, own, run.level == Level::kRaised);
    } else {
      text_ += own;
    }
    run.end = text_.size();
    text_ += rest;
    if (after.last != Neighbour::kNone) before = after.last;
  }
}

JoinedText RunJoiner::finish() {
  if (!has_run_) return {};
  if (shifted_.empty()) return {text_};
  respell();
  const Shifted& last = shifted_.back();
  const std::size_t size = text_.size() - last.start;
  const bool ends_raised = last.level == Level::kRaised && size <= UINT16_MAX &&
                           trim(std::string_view(text_).substr(last.end)).empty();
  return {text_, static_cast<std::uint16_t>(ends_raised ? size : 0)};
}

void RunParser::clear() {
  runs_.clear();
  pending_.clear();
}

bool RunParser::is_in_run(const Element& element) const {
  return element.depth() > holder_depth_ && element.name_at(holder_depth_ + 1) == "r";
}

bool RunParser::is_run(const Element& element) const {
  return element.depth() == holder_depth_ + 1 && is_in_run(element);
}

bool RunParser::is_text(const Element& element) const {
  return element.depth() == holder_depth_ + (is_in_run(element) ? 2 : 1) && element.name() == "t";
}

void RunParser::take_bare_text() {
  if (pending_.find_first_not_of(" \t\r\n") != std::string::npos) runs_.append(pending_);
  pending_.clear();
}

void RunParser::open(const Element& element) {
  take_bare_text();
  if (element.depth() == holder_depth_ + 3 && is_in_run(element) && element.is("rPr", "vertAlign"))
    runs_.align(element.get("val"));
}

void RunParser::text(const Element& element, std::string_view piece) {
  if (is_text(element) || is_run(element) || element.depth() == holder_depth_) pending_ += piece;
}

void RunParser::close(const Element& element) {
  if (is_text(element)) {
    runs_.append(pending_);
    pending_.clear();
  }
  take_bare_text();
  if (is_run(element)) runs_.reset_alignment();
}

}  // namespace xlsx
