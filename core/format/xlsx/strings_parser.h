#pragma once

#include <cstdint>
#include <cstring>
#include <mutex>
#include <string>
#include <vector>

#include "core/format/pipeline/list_reader.h"
#include "core/format/xlsx/cell_text.h"
#include "core/os/bulk_store.h"
#include "core/xml/scanner.h"

namespace xlsx {

/// The memory that holds the shared strings. Both threads add to it, which spreads the cost of allocating.
class StringStore {
 public:
  char* allocate(std::size_t size) {
    const std::lock_guard lock(mutex_);
    return store_.allocate(size);
  }

 private:
  std::mutex mutex_;
  BulkStore store_;
};

/// A string's size and two flags in one word. A string that ends in a raised run is followed by two
/// more bytes, that run's size.
struct StringShape {
  static constexpr std::uint32_t kEndsRaised = 2;

  std::uint32_t bits;

  static StringShape of(const Value& text) {
    static_assert(Value::kUntrimmed == 1, "the flag shares a word with the size");
    return {text.size << 2U | text.flags};
  }
  [[nodiscard]] std::uint32_t size() const { return bits >> 2U; }
  [[nodiscard]] std::uint8_t value_flags() const { return bits & Value::kUntrimmed; }
  [[nodiscard]] bool ends_raised() const { return (bits & kEndsRaised) != 0; }
  [[nodiscard]] std::uint32_t stored_size() const { return size() + (bits & kEndsRaised); }
};

/// Shared strings packed one after another. It is also the scanner for `sst`.
class StringBatch final : public Batch {
 public:
  StringBatch(std::string_view prefix, StringStore& store);

  void clear() override {
    size_ = 0;
    entries_.clear();
    stored_ = {};
  }
  const char* scan(std::string_view xml) override;
  void add(std::string_view text);
  void add(const JoinedText& joined);

  /// Puts the strings in the store. No more may be added afterwards.
  std::string_view stored();
  [[nodiscard]] const std::vector<StringShape>& entries() const { return entries_; }

 private:
  void pack(const void* bytes, std::size_t size);
  const char* scan_usual_item(const char* at);
  const char* scan_any_item(const char* at);

  StringStore& store_;
  std::string_view stored_;
  TextScanner text_;
  KnownBytes start_, end_;
  const char* end_of_xml_ = nullptr;
  std::vector<char> packed_;
  std::size_t size_ = 0;
  std::vector<StringShape> entries_;
};

/// The shared strings part, for ListReader.
class StringsParser final : public ListParser {
 public:
  StringsParser(Resources& resources, std::string subject, StringStore& store)
      : subject_(std::move(subject)),
        store_(store),
        parsed_("", store),
        memory_(resources, "a shared string") {}

  [[nodiscard]] Names names() const override { return {"sst", 1, "si"}; }
  [[nodiscard]] std::unique_ptr<Batch> make_batch(std::string_view prefix) const override {
    return std::make_unique<StringBatch>(prefix, store_);
  }
  Batch& parsed_batch() override { return parsed_; }

  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

 private:
  static constexpr std::size_t kItemDepth = 2;

  static bool is_in_item(const Element& element);
  void check_size(std::size_t size) const;

  std::string subject_;
  StringStore& store_;
  StringBatch parsed_;
  RunParser runs_{kItemDepth};
  Reservation memory_;
};

}  // namespace xlsx
