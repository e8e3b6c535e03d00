#include "core/base/text.h"

#include <array>
#include <map>
#include <tuple>

#include "core/numfmt/renderer.h"
#include "core/read/cells/text_doubts.h"
#include "ext/function/function.h"

namespace xlsx {
namespace {

/// Text stands for a number if the format shows numbers, and for an ISO date or time if it shows those.
Value meant_by_text(const Value& value, const FormatRenderer& renderer) {
  if (value.kind != Kind::kText || !renderer.has_number_section()) return value;
  const std::string_view text = trim(value.text());
  if (const auto digits = Decimal::parse(text)) {
    const auto number = digits->to_double();
    return number ? Value::of_real(*number) : value;
  }
  return renderer.has_date_section() ? parse_iso(text).value_or(value) : value;
}

/// Runs xlsx_text. It keeps formats and locales, which cost far more to prepare than to use.
class TextFunction {
 public:
  OwnedValue run(const Call& call) {
    static constexpr std::array<std::string_view, 2> kKeys{"locale", "date_system"};
    static constexpr std::array<std::string_view, 2> kSystems{"1900", "1904"};
    std::string tag;
    DateSystem system = DateSystem::k1900;
    for (const Call::Pair& pair : call.pairs(2)) {
      about(call.function, [&] {
        const bool is_locale = choose("key", pair.key, kKeys) == 0;
        if (pair.value.is_blank()) return;
        if (is_locale) {
          tag = pair.text();
        } else {
          system = choose("date_system", pair.text(), kSystems) == 0 ? DateSystem::k1900 : DateSystem::k1904;
        }
      });
    }
    const Value value = call.value(0);
    if (value.is_blank() || call.value(1).is_blank()) return {};
    if (value.kind == Kind::kBlob) fail("{}: the value must be a number or text, not a BLOB", call.function);
    const std::string code = call.text(1, "the format");
    if (code.empty()) return Value::of_text("");
    return about(call.function, [&] {
      const FormatRenderer& renderer = renderer_for(code, tag, system);
      const Value text = renderer.show(meant_by_text(value, renderer), buffer_);
      if (text.is_blank() && renderer.lacks_calendar()) {
        // It is logged whatever on_warning says, because the result may depend only on the arguments.
        logging_reporter(call.problems(), ProblemList::Phase::kRead, Rules(call.connection.settings()))
            .record({Code::kInvalid,
                     Action::kNulled,
                     missing_calendar_message(code),
                     {.origin = std::string(call.function)},
                     value});
      }
      return OwnedValue(text);
    });
  }

 private:
  const FormatRenderer& renderer_for(const std::string& code, const std::string& tag, DateSystem system) {
    constexpr std::size_t kMostKept = 256;
    const auto known = renderers_.find(std::tie(code, tag, system));
    if (known != renderers_.end()) return known->second;
    if (const std::string fault = FormatCode::fault_of(code); !fault.empty())
      fail("Excel would refuse the format {}: {}", quote_text(shorten(code, 80)), fault);
    if (renderers_.size() >= kMostKept) {
      renderers_.clear();
      locales_.clear();
    }
    if (!locales_.contains(tag))
      locales_.emplace(tag, tag.empty() ? FormatLocale() : FormatLocale(check_locale(tag)));
    return renderers_.try_emplace({code, tag, system}, code, locales_.at(tag), system).first->second;
  }

  std::map<std::string, FormatLocale> locales_;
  std::map<std::tuple<std::string, std::string, DateSystem>, FormatRenderer, std::less<>> renderers_;
  std::string buffer_;
};

}  // namespace

void add_text_function(const std::shared_ptr<Connection>& connection) {
  add_function(
      connection,
      {"xlsx_text", "value, format [, key, value]...", 2, Function::kAnyCount, Function::Reach::kPure,
       [text = std::make_shared<TextFunction>()](const Call& call) { return text->run(call); }});
}

}  // namespace xlsx
