#include "core/workbook/string_format.h"

#include <utility>

#include "core/base/error.h"

namespace xlsx {
namespace {

bool is_shared_run(const Element& element) {
  return element.depth() > 2 && element.name_at(2) == "si" && is_text_run(element, "si");
}

}  // namespace

StringBatch::StringBatch(std::string_view prefix, StringStore& store) : store_(store), text_(prefix) {
  const std::string open = "<" + std::string(prefix);
  const std::string close = "</" + std::string(prefix);
  start_ = Token(open + "si>" + open + "t");
  end_ = Token(close + "t>" + close + "si>");
}

void StringBatch::add(std::string_view text) {
  static_assert(Value::kUntrimmed == 1, "the flag shares a word with the size");
  const Value value = text_cell(text);
  const std::size_t end = size_ + value.size;
  if (end >= packed_.size()) packed_.resize(std::max(end + 1, 2 * packed_.size()));
  std::memcpy(&packed_[std::exchange(size_, end)], value.chars, value.size);
  entries_.push_back(value.size << 1U | value.flags);
}

std::string_view StringBatch::stored() {
  if (stored_.data() == nullptr) {
    char* place = store_.allocate(size_ + 1);
    stored_ = {place, std::string_view(packed_.data(), size_).copy(place, size_)};
  }
  return stored_;
}

const char* StringBatch::scan(std::string_view xml) {
  const char* at = xml.data();
  for (const char* next = nullptr; (next = scan_usual_item(at)) != nullptr ||
                                   (next = scan_any_item(at = skip_xml_space(at))) != nullptr;) {
    at = next;
  }
  stored();
  return at;
}

[[gnu::always_inline]] inline const char* StringBatch::scan_usual_item(const char* at) {
  if (!start_.skip(at) || !(skip_literal(at, ">") || skip_literal(at, " xml:space=\"preserve\">")))
    return nullptr;
  bool is_encoded = false;
  const char* start = std::exchange(at, scan_text(at, is_encoded));
  if (at == nullptr) return nullptr;
  std::string_view text(start, static_cast<std::size_t>(at - start));
  if (!end_.skip(at) || (is_encoded && !text_.decode(text))) return nullptr;
  add(text);
  return at;
}

const char* StringBatch::scan_any_item(const char* at) {
  Tag tag;
  at = scan_tag(at, text_.prefix(), tag);
  if (at == nullptr || tag.is_end || tag.name != "si") return nullptr;
  std::string_view text;
  if (!tag.is_empty && (at = text_.rich(at, "si", text)) == nullptr) return nullptr;
  add(text);
  return at;
}

void StringFormat::text(const Element& element, std::string_view piece) {
  if (!is_shared_run(element)) return;
  memory_.add(piece.size());
  run_ += piece;
  if (run_.size() + item_.size() > INT32_MAX)
    fail("{}: a shared string is longer than SQLite's length limit", subject_);
}

void StringFormat::close(const Element& element) {
  if (is_shared_run(element)) {
    append_unescaped(item_, run_);
    run_.clear();
  } else if (element.depth() == 2 && element.name() == "si") {
    parsed_.add(item_);
    item_.clear();
    memory_.clear();
  }
}

}  // namespace xlsx
