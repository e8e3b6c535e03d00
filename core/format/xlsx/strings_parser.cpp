#include "core/format/xlsx/strings_parser.h"

#include <utility>

#include "core/base/error.h"

namespace xlsx {

StringBatch::StringBatch(std::string_view prefix, StringStore& store) : store_(store), text_(prefix) {
  const std::string open = "<" + std::string(prefix);
  const std::string close = "</" + std::string(prefix);
  start_ = KnownBytes(open + "si>" + open + "t");
  end_ = KnownBytes(close + "t>" + close + "si>");
}

[[gnu::always_inline]] inline void StringBatch::pack(const void* bytes, std::size_t size) {
  const std::size_t end = size_ + size;
  if (end >= packed_.size()) packed_.resize(std::max(end + 1, 2 * packed_.size()));
  std::memcpy(&packed_[std::exchange(size_, end)], bytes, size);
}

void StringBatch::add(std::string_view text) {
  const Value value = text_cell(text);
  pack(value.chars, value.size);
  entries_.push_back(StringShape::of(value));
}

void StringBatch::add(const JoinedText& joined) {
  add(joined.text);
  if (joined.raised_size == 0) return;
  static_assert(StringShape::kEndsRaised == sizeof joined.raised_size, "the flag is also the room it takes");
  pack(&joined.raised_size, sizeof joined.raised_size);
  entries_.back().bits |= StringShape::kEndsRaised;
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
  end_of_xml_ = at + xml.size();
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
  // A copy of a fixed size is faster than one whose size the processor can't foresee.
  constexpr std::size_t kUsualCopy = 80;
  if (is_encoded || text.size() > kUsualCopy || end_of_xml_ - start < std::ptrdiff_t{kUsualCopy} ||
      size_ + kUsualCopy >= packed_.size()) {
    add(text);
  } else {
    std::memcpy(&packed_[std::exchange(size_, size_ + text.size())], start, kUsualCopy);
    entries_.push_back(StringShape::of(text_cell(text)));
  }
  return at;
}

const char* StringBatch::scan_any_item(const char* at) {
  Tag tag;
  at = scan_tag(at, text_.prefix(), tag);
  if (at == nullptr || tag.is_end || tag.name != "si") return nullptr;
  JoinedText text;
  if (!tag.is_empty && (at = text_.rich(at, "si", text)) == nullptr) return nullptr;
  add(text);
  return at;
}

bool StringsParser::is_in_item(const Element& element) {
  return element.depth() >= kItemDepth && element.name_at(kItemDepth) == "si";
}

void StringsParser::open(const Element& element) {
  if (is_in_item(element)) runs_.open(element);
}

void StringsParser::text(const Element& element, std::string_view piece) {
  if (!is_in_item(element)) return;
  memory_.add(piece.size());
  runs_.text(element, piece);
  check_size(runs_.size());
}

void StringsParser::close(const Element& element) {
  if (!is_in_item(element)) return;
  runs_.close(element);
  if (element.depth() != kItemDepth) return;
  const JoinedText joined = runs_.finish();
  check_size(joined.text.size());
  parsed_.add(joined);
  runs_.clear();
  memory_.clear();
}

void StringsParser::check_size(std::size_t size) const {
  if (size > kLongestText) fail("{}: a shared string is longer than SQLite's length limit", subject_);
}

}  // namespace xlsx
