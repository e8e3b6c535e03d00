#include "core/base/json.h"

// The parser asserts that strtod took a whole number, which fails in a locale whose decimal mark has
// several bytes. We use only the number's text.
#define JSON_ASSERT(condition) static_cast<void>(0)
#include <nlohmann/json.hpp>
#include <utility>

#include "core/base/decimal.h"
#include "core/base/text.h"

namespace xlsx {
namespace {

/// The library's own tree would round long numbers and merge repeated keys.
class JsonBuilder final : public nlohmann::json::json_sax_t {
 public:
  JsonBuilder(Json& root, std::size_t levels) : root_(root), levels_(levels) {}

  bool null() override { return add(Is::kNull); }
  bool boolean(bool value) override { return add(Is::kBoolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(Is::kNumber, std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(Is::kNumber, std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    // The parser has replaced the point with the first byte of the host locale's decimal mark.
    const std::size_t mark = text.find_first_not_of("0123456789+-eE");
    return add(Is::kNumber, mark == std::string::npos ? text : std::string(text).replace(mark, 1, "."));
  }
  bool string(string_t& text) override { return add(Is::kString, std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return add(Is::kObject); }
  bool key(string_t& text) override {
    if (open_.size() <= levels_) key_ = std::move(text);
    return true;
  }
  bool end_object() override { return end_array(); }
  bool start_array(std::size_t /*size*/) override { return add(Is::kArray); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*why*/) override {
    return false;
  }

 private:
  using Is = Json::Is;
  bool add(Is is, std::string text = {}) {
    Json* json = nullptr;
    if (open_.size() <= levels_) {
      json = open_.empty() ? &root_ : &open_.back()->items.emplace_back();
      *json = {is, std::exchange(key_, {}), std::move(text)};
    }
    if (is == Is::kArray || is == Is::kObject) open_.push_back(json);
    return true;
  }

  Json& root_;
  std::size_t levels_;
  std::vector<Json*> open_;
  std::string key_;
};

}  // namespace

std::optional<Value> Json::value() const {
  if (is == Is::kNull) return Value();
  if (is == Is::kBoolean) return Value::of_integer(text == "true" ? 1 : 0);
  if (is == Is::kString) return Value::of_text(text);
  if (is != Is::kNumber) return std::nullopt;
  if (const auto integer = parse_integer<std::int64_t>(text)) return Value::of_integer(*integer);
  const auto real = parse_double(text);
  return real ? std::optional(Value::of_real(*real)) : std::nullopt;
}

std::optional<Json> parse_json(std::string_view text, std::size_t levels) {
  Json root;
  JsonBuilder builder(root, levels);
  // The parser would take a NUL for the end of the text.
  if (text.find('\0') != std::string_view::npos || !nlohmann::json::sax_parse(text, &builder))
    return std::nullopt;
  return root;
}

bool is_start_of_json(std::string_view text) {
  try {
    return !nlohmann::json::parse(text).is_discarded();
  } catch (const nlohmann::json::parse_error& error) {
    return error.byte > text.size();
  } catch (const nlohmann::json::out_of_range&) {
    return false;
  }
}

std::vector<std::string> parse_text_list(std::string_view text) {
  auto list = trim(text).starts_with('[') ? parse_json(text, 1) : std::nullopt;
  if (!list) return {std::string(text)};
  std::vector<std::string> texts;
  for (Json& item : list->items) {
    if (item.is != Json::Is::kString && item.is != Json::Is::kNumber) return {std::string(text)};
    texts.push_back(std::move(item.text));
  }
  return texts;
}

std::string to_json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string to_json_array(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  items.reserve(texts.size());
  for (const std::string& text : texts) items.push_back(to_json_string(text));
  return "[" + join(items, ",") + "]";
}

}  // namespace xlsx
