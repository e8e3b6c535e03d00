#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/format/pipeline/pipeline.h"
#include "core/xml/parser.h"

namespace xlsx {

/// A part whose bulk is one long list: the rows of a sheet, or the shared strings. As an XmlHandler
/// it is given all that the scanner leaves, and it puts the items it finds there in parsed_batch().
class ListParser : public XmlHandler {
 public:
  struct Names {
    std::string_view list;
    std::size_t list_depth;
    std::string_view item;
  };

  [[nodiscard]] virtual Names names() const = 0;
  /// A batch that scans elements with that prefix. It is called on either thread.
  [[nodiscard]] virtual std::unique_ptr<Batch> make_batch(std::string_view prefix) const = 0;
  virtual Batch& parsed_batch() = 0;
};

/// Finds the end of a list while it is read. It is shown every byte from the list's start on, once and in
/// order.
class ListWatch {
 public:
  virtual ~ListWatch() = default;
  /// The first `scanned` bytes are whole items. If the list ends within `text`, returns where.
  virtual std::optional<std::size_t> see(std::string_view text, std::size_t scanned, bool is_last) = 0;
};

/// Tests turn the scanner off, to compare it with expat.
enum class Scanning : bool { kOff, kOn };

/// Reads such a part as a sequence of batches. One expat parser sees the whole document less the
/// items that the scanner took, so between them every byte is checked, and expat words each error.
class ListReader {
 public:
  ListReader(Package& package, std::string_view part, std::string_view role, ListParser& parser,
             Worker& worker, Scanning scanning);
  /// For a list that is one element of a larger part, and is read as a document of its own after the part's
  /// XML `declaration`. Its items have `prefix`, and the parser's names() may follow the groups that they lie
  /// in. With a `watch`, the slice goes on to the end of the part.
  ListReader(Resources& resources, PartSlice slice, std::string_view declaration, const std::string& prefix,
             const std::string& subject, ListParser& parser, Worker& worker, Scanning scanning,
             ListWatch* watch = nullptr);

  /// The next batch, valid until the next call. Null once the part is read and verified.
  /// The items before a damaged place are delivered before the error is thrown.
  Batch* next();
  /// Shows the watch what it has not seen, however far the list was read.
  void show_rest_of_part();

 private:
  /// Gives expat all before the first item, and returns what was read beyond it.
  std::string read_prolog(ListMarkup& markup);
  /// The same where other things may come between the start of the list and its first item.
  std::string read_up_to(std::string_view item_start);
  [[nodiscard]] ListMarkup markup_for(const std::string& prefix) const;
  /// Returns its batch if that is to be used.
  Batch* take_block();
  void parse(std::string_view xml);
  [[nodiscard]] bool is_between_items() const;

  Resources& resources_;
  ListParser& parser_;
  std::optional<PartStream> whole_part_;
  PartSlice stream_;
  XmlParser xml_;
  std::optional<Pipeline> pipeline_;
  std::string prolog_;
  /// What the scanner left of the current block, or the prolog.
  std::optional<std::string_view> rest_;
  bool is_scanning_ = false;
  bool is_last_block_ = false;
  std::exception_ptr failure_;
  ListWatch* watch_ = nullptr;
  bool is_part_over_ = false;
};

}  // namespace xlsx
