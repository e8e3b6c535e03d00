#include "core/format/ods/content_indexer.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/iso.h"
#include "core/formula/open_document.h"

namespace xlsx::ods {

namespace {

/// What the cache keeps of content.xml, so that it need not be inflated to open the file again.
struct ContentSummary {
  std::string skeleton;
  std::vector<TablePlace> tables;
};

bool is_in_body(const Element& element) { return element.depth() > 1 && element.name_at(2) == "body"; }

}  // namespace

ContentIndexer::ContentIndexer(std::string label, const std::string& subject, StyleSheet& styles,
                               Reservation& memory)
    : label_(std::move(label)),
      styles_(styles),
      memory_(memory),
      parser_(*this, subject),
      skimmer_(parser_, subject) {}

bool ContentIndexer::recall(CachedFile& cached) {
  const std::any kept = cached.summary();
  if (!kept.has_value()) return false;
  const auto& summary = std::any_cast<const ContentSummary&>(kept);
  skimmer_.feed(summary.skeleton, true);
  index_.tables = summary.tables;
  return was_recalled_ = true;
}

bool ContentIndexer::read(ByteStream& stream, bool may_stop, Resources& resources, Worker& worker) {
  constexpr std::uint64_t kLargeSheet = 256 << 10;
  Pipeline pipeline(stream, "", {}, worker);
  for (;;) {
    resources.check_interrupt();
    const Pipeline::Block& block = pipeline.next();
    skimmer_.feed(block.text(), block.is_last);
    read_size_ += block.size;
    if (block.is_last) return true;
    if (may_stop && is_in_sheet_ && index_.tables.size() == 1 &&
        read_size_ > index_.tables[0].start + kLargeSheet)
      break;
  }
  seen_to_ = index_.tables[0].start;
  index_.declaration = skimmer_.declaration();
  return false;
}

std::optional<std::size_t> ContentIndexer::see(std::string_view text, std::size_t scanned, bool is_last) {
  const std::uint64_t start = std::exchange(seen_to_.value(), seen_to_.value() + text.size());
  if (start < read_size_) {
    text.remove_prefix(std::min<std::uint64_t>(read_size_ - start, text.size()));
  } else if (skimmer_.pass_over(scanned)) {
    text.remove_prefix(scanned);
  }
  skimmer_.feed(text, is_last);
  const std::uint64_t end = index_.tables[0].end;
  return end > start ? std::optional<std::size_t>(end - start) : std::nullopt;
}

ContentIndex ContentIndexer::finish(CachedFile* cached) {
  if (!is_spreadsheet_) fail("{}: this is an OpenDocument file, but not a spreadsheet", label_);
  if (index_.tables.empty()) fail("{}: this ods file has no sheets", label_);
  index_.declaration = skimmer_.declaration();
  const std::optional<std::string>& skeleton = skimmer_.skeleton();
  if (cached != nullptr && skeleton && !was_recalled_) {
    cached->keep_summary(ContentSummary{*skeleton, index_.tables},
                         2 * skeleton->size() + index_.tables.size() * sizeof(TablePlace));
  }
  return std::move(index_);
}

void ContentIndexer::open(const Element& element) {
  has_missed_something_ |= seen_to_ && (!is_in_body(element) || element.name() == "null-date");
  if (!is_in_body(element)) {
    if (!seen_to_) styles_.open(element);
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

void ContentIndexer::close(const Element& element) {
  if (!is_in_body(element) && !seen_to_) styles_.close(element);
  if (is_in_sheet_ && element.depth() == 4) {
    index_.tables.back().end = skimmer_.tag_end();
    is_in_sheet_ = false;
  }
}

void ContentIndexer::text(const Element& element, std::string_view piece) {
  if (!is_in_body(element) && !seen_to_) styles_.text(element, piece);
}

void ContentIndexer::begin_table(const Element& element) {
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

void ContentIndexer::add_name(const Element& element) {
  const auto range = element.find_local("cell-range-address");
  DefinedName name{
      std::string(element.get_local("name")),
      is_in_sheet_ ? static_cast<std::uint32_t>(index_.tables.size()) : 0,
      range ? syntax::from_open_address(*range) : syntax::from_open_formula(element.get_local("expression"))};
  memory_.add(2 * sizeof name + name.name.size() + name.formula.size());
  index_.names.push_back(std::move(name));
}

}  // namespace xlsx::ods
