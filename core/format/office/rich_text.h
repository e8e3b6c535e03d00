#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/xml/parser.h"

namespace xlsx {

/// The limit on the bytes of one text. It is more than the 1,000,000,000 bytes that SQLite allows unless it
/// is rebuilt.
inline constexpr std::size_t kLongestText = (1 << 30) - 1;

/// The text of a cell or a shared string.
struct JoinedText {
  /// Null data if there is no run.
  std::string_view text;
  /// How many bytes at its end are a raised run, as a footnote mark is, with any white space after it.
  std::uint16_t raised_size = 0;
};

/// Joins runs, for the scanner and for expat alike. Raised or lowered digits that would be taken for
/// part of a number become Unicode's own (71², 10⁻³); those of a word stay as they are (m2, H2O).
class RunJoiner {
 public:
  void clear();
  /// Begins or ends a run, which is neither raised nor lowered unless its `vertAlign` says so.
  void reset_alignment() { level_ = Level::kOnTheLine; }
  /// Takes the value of `vertAlign`.
  void align(std::string_view alignment);
  /// Takes text that may have `_xHHHH_` escapes.
  void append(std::string_view text);
  /// Takes text in which nothing is an escape.
  void append_verbatim(std::string_view text);
  [[nodiscard]] std::size_t size() const { return text_.size(); }
  /// Valid until clear(), which must come next.
  JoinedText finish();

 private:
  enum class Level : std::uint8_t { kOnTheLine, kRaised, kLowered };
  struct Shifted {
    std::size_t start;
    std::size_t end;
    Level level;
  };

  void note_run(std::size_t start);
  void respell();

  std::string text_;
  std::vector<Shifted> shifted_;
  Level level_ = Level::kOnTheLine;
  bool has_run_ = false;
};

/// Reads the runs of an `is` or `si` element from expat. It is given all that lies within that element,
/// and its end. Phonetic runs do not count, and text that lacks its `t` element does.
class RunParser final : public XmlHandler {
 public:
  explicit RunParser(std::size_t holder_depth) : holder_depth_(holder_depth) {}

  void clear();
  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

  [[nodiscard]] std::size_t size() const { return runs_.size() + pending_.size(); }
  JoinedText finish() { return runs_.finish(); }

 private:
  [[nodiscard]] bool is_in_run(const Element& element) const;
  [[nodiscard]] bool is_run(const Element& element) const;
  [[nodiscard]] bool is_text(const Element& element) const;
  void take_bare_text();

  std::size_t holder_depth_;
  RunJoiner runs_;
  std::string pending_;
};

}  // namespace xlsx
