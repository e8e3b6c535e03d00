#include "core/format/html/tree.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace xlsx::html {
namespace {

/// Within these elements, bad nesting can make gumbo fail an assertion, which would end the process. They
/// hold no table that is shown, so their tags become unknown ones: the second letter is made a `-`.
void disarm(std::string& page) {
  for (std::size_t at = 0; (at = page.find('<', at)) != std::string::npos;) {
    at += page[at + 1] == '/' ? 2U : 1U;
    for (const std::string_view name : {"svg", "math", "template", "isindex"}) {
      if (to_lower(page[at]) != name[0] ||
          !equals_ignoring_case(std::string_view(page).substr(at, name.size()), name))
        continue;
      const char after = page[at + name.size()];
      if (after == '>' || after == '/' || is_ascii_space(after)) page[at + 1] = '-';
    }
  }
}

template <typename Word>
Word word_at(const void* place, std::ptrdiff_t offset) {
  Word word;
  std::memcpy(&word, static_cast<const char*>(place) + offset, sizeof word);
  return word;
}

}  // namespace

Tree::Tree(std::string page, std::string subject, Resources& resources)
    : page_(std::move(page)),
      subject_(std::move(subject)),
      resources_(resources),
      memory_(resources, "the HTML page") {
  if (page_.size() > INT32_MAX) fail("{}: the HTML page is larger than 2 GiB, which is the limit", subject_);
  disarm(page_);
  parse();
  if (failure_) std::rethrow_exception(failure_);
}

void Tree::parse() {
  GumboOptions options = kGumboDefaultOptions;
  options.userdata = this;
  options.max_errors = 0;
  options.deallocator = [](void* tree, void* block) { static_cast<Tree*>(tree)->release(block); };
  options.allocator = [](void* tree, std::size_t size) {
    Tree& self = *static_cast<Tree*>(tree);
    try {
      return self.allocate(size);
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    std::longjmp(self.exit_, 1);
  };
  if (setjmp(exit_) == 0) output_ = gumbo_parse_with_options(&options, page_.data(), page_.size());
}

void* Tree::allocate(std::size_t size) {
  constexpr std::size_t kBlocksBetweenChecks = 4096;
  if (++block_count_ % kBlocksBetweenChecks == 0) resources_.check_interrupt();
  const std::size_t words = std::max<std::size_t>((size + kWord - 1) / kWord, 1);
  const std::size_t whole = (words + 1) * kWord;
  char* block = nullptr;
  if (words > kMostPooledWords) {
    memory_.add(whole);
    Bytes bytes = allocate_bytes(whole);
    block = bytes.get() + kWord;
    large_.emplace(block, std::move(bytes));
  } else if (free_[words] != nullptr) {
    block = static_cast<char*>(free_[words]);
    free_[words] = word_at<void*>(block, 0);
    std::memset(block, 0, kWord);
  } else {
    if (unused_.size() < whole) {
      memory_.add(kChunkSize);
      Bytes chunk = std::make_unique<char[]>(kChunkSize);  // NOLINT(*-c-arrays)
      unused_ = {chunk.get(), kChunkSize};
      chunks_.emplace(unused_.data(), std::move(chunk));
    }
    block = unused_.data() + kWord;
    unused_ = unused_.subspan(whole);
  }
  std::memcpy(block - kWord, &words, kWord);
  if (size == sizeof(GumboNode)) watch(block);
  // gumbo compares each attribute of a tag with all before it.
  if (size == sizeof(GumboAttribute) && ++attribute_count_ > kMaxAttributes)
    fail("{}: an HTML tag has more than {} attributes", subject_, kMaxAttributes);
  return block;
}

void Tree::release(void* block) noexcept {
  if (block == nullptr) return;
  const auto words = word_at<std::size_t>(block, -std::ptrdiff_t{kWord});
  if (words > kMostPooledWords) {
    memory_.remove((words + 1) * kWord);
    large_.erase(block);
    return;
  }
  std::memset(block, 0, words * kWord);
  std::memcpy(block, &free_[words], kWord);
  free_[words] = block;
}

bool Tree::may_be_node(const void* place) const {
  const auto after = chunks_.upper_bound(static_cast<const char*>(place));
  if (after == chunks_.begin()) return false;
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(place) - reinterpret_cast<std::uintptr_t>(std::prev(after)->first);
  return offset <= kChunkSize - sizeof(GumboNode);
}

/// gumbo's time grows with the square of the depth, so that must be known before it is done. A block of this
/// size may also be a text, which points nowhere, or a list of nodes, which lies as deep as they do.
void Tree::watch(const void* block) {
  constexpr std::size_t kNodesBetweenChecks = 1024;
  attribute_count_ = 0;
  if (++node_count_ % kNodesBetweenChecks == 0) {
    for (const void* node : recent_) {
      for (std::size_t depth = 0; may_be_node(node);
           node = word_at<const void*>(node, offsetof(GumboNode, parent))) {
        if (++depth > 2 * kMaxDepth) fail_too_deep();
      }
    }
  }
  recent_[node_count_ % recent_.size()] = block;
}

void Tree::fail_too_deep() const { fail("{}: the HTML is nested more than {} deep", subject_, kMaxDepth); }

}  // namespace xlsx::html
