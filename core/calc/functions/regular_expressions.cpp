#include "core/calc/functions/regular_expressions.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"

namespace xlsx::calc {
namespace {

[[noreturn]] void decline_expression() {
  throw Declined{"has a regular expression with syntax that is not supported"};
}

/// Moves an escape from the start of `rest` to `result`.
void take_escape(std::string_view& rest, std::string& result, bool& has_named_classes) {
  require(rest.size() > 1, ErrorCode::kValue);
  const char letter = rest[1];
  const auto is_among = [&](std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  has_named_classes |= is_among("wWdDsSbB");
  if (is_among("uUN0") || rest.starts_with("\\c")) decline_expression();
  const std::string_view closer = letter == 'Q'                                        ? "\\E"
                                  : is_among("pPx") && rest.substr(2).starts_with('{') ? "}"
                                                                                       : "";
  const std::size_t size = std::min(rest.find(closer, 2), rest.size() - closer.size()) + closer.size();
  result += rest.substr(0, size);
  rest.remove_prefix(size);
}

/// Moves a class from just after its `[` to `result`. ICU has operators within classes, and PCRE2 has none.
void take_class(std::string_view& rest, std::string& result, bool& has_named_classes) {
  result += consume(rest, "^") ? "[^" : "[";
  if (consume(rest, "]")) result += "\\]";
  while (!consume(rest, "]")) {
    require(!rest.empty(), ErrorCode::kValue);
    if (rest.starts_with("--") || rest.starts_with("[:punct:]")) decline_expression();
    const std::size_t name_end = rest.starts_with("[:") ? rest.find(":]") : std::string_view::npos;
    if (name_end != std::string_view::npos) {
      has_named_classes = true;
      result += rest.substr(0, name_end + 2);
      rest.remove_prefix(name_end + 2);
    } else if (rest[0] == '\\') {
      take_escape(rest, result, has_named_classes);
    } else {
      if (std::string_view("[&:{}$# ").find(rest[0]) != std::string_view::npos) result += '\\';
      result += rest[0];
      rest.remove_prefix(1);
    }
  }
  result += ']';
}

std::string in_icu_syntax(std::string_view rest, bool& has_named_classes) {
  std::string result;
  while (!rest.empty()) {
    if (rest[0] == '\\') {
      take_escape(rest, result, has_named_classes);
    } else if (consume(rest, "[")) {
      take_class(rest, result, has_named_classes);
    } else if (consume(rest, "(?P<")) {
      result += "(?<";
    } else {
      result += rest[0];
      rest.remove_prefix(1);
    }
  }
  // ICU takes an empty pattern for a fault.
  return result.empty() ? "(?:)" : result;
}

}  // namespace

RegularExpression::RegularExpression(Context& context, std::string_view pattern, bool ignores_case)
    : context_(context), regex_(in_icu_syntax(pattern, has_named_classes_), ignores_case) {
  require(regex_.syntax() != Regex::Syntax::kUnbalanced && !pattern.starts_with('*') &&
              !pattern.starts_with('+') && !pattern.starts_with('?'),
          ErrorCode::kValue);
  if (regex_.syntax() != Regex::Syntax::kGood) decline_expression();
}

bool RegularExpression::is_in(std::string_view text) const {
  context_.resources().check_interrupt();
  if (has_named_classes_ && !is_all_ascii(text))
    throw Declined{"tests text beyond ASCII for a class such as \\w, which Excel may not extend to it"};
  const std::optional<bool> is_found = regex_.is_in(text);
  if (!is_found) throw Declined{"has a regular expression that takes too long"};
  return *is_found;
}

}  // namespace xlsx::calc
