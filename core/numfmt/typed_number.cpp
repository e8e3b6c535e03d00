#include "core/numfmt/typed_number.h"

#include <utility>

#include "core/base/decimal.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

class TypedNumberReader {
 public:
  TypedNumberReader(std::string_view text, const Marks& marks) : rest_(text), marks_(marks) {}

  std::optional<double> read() {
    while (take_prefix()) {
    }
    const std::string_view start = rest_;
    if (!take_mantissa()) return std::nullopt;
    const bool is_plain = start.find_first_not_of("0123456789") == start.size() - rest_.size();
    const std::optional<double> fraction = is_plain ? take_fraction() : std::nullopt;
    const std::int64_t exponent = fraction ? 0 : consume_exponent(rest_);
    while (take_suffix()) {
    }
    if (!rest_.empty() || is_in_brackets_) return std::nullopt;
    digits_.finish(false, exponent - (is_percentage_ ? 2 : 0));
    const std::optional<double> whole = digits_.to_double();
    if (!whole || *whole >= 1e308) return std::nullopt;
    const double number = *whole + fraction.value_or(0) / (is_percentage_ ? 100 : 1);
    return is_negative_ ? -number : number;
  }

 private:
  bool take_unit(bool is_before) {
    if (has_unit_) return false;
    is_percentage_ = consume(rest_, "%");
    const bool takes_own =
        !marks_.currency.empty() && (is_before || marks_.currency != "$" || marks_.decimal != ".");
    has_unit_ = is_percentage_ || consume(rest_, "€") || (takes_own && consume(rest_, marks_.currency));
    return has_unit_;
  }

  bool take_prefix() {
    skip_spaces(rest_);
    if (take_unit(true)) return true;
    if (std::exchange(has_sign_, true)) return false;
    is_in_brackets_ = consume(rest_, "(");
    is_negative_ = is_in_brackets_ || consume(rest_, "-");
    has_sign_ = is_negative_ || consume(rest_, "+");
    return has_sign_;
  }

  bool take_suffix() {
    skip_spaces(rest_);
    if (take_unit(false)) return true;
    return is_in_brackets_ && consume(rest_, ")") && std::exchange(is_in_brackets_, false);
  }

  std::size_t take_run(bool is_fraction) {
    const std::string_view run = take_digits(rest_);
    for (const char digit : run)
      digits_.append_digit(digits_.significant_digits() < kDoubleDigits ? digit : '0', is_fraction);
    return run.size();
  }

  /// A group may be too long, but not too short.
  bool take_group_mark() {
    std::string_view after = rest_;
    const bool is_space = !marks_.group.empty() && space_length(marks_.group) > 0 && space_length(after) > 0;
    if (is_space) after.remove_prefix(space_length(after));
    if (!is_space && (marks_.group.empty() || !consume(after, marks_.group))) return false;
    std::string_view group = after;
    if (take_digits(group).size() < (marks_.has_groups_of_two ? 2U : 3U)) return false;
    rest_ = after;
    return true;
  }

  bool take_mantissa() {
    std::size_t count = take_run(false);
    while (count > 0 && take_group_mark()) take_run(false);
    if (consume(rest_, marks_.decimal)) count += take_run(true);
    return count > 0;
  }

  std::optional<double> take_fraction() {
    std::string_view after = rest_;
    if (!consume(after, " ")) return std::nullopt;
    const auto numerator = parse_integer<std::int16_t>(take_digits(after));
    if (!numerator || !consume(after, "/")) return std::nullopt;
    const auto denominator = parse_integer<std::int16_t>(take_digits(after));
    if (!denominator || *denominator == 0) return std::nullopt;
    rest_ = after;
    return static_cast<double>(*numerator) / *denominator;
  }

  std::string_view rest_;
  const Marks& marks_;
  Decimal digits_;
  bool has_sign_ = false;
  bool is_negative_ = false;
  bool is_in_brackets_ = false;
  bool has_unit_ = false;
  bool is_percentage_ = false;
};

}  // namespace

std::optional<double> read_typed_number(std::string_view text, const Marks& marks) {
  return TypedNumberReader(text, marks).read();
}

}  // namespace xlsx
