#include "core/policy/advice.h"

#include <algorithm>

#include "core/base/json.h"
#include "core/base/text.h"

namespace xlsx {

std::string Advice::to_text() const {
  if (fix.empty()) return alternative;
  // A message advises on one option, so the alternative shows only if it is another value of that option.
  const std::string option = "`" + fix.substr(0, fix.find('=')) + "=";
  return "adding `" + fix + "` " + effect + (alternative.starts_with(option) ? ", and " + alternative : "");
}

std::size_t subject_hash(std::string_view subject) { return std::hash<std::string>()(lower_ascii(subject)); }

void AdviceBook::bar(const std::vector<std::size_t>& hashes) {
  constexpr std::size_t kMostRemembered = 20'000;
  if (barred_.size() < kMostRemembered) return barred_.insert(hashes.begin(), hashes.end());
  for (const auto& entry : lists_) {
    for (const std::string& subject : entry.second) {
      const std::size_t hash = subject_hash(subject);
      if (std::find(hashes.begin(), hashes.end(), hash) != hashes.end()) barred_.insert(hash);
    }
  }
}

void AdviceBook::vote(const std::string& subject, const std::string& fix) {
  std::string& result = votes_.emplace(subject, fix).first->second;
  if (result != fix) result.clear();
}

void AdviceBook::enter(const Advice& advice) {
  if (advice.column) columns_.try_emplace(advice.subject, *advice.column).first->second.merge(*advice.column);
  may_drop_columns_ |= advice.drops_columns;
  // Every entry repeats the list.
  constexpr std::size_t kLongestList = 100;
  if (advice.is != Advice::Is::kListed) return;
  std::vector<std::string>& list = lists_[advice.fix];
  if (list.size() < kLongestList && std::find(list.begin(), list.end(), advice.subject) == list.end())
    list.push_back(advice.subject);
}

Advice AdviceBook::resolve(Advice advice) const {
  if (advice.is == Advice::Is::kVoted) {
    const auto result = votes_.find(advice.subject);
    if (open_ballots_ == 0 && result != votes_.end() && !result->second.empty()) advice.fix = result->second;
  } else if (advice.is == Advice::Is::kListed) {
    const auto found = lists_.find(advice.fix);
    std::vector<std::string> list = found != lists_.end() ? found->second : std::vector{advice.subject};
    std::erase_if(list, [&](const std::string& subject) { return barred_.contains(subject_hash(subject)); });
    const bool has_it = std::find(list.begin(), list.end(), advice.subject) != list.end();
    advice.fix = has_it ? advice.fix + quote_text(to_json_array(list)) : "";
  } else if (advice.column) {
    const auto found = columns_.find(advice.subject);
    const ColumnFix& whole = found != columns_.end() ? found->second : *advice.column;
    advice.fix = whole.to_text();
    advice.effect = whole.describe_effect();
    advice.column.reset();
    if (may_drop_columns_) advice = {"", "", advice.to_text()};
  }
  advice.is = Advice::Is::kOwn;
  return advice;
}

}  // namespace xlsx
