#include "ext/export/export_options.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "core/base/json.h"
#include "core/base/suggestion.h"
#include "core/base/text.h"
#include "core/calc/compiler.h"
#include "core/calc/inputs.h"
#include "core/formula/typed.h"
#include "core/intl/unicode.h"
#include "core/numfmt/format_code.h"
#include "ext/export/cell_limits.h"
#include "ext/export/column_names.h"

namespace xlsx {
namespace {

Json read_parameters(const Call::Pair& pair) {
  auto json = parse_json(pair.text(), 1);
  if (!json || (json->is != Json::Is::kArray && json->is != Json::Is::kObject) ||
      !std::ranges::all_of(json->items, [](const Json& item) { return item.value().has_value(); })) {
    fail("parameters must be a JSON array or object of texts, numbers and nulls, not {}",
         describe(pair.value));
  }
  return std::move(*json);
}

/// A JSON object from columns to texts, of which `example` is one.
std::vector<std::pair<std::string, std::string>> read_column_texts(const Call::Pair& pair,
                                                                   std::string_view example) {
  const auto json = parse_json(pair.text(), 1);
  const auto is_text = [](const Json& item) { return item.is == Json::Is::kString; };
  if (!json || json->is != Json::Is::kObject || !std::ranges::all_of(json->items, is_text)) {
    fail(R"({} must be a JSON object such as {{"total": "{}"}}, not {})", pair.key, example,
         describe(pair.value));
  }
  std::vector<std::pair<std::string, std::string>> texts;
  for (const Json& item : json->items) texts.emplace_back(item.key, item.text);
  return texts;
}

void read_types(const Call::Pair& pair, ExportOptions& options) {
  options.types.clear();
  for (const auto& entry : read_column_texts(pair, "DECIMAL(12,2)")) {
    options.types.emplace_back(entry.first, about("types, column " + quote_name(entry.first),
                                                  [&] { return parse_type(entry.second); }));
  }
}

void read_formats(const Call::Pair& pair, ExportOptions& options) {
  options.formats = read_column_texts(pair, "#,##0.00");
  for (auto& [column, code] : options.formats) {
    code = FormatCode::as_stored(code);
    if (const std::string fault = FormatCode::fault_of(code); !fault.empty()) {
      fail("formats, column {}: Excel would refuse the format {}, because {}", quote_name(column),
           quote_text(shorten(code, 80)), fault);
    }
  }
}

void read_values(const Call::Pair& pair, ExportOptions& options) {
  options.has_values = true;
  options.request.values.clear();
  for (Json& item : calc::parse_inputs(pair.text(), "values").items) {
    std::string formula = about("values, key " + quote_text(shorten(item.key, 80)), [&] {
      if (const char* fault = item.is == Json::Is::kString ? text_fault(item.text) : nullptr)
        fail("{}", fault);
      if (item.is != Json::Is::kObject) return std::string();
      if (item.items.size() != 1 || item.items[0].key != "formula" || item.items[0].is != Json::Is::kString)
        fail(R"(an object must be a formula, such as {{"formula": "B2 * 2"}})");
      std::string stored = syntax::to_stored_formula(item.items[0].text);
      calc::check_calls(stored);
      return stored;
    });
    options.request.values.push_back({item.key, std::move(item), std::move(formula)});
  }
}

/// No message may show it.
void read_password(const Call::Pair& pair, ExportOptions& options) {
  constexpr std::size_t kLongestPassword = 255;
  const bool is_text = pair.value.kind == Kind::kText && is_valid_utf8(pair.value.text());
  options.password = is_text || pair.value.kind == Kind::kInteger ? plain_text(pair.value) : "";
  if (options.password->empty() || count_characters(*options.password) > kLongestPassword)
    fail("password must be a text of 1 to {} characters", kLongestPassword);
}

bool read_switch(const Call::Pair& pair) {
  const std::string word = pair.text();
  return about(pair.key, [&] { return check_switch(word); }) == "on";
}

std::string read_cell_text(const Call::Pair& pair) {
  std::string text = pair.text();
  if (const char* fault = text_fault(text)) fail("{}: {}", pair.key, fault);
  return text;
}

constexpr auto kIfExistsWords =
    std::to_array<Word<ExportRequest::IfExists>>({{"fail", ExportRequest::IfExists::kFail},
                                                  {"replace", ExportRequest::IfExists::kReplace},
                                                  {"append", ExportRequest::IfExists::kAppend}});
constexpr auto kIsPlainWords = std::to_array<Word<bool>>({{"report", false}, {"plain", true}});

struct ExportKey {
  std::string_view name;
  /// NULL stands for the default, except where that would write over something else than was meant.
  bool takes_null;
  void (*read)(const Call::Pair& pair, ExportOptions& options);
};

using KeyPair = const Call::Pair&;
constexpr auto kExportKeys = std::to_array<ExportKey>({
    {"sheet", false, [](KeyPair pair, ExportOptions& to) { to.request.sheet = read_cell_text(pair); }},
    {"range", false, [](KeyPair pair, ExportOptions& to) { to.request.range = read_cell_text(pair); }},
    {"if_exists", true,
     [](KeyPair pair, ExportOptions& to) {
       to.request.if_exists = choose_word("value of if_exists", pair.text(), kIfExistsWords).meaning;
     }},
    {"template", false,
     [](KeyPair pair, ExportOptions& to) {
       to.template_source = about("template", [&] { return to_source(pair.value); });
     }},
    {"overwrite", true, [](KeyPair pair, ExportOptions& to) { to.overwrites = read_switch(pair); }},
    {"header", true, [](KeyPair pair, ExportOptions& to) { to.request.has_header = read_switch(pair); }},
    {"parameters", true, [](KeyPair pair, ExportOptions& to) { to.parameters = read_parameters(pair); }},
    {"types", true, read_types},
    {"formats", true, read_formats},
    {"style", true,
     [](KeyPair pair, ExportOptions& to) {
       to.request.is_plain = choose_word("value of style", pair.text(), kIsPlainWords).meaning;
     }},
    {"password", false, read_password},
    {"values", true, read_values},
    {"marks", true, [](KeyPair pair, ExportOptions& to) { to.marks = pair.text(); }},
    {"split_by", true, [](KeyPair pair, ExportOptions& to) { to.split_by = pair.text(); }},
});

void check_combination(const ExportOptions& options) {
  const ExportRequest& request = options.request;
  if (options.split_by && (request.sheet || request.range))
    fail("split_by names its own sheets and fills them from the top, so it cannot go with {}",
         request.sheet ? "sheet" : "range");
  if (request.if_exists == ExportRequest::IfExists::kAppend && !request.shaping_key.empty())
    fail("{} shapes a whole sheet or a block in empty cells, so it cannot go with append",
         request.shaping_key);
  if (options.report.has("table") &&
      (options.split_by || options.report.has("subtotals") || !request.has_header)) {
    fail("table cannot go with {}; leave one of them out", options.split_by     ? "split_by"
                                                           : request.has_header ? "subtotals"
                                                                                : "header off");
  }
}

}  // namespace

ExportOptions ExportOptions::read(const Call& call, std::size_t first) {
  std::vector<std::string_view> names(ReportKeys::kNames.begin(), ReportKeys::kNames.end());
  std::ranges::transform(kExportKeys, std::back_inserter(names), &ExportKey::name);
  ExportOptions options;
  for (const Call::Pair& pair : call.pairs(first)) {
    if (const auto* key = std::ranges::find(kExportKeys, pair.key, &ExportKey::name);
        key != kExportKeys.end()) {
      if (!(key->takes_null && pair.value.is_blank())) key->read(pair, options);
    } else if (std::ranges::find(ReportKeys::kNames, pair.key) != ReportKeys::kNames.end()) {
      if (pair.value.is_blank()) continue;
      options.report.set(pair.key, pair.text());
      if (options.request.shaping_key.empty()) options.request.shaping_key = pair.key;
    } else if (const Setting setting = setting_named(pair.key, names); !pair.value.is_blank()) {
      options.settings.set(setting, pair.text());
    }
  }
  check_combination(options);
  return options;
}

std::vector<std::optional<Type>> ExportOptions::types_for(const std::vector<Column>& columns) const {
  std::vector<std::optional<Type>> asked(columns.size());
  for (const auto& [name, type] : types) {
    for (const std::size_t i : columns_named("types", name, columns)) asked[i] = type;
  }
  return asked;
}

ExportRequest ExportOptions::request_for(const std::vector<Column>& columns) const {
  ExportRequest full = request;
  const std::vector<std::optional<Type>> asked = types_for(columns);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (const char* fault = text_fault(columns[i].name))
      fail("the name of column {}: {}; give it another with `AS`", i + 1, fault);
    const Type type = asked[i].value_or(columns[i].type.value_or(Type()));
    const bool has_scale = type.id == TypeId::kDecimal && type.length > 0;
    full.columns.push_back({columns[i].name, std::nullopt,
                            has_scale ? std::optional(static_cast<int>(type.scale)) : std::nullopt});
  }
  if (split_by) full.split_by = columns_named("split_by", *split_by, columns).front();
  report.shape(full, formats);
  return full;
}

}  // namespace xlsx
