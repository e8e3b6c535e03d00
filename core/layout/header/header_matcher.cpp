#include "core/layout/header/header_matcher.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/intl/unicode.h"

namespace xlsx {
namespace {

/// A header's names by their spellings. The loose ones cost more, and are made on first use.
class NameIndex {
 public:
  explicit NameIndex(const Header& header) : header_(header) {
    for (const HeaderNames* names : {&header.names, &header.spellings}) {
      for (const HeaderName& name : *names) exact_.emplace(name.name, &current(name));
    }
  }

  [[nodiscard]] const HeaderName* exactly(const std::string& text) const {
    const auto found = exact_.find(text);
    return found != exact_.end() ? found->second : nullptr;
  }

  /// The main row's spellings count first, and the names only where no spelling has that key.
  const std::vector<const HeaderName*>& loosely(const std::string& key) {
    if (loose_.empty()) {
      for (const HeaderName& name : header_.spellings) loose_[loose_key(name.name)].push_back(&current(name));
      decltype(loose_) others;
      for (const HeaderName& name : header_.names) others[loose_key(name.name)].push_back(&name);
      loose_.merge(others);
      loose_[""].clear();
    }
    return loose_[key];
  }

 private:
  [[nodiscard]] const HeaderName& current(const HeaderName& name) const {
    return header_.find(name.column) != nullptr ? *header_.find(name.column) : name;
  }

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
  const std::size_t index = requests_.size();
  Request& request = requests_.emplace_back(Request{{}, column.reads_value(), column.is_added()});
  for (const std::string& header : has_header ? column.headers() : column.source.headers) {
    const Spelling& spelling =
        request.headers.emplace_back(Spelling{collapse_spaces(header), loose_key(header)});
    by_exact_spelling_[spelling.exact].push_back(index);
    by_loose_spelling_[spelling.loose].push_back(index);
  }
  if (request.headers.empty()) return;
  ++with_headers_;
  if (request.reads_value) ++wanted_;
}

std::vector<std::size_t> HeaderMatcher::possible_matches(const Header& header) const {
  std::vector<std::size_t> possible;
  for (const bool is_exact : {true, false}) {
    if (possible.size() == with_headers_) break;
    const Askers& askers = is_exact ? by_exact_spelling_ : by_loose_spelling_;
    for (const HeaderNames* names : {&header.names, &header.spellings}) {
      for (const HeaderName& name : *names) {
        const auto found = askers.find(is_exact ? name.name : loose_key(name.name));
        if (found != askers.end())
          possible.insert(possible.end(), found->second.begin(), found->second.end());
      }
    }
    std::sort(possible.begin(), possible.end());
    possible.erase(std::unique(possible.begin(), possible.end()), possible.end());
  }
  return possible;
}

std::vector<HeaderMatcher::Match> HeaderMatcher::match(const Header& header) const {
  const std::vector<std::size_t> possible = possible_matches(header);
  if (possible.empty()) return {};
  NameIndex names(header);
  // A column that inference added stands for one sheet column, so it never shares the one that another has.
  std::unordered_set<const HeaderName*> taken;
  for (const std::size_t index : possible) {
    if (requests_[index].reads_value) taken.insert(names.exactly(requests_[index].headers[0].exact));
  }
  std::vector<Match> matches;
  for (const std::size_t index : possible) {
    const Request& request = requests_[index];
    Match match{index};
    for (const Spelling& wanted : request.headers) {
      if (match.name != nullptr || (match.name = names.exactly(wanted.exact)) != nullptr) break;
      for (const HeaderName* name : names.loosely(wanted.loose)) {
        if (request.is_added && (match.name != nullptr || !taken.insert(name).second)) continue;
        (match.name == nullptr ? match.name : match.rival) = name;
      }
    }
    if (match.name != nullptr) matches.push_back(match);
  }
  return matches;
}

bool HeaderMatcher::goes_by_letters(const Header& header, std::uint32_t column) {
  return find_name(header.spellings, column) == nullptr;
}

std::size_t HeaderMatcher::count_found(const Header& header) const {
  const std::vector<Match> matches = match(header);
  return static_cast<std::size_t>(std::count_if(matches.begin(), matches.end(), [&](const Match& found) {
    return requests_[found.index].reads_value;
  }));
}

}  // namespace xlsx
