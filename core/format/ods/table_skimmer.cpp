#include "core/format/ods/table_skimmer.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/xml/scanner.h"

namespace xlsx::ods {

namespace {

constexpr std::size_t kLongestName = 256;

/// The first place from `at` on that is followed by `<!` or `<?`, or by the end of a name such as `table` or
/// `named-expressions`. It is `size` or more if there is none. It reads up to kScanPadding bytes beyond that.
std::size_t find_hint(const char* text, std::size_t at, std::size_t size) {
  for (; at < size; at += sizeof(Lanes)) {
    const Lanes first = load_lanes(text + at);
    const Lanes second = load_lanes(text + at + 1);
    const Lanes fourth = load_lanes(text + at + 3);
    const Lanes ends_name = (fourth <= ' ') | (fourth == '>') | (fourth == '/');
    const Lanes hints =
        (ends_name & (((first == 'b') & (second == 'l')) | ((first == 'o') & (second == 'n')))) |
        ((first == '<') & ((second == '!') | (second == '?')));
    if (std::size_t lane = 0; find_lane(hints, lane)) return at + lane;
  }
  return at;
}

/// The `<` of the tag whose name has the byte at `at`, or npos.
std::size_t find_tag_start(std::string_view xml, std::size_t at, std::size_t least) {
  for (const std::size_t hint = at; xml[at] != '<'; --at) {
    if (at == least || hint - at == kLongestName || xml[at] == '>' || is_ascii_space(xml[at]))
      return std::string_view::npos;
  }
  return at;
}

}  // namespace

void TableSkimmer::pass_on(std::string_view xml) {
  constexpr std::size_t kLargestSkeleton = 1 << 20;
  if (open_tables_ > 0 && !is_in_names_) return;
  parser_.feed(xml, false);
  if (skeleton_ && skeleton_->size() + xml.size() > kLargestSkeleton) skeleton_.reset();
  if (skeleton_) skeleton_->append(xml);
}

void TableSkimmer::take(const Markup& markup, std::uint64_t start) {
  using enum Markup::Is;
  const bool is_tag = markup.is == kStartTag || markup.is == kEmptyTag || markup.is == kEndTag;
  const std::string_view name = is_tag ? markup.name() : "";
  if (start <= 3 && markup.bytes.starts_with("<?xml ")) declaration_ = markup.bytes;
  if (name == "table") {
    if (markup.is == kEndTag && open_tables_ > 0) --open_tables_;
    tag_start_ = start;
    tag_end_ = start + markup.bytes.size();
    tag_prefix_ = markup.full_name().substr(0, markup.full_name().size() - name.size());
    is_at_table_tag_ = true;
    pass_on(markup.bytes);
    is_at_table_tag_ = false;
    if (markup.is == kStartTag) ++open_tables_;
    return;
  }
  const bool is_names = name == "named-expressions" && open_tables_ == 1;
  if (is_names && markup.is == kStartTag) is_in_names_ = true;
  pass_on(markup.bytes);
  if (is_names && markup.is == kEndTag) is_in_names_ = false;
}

std::size_t TableSkimmer::skim(std::string_view xml, bool is_last) {
  std::size_t done = 0;
  std::size_t end = xml.size();
  for (std::size_t at = 0; (at = find_hint(xml.data(), at, xml.size())) < xml.size();) {
    const std::size_t start = find_tag_start(xml, at++, done);
    if (start == std::string_view::npos) continue;
    const auto markup = first_markup(xml.substr(start));
    if (!markup) {
      end = start;
      break;
    }
    pass_on(xml.substr(done, start - done));
    take(*markup, held_start_ + start);
    at = done = start + markup->bytes.size();
  }
  if (is_last) {
    end = xml.size();
  } else if (end == xml.size() && end > done) {
    // The next bytes may complete a name.
    end = std::min(end, find_tag_start(xml, end - 1, done));
  }
  pass_on(xml.substr(done, end - done));
  return end;
}

void TableSkimmer::feed(std::string_view bytes, bool is_last) {
  // Only the ends of a long piece are copied, to be joined with its neighbours.
  constexpr std::size_t kLap = 4 << 10;
  if (bytes.size() > 2 * kLap) {
    feed_copy(bytes.substr(0, kLap), false);
    const bool is_joined = held_.size() <= kLap;
    bytes.remove_prefix(kLap - (is_joined ? held_.size() : 0));
    if (is_joined) {
      held_.clear();
      const std::size_t done = skim(bytes.substr(0, bytes.size() - kScanPadding), false);
      held_start_ += done;
      bytes.remove_prefix(done);
    }
  }
  feed_copy(bytes, is_last);
}

void TableSkimmer::feed_copy(std::string_view bytes, bool is_last) {
  const std::size_t size = held_.append(bytes).size();
  held_.append(kScanPadding, '\0');
  const std::size_t done = skim({held_.data(), size}, is_last);
  held_.resize(size);
  held_.erase(0, done);
  held_start_ += done;
  if (held_.size() > XmlParser::kMaxTagSize)
    fail("{}: the XML has a tag or comment of more than {} bytes", subject_, XmlParser::kMaxTagSize);
  if (is_last) parser_.feed("", true);
}

}  // namespace xlsx::ods
