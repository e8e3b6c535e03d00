#include "core/format/ods/content.h"

#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/format/ods/table_skimmer.h"
#include "core/format/pipeline/pipeline.h"
#include "core/formula/open_document.h"

namespace xlsx::ods {

namespace {

/// What the cache keeps of content.xml, so that it need not be inflated to open the file again.
struct ContentSummary {
  std::string skeleton;
  std::vector<TablePlace> tables;
};

class ContentIndexer final : public XmlHandler {
 public:
  ContentIndexer(std::string label, const std::string& subject, StyleSheet& styles, Reservation& memory)
      : label_(std::move(label)),
        styles_(styles),
        memory_(memory),
        parser_(*this, subject),
        skimmer_(parser_, subject) {}

  void feed(std::string_view bytes, bool is_last) { skimmer_.feed(bytes, is_last); }
  [[nodiscard]] const std::optional<std::string>& skeleton() const { return skimmer_.skeleton(); }
  ContentIndex finish() {
    if (!is_spreadsheet_) fail("{}: this is an OpenDocument file, but not a spreadsheet", label_);
    if (index_.tables.empty()) fail("{}: this ods file has no sheets", label_);
    index_.declaration = skimmer_.declaration();
    return std::move(index_);
  }

  void open(const Element& element) override {
    if (!is_in_body(element)) {
      styles_.open(element);
    } else if (element.is("body", "spreadsheet")) {
      is_spreadsheet_ = true;
    } else if (element.depth() == 4 && element.is("spreadsheet", "table")) {
      begin_table(element);
    } else if (element.parent() == "named-expressions") {
      add_name(element);
    } else if (element.name() == "database-range" && element.get_local("display-filter-buttons") == "true") {
      index_.filters.push_back(syntax::from_open_address(element.get_local("target-range-address")));
      memory_.add(2 * sizeof(std::string) + index_.filters.back().size());
    } else if (element.name() == "null-date") {
      const auto date = parse_iso(element.get_local("date-value"));
      if (date && kCalendarKinds.has(date->kind)) index_.null_date = date->integer;
    }
  }
  void close(const Element& element) override {
    if (!is_in_body(element)) styles_.close(element);
    if (is_in_sheet_ && element.depth() == 4) {
      index_.tables.back().end = skimmer_.tag_end();
      is_in_sheet_ = false;
    }
  }
  void text(const Element& element, std::string_view piece) override {
    if (!is_in_body(element)) styles_.text(element, piece);
  }

 private:
  static bool is_in_body(const Element& element) {
    return element.depth() > 1 && element.name_at(2) == "body";
  }

  void begin_table(const Element& element) {
    if (!skimmer_.is_at_table_tag())
      fail("{}: the sheets are not stored as UTF-8; save the file again", label_);
    TablePlace table{std::string(element.get_local("name")), std::string(element.get_local("style-name")),
                     skimmer_.tag_prefix(), skimmer_.tag_start()};
    // The cells that formulas take from other files are kept in tables named 'address'#Sheet.
    if (table.name.starts_with('\'') && table.name.find("'#") != std::string::npos) return;
    if (table.name.empty()) table.name = fmt::format("Sheet{}", index_.tables.size() + 1);
    memory_.add(2 * sizeof table + table.name.size() + table.style.size() + table.prefix.size());
    index_.tables.push_back(std::move(table));
    is_in_sheet_ = true;
  }

  void add_name(const Element& element) {
    const auto range = element.find_local("cell-range-address");
    DefinedName name{std::string(element.get_local("name")),
                     is_in_sheet_ ? static_cast<std::uint32_t>(index_.tables.size()) : 0,
                     range ? syntax::from_open_address(*range)
                           : syntax::from_open_formula(element.get_local("expression"))};
    memory_.add(2 * sizeof name + name.name.size() + name.formula.size());
    index_.names.push_back(std::move(name));
  }

  std::string label_;
  StyleSheet& styles_;
  Reservation& memory_;
  XmlParser parser_;
  TableSkimmer skimmer_;
  ContentIndex index_;
  bool is_spreadsheet_ = false;
  bool is_in_sheet_ = false;
};

}  // namespace

ContentIndex index_content(ByteStream& stream, const std::string& label, Resources& resources, Worker& worker,
                           StyleSheet& styles, Reservation& memory, CachedFile* cached) {
  ContentIndexer indexer(label, stream.subject(), styles, memory);
  if (const std::any kept = cached != nullptr ? cached->summary() : std::any(); kept.has_value()) {
    const auto& summary = std::any_cast<const ContentSummary&>(kept);
    indexer.feed(summary.skeleton, true);
    ContentIndex index = indexer.finish();
    index.tables = summary.tables;
    return index;
  }
  Pipeline pipeline(stream, "", {}, worker);
  for (bool is_last = false; !is_last;) {
    resources.check_interrupt();
    const Pipeline::Block& block = pipeline.next();
    is_last = block.is_last;
    indexer.feed(block.text(), is_last);
  }
  ContentIndex index = indexer.finish();
  if (const std::optional<std::string>& skeleton = indexer.skeleton(); cached != nullptr && skeleton) {
    cached->keep_summary(ContentSummary{*skeleton, index.tables},
                         2 * skeleton->size() + index.tables.size() * sizeof(TablePlace));
  }
  return index;
}

ContentStreams::Loan ContentStreams::open_at(std::uint64_t offset) {
  constexpr std::size_t kMostKept = 12;
  auto nearest = cursors_.end();
  std::size_t kept = 0;
  for (auto cursor = cursors_.begin(); cursor != cursors_.end();) {
    if (!cursor->is_lent && ++kept > kMostKept) {
      cursor = cursors_.erase(cursor);
      continue;
    }
    if (!cursor->is_lent && cursor->position <= offset &&
        (nearest == cursors_.end() || cursor->position > nearest->position))
      nearest = cursor;
    ++cursor;
  }
  if (nearest == cursors_.end()) {
    cursors_.emplace_front(open_());
  } else {
    cursors_.splice(cursors_.begin(), cursors_, nearest);
  }
  Loan loan(&cursors_.front());
  loan->is_lent = true;
  constexpr std::size_t kPieceSize = 128 << 10;
  const Bytes piece = allocate_bytes(kPieceSize);
  for (PartSlice before(*loan->stream, loan->position, offset); !before.at_end();) {
    resources_.check_interrupt();
    before.read(piece.get(), kPieceSize);
  }
  return loan;
}

}  // namespace xlsx::ods
