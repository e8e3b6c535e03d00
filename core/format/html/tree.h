#pragma once

#include <gumbo.h>

#include <array>
#include <csetjmp>
#include <exception>
#include <map>
#include <span>
#include <string>
#include <unordered_map>

#include "core/base/arena.h"
#include "core/base/resources.h"

namespace xlsx::html {

/// A page as gumbo parses it. gumbo has no limits and can't be stopped, so its allocator does both: it counts
/// against `max_memory`, watches the depth, and jumps out of the parser when it must end.
class Tree {
 public:
  /// Browsers have the same limit.
  static constexpr std::size_t kMaxDepth = 512;
  static constexpr std::size_t kMaxAttributes = 2048;

  /// `page` is UTF-8. `subject` starts a message.
  Tree(std::string page, std::string subject, Resources& resources);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  /// The element `html`.
  [[nodiscard]] const GumboNode& root() const { return *output_->root; }
  [[noreturn]] void fail_too_deep() const;

 private:
  static constexpr std::size_t kWord = sizeof(void*);
  static constexpr std::size_t kMostPooledWords = 32;
  static constexpr std::size_t kChunkSize = 256 << 10;

  void parse();
  /// A block has its count of words before it. Small ones come from chunks, and hold zeros when they are
  /// given.
  void* allocate(std::size_t size);
  void release(void* block) noexcept;
  void watch(const void* block);
  [[nodiscard]] bool may_be_node(const void* place) const;

  std::string page_;
  std::string subject_;
  Resources& resources_;
  Reservation memory_;
  std::map<const char*, Bytes> chunks_;
  std::span<char> unused_;
  /// By size in words, a list of free blocks that is linked through their first words.
  std::array<void*, kMostPooledWords + 1> free_{};
  std::unordered_map<void*, Bytes> large_;
  /// The latest blocks that have the size of a node.
  std::array<const void*, 64> recent_{};
  std::size_t node_count_ = 0;
  /// Since the last node.
  std::size_t attribute_count_ = 0;
  std::size_t block_count_ = 0;
  std::jmp_buf exit_{};
  std::exception_ptr failure_;
  GumboOutput* output_ = nullptr;
};

inline bool is_element(const GumboNode& node) { return node.type == GUMBO_NODE_ELEMENT; }
inline bool is_text(const GumboNode& node) {
  return node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE;
}
inline GumboTag tag_of(const GumboNode& node) {
  return is_element(node) ? node.v.element.tag : GUMBO_TAG_LAST;
}

inline std::span<const GumboNode* const> children_of(const GumboNode& element) {
  const GumboVector& children = element.v.element.children;
  return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
}

/// Null if the element lacks it.
inline const char* attribute_of(const GumboNode& element, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&element.v.element.attributes, name);
  return found != nullptr ? found->value : nullptr;
}

}  // namespace xlsx::html
