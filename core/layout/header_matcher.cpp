#include "core/layout/header_matcher.h"

#include <unordered_map>
#include <unordered_set>

#include "core/base/unicode.h"

namespace xlsx {
namespace {

/// A header's names by their spellings. The loose ones cost more, and are made on first use.
class NameIndex {
 public:
  explicit NameIndex(const Header& header) : header_(header) {
    for (const HeaderName& name : header.names) exact_.emplace(name.name, &name);
  }

  [[nodiscard]] const HeaderName* exactly(const std::string& text) const {
    const auto found = exact_.find(text);
    return found != exact_.end() ? found->second : nullptr;
  }

  const std::vector<const HeaderName*>& loosely(const std::string& key) {
    if (loose_.empty()) {
      for (const HeaderName& name : header_.names) loose_[loose_key(name.name)].push_back(&name);
      loose_[""].clear();
    }
    return loose_[key];
  }

 private:
  const Header& header_;
  std::unordered_map<std::string_view, const HeaderName*> exact_;
  std::unordered_map<std::string, std::vector<const HeaderName*>> loose_;
};

}  // namespace

HeaderMatcher::HeaderMatcher(const Definition& definition) {
  for (const Column& column : definition.columns)
    add(column, definition.options.header.is != HeaderChoice::Is::kNone);
}

void HeaderMatcher::add(const Column& column, bool has_header) {
  Request& request = requests_.emplace_back(Request{{}, column.reads_value(), column.is_inferred});
  for (const std::string& header : has_header ? column.headers() : column.source.headers) {
    request.headers.push_back({collapse_spaces(header), loose_key(header)});
  }
  if (request.reads_value && !request.headers.empty()) ++wanted_;
}

std::vector<HeaderMatcher::Match> HeaderMatcher::match(const Header& header) const {
  NameIndex index(header);
  // An inferred column stands for one sheet column, so it never shares the one that another has.
  std::unordered_set<const HeaderName*> taken;
  for (const Request& request : requests_) {
    if (request.reads_value && !request.headers.empty())
      taken.insert(index.exactly(request.headers[0].exact));
  }
  std::vector<Match> matches;
  for (const Request& request : requests_) {
    Match& match = matches.emplace_back();
    for (const Spelling& wanted : request.headers) {
      if (match.name != nullptr || (match.name = index.exactly(wanted.exact)) != nullptr) break;
      for (const HeaderName* name : index.loosely(wanted.loose)) {
        if (request.is_inferred && (match.name != nullptr || !taken.insert(name).second)) continue;
        (match.name == nullptr ? match.name : match.rival) = name;
      }
    }
  }
  return matches;
}

std::size_t HeaderMatcher::count_found(const Header& header) const {
  const std::vector<Match> matches = match(header);
  std::size_t count = 0;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (requests_[i].reads_value && matches[i].name != nullptr) ++count;
  }
  return count;
}

}  // namespace xlsx
