#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "core/workbook/cell_text.h"
#include "core/workbook/list_reader.h"
#include "core/xml/scanner.h"

namespace xlsx {

/// Shared strings packed one after another. It is also the scanner for `sst`.
class StringBatch final : public Batch {
 public:
  explicit StringBatch(std::string_view prefix);

  void clear() override {
    size_ = 0;
    entries_.clear();
  }
  const char* scan(std::string_view xml) override;
  void add(std::string_view text);

  [[nodiscard]] std::string_view packed() const { return {packed_.data(), size_}; }
  /// For each string, twice its size, and 1 more if it is untrimmed.
  [[nodiscard]] const std::vector<std::uint32_t>& entries() const { return entries_; }

 private:
  const char* scan_usual_item(const char* at);
  const char* scan_any_item(const char* at);

  TextScanner text_;
  Token start_, end_;
  std::vector<char> packed_;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> entries_;
};

/// The shared strings part, for ListReader.
class StringFormat final : public ListFormat {
 public:
  StringFormat(Resources& resources, std::string subject)
      : subject_(std::move(subject)), memory_(resources, "a shared string") {}

  [[nodiscard]] Names names() const override { return {"sst", 1, "si"}; }
  [[nodiscard]] std::unique_ptr<Batch> make_batch(std::string_view prefix) const override {
    return std::make_unique<StringBatch>(prefix);
  }
  Batch& parsed_batch() override { return parsed_; }

  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

 private:
  std::string subject_;
  StringBatch parsed_{""};
  std::string run_;
  std::string item_;
  Reservation memory_;
};

}  // namespace xlsx
