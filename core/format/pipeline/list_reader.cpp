#include "core/format/pipeline/list_reader.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace xlsx {
namespace {

struct ListStart {
  std::string prefix;
  std::size_t end_of_tag;
};

/// A guess at the list's start tag, for expat to confirm.
std::optional<ListStart> find_list_start(std::string_view xml, std::string_view name) {
  const std::size_t at = xml.find(name);
  if (at == std::string_view::npos) return std::nullopt;
  const std::size_t open = xml.rfind('<', at);
  const std::size_t close = xml.find('>', at);
  if (open == std::string_view::npos || close == std::string_view::npos) return std::nullopt;
  return ListStart{std::string(xml.substr(open + 1, at - open - 1)), close + 1};
}

}  // namespace

ListReader::ListReader(Package& package, std::string_view part, std::string_view role, ListParser& parser,
                       Worker& worker, Scanning scanning)
    : resources_(package.resources()),
      parser_(parser),
      whole_part_(std::in_place, package, part, role),
      stream_(*whole_part_),
      xml_(parser, stream_.subject()) {
  ListMarkup markup;
  std::string head = scanning == Scanning::kOn ? read_prolog(markup) : "";
  pipeline_.emplace(stream_, std::move(head), std::move(markup), worker);
}

ListReader::ListReader(Resources& resources, PartSlice slice, std::string_view declaration,
                       const std::string& prefix, const std::string& subject, ListParser& parser,
                       Worker& worker, Scanning scanning, ListWatch* watch)
    : resources_(resources),
      parser_(parser),
      stream_(slice),
      xml_(parser, subject),
      is_scanning_(scanning == Scanning::kOn),
      watch_(watch) {
  ListMarkup markup = is_scanning_ ? markup_for(prefix) : ListMarkup();
  xml_.feed(declaration, false);
  std::string head = is_scanning_ ? read_up_to(markup.item_start) : "";
  if (watch_ != nullptr) watch_->see(prolog_, 0, false);
  pipeline_.emplace(stream_, std::move(head), std::move(markup), worker);
}

ListMarkup ListReader::markup_for(const std::string& prefix) const {
  const ListParser::Names names = parser_.names();
  return {"<" + prefix + std::string(names.item), "</" + prefix + std::string(names.list) + ">",
          [&parser = parser_, prefix] { return parser.make_batch(prefix); }};
}

std::string ListReader::read_up_to(std::string_view item_start) {
  std::string head(8 << 10, '\0');
  head.resize(stream_.read(head.data(), head.size()));
  const std::size_t first = head.find(item_start);
  if (first == std::string::npos) return head;
  prolog_ = head.substr(0, first);
  rest_ = prolog_;
  return head.erase(0, first);
}

std::string ListReader::read_prolog(ListMarkup& markup) {
  constexpr std::size_t kLongestProlog = 4 << 20;
  const ListParser::Names names = parser_.names();
  std::string head;
  std::optional<ListStart> start;
  for (std::size_t wanted = 8 << 10; !start && !stream_.at_end() && wanted <= kLongestProlog; wanted *= 2) {
    const std::size_t had = head.size();
    head.resize(wanted);
    head.resize(had + stream_.read(head.data() + had, wanted - had));
    start = find_list_start(head, names.list);
  }
  if (!start) return head;
  xml_.feed(std::string_view(head).substr(0, start->end_of_tag), false);
  is_scanning_ = xml_.is_between_tags(names.list, names.list_depth);
  if (is_scanning_) markup = markup_for(start->prefix);
  return head.erase(0, start->end_of_tag);
}

bool ListReader::is_between_items() const {
  const ListParser::Names names = parser_.names();
  return is_scanning_ && xml_.is_between_tags(names.list, names.list_depth);
}

Batch* ListReader::take_block() {
  Pipeline::Block& block = pipeline_->next();
  is_last_block_ = is_part_over_ = block.is_last;
  std::string_view text = block.text();
  // The scanner's items are used only if expat confirms that the block starts between two items.
  const bool is_scanned = is_between_items();
  const std::size_t scanned = is_scanned ? block.scanned_size : 0;
  if (const auto end = watch_ != nullptr ? watch_->see(text, scanned, block.is_last) : std::nullopt) {
    text = text.substr(0, *end);
    is_last_block_ = true;
  }
  rest_ = text.substr(scanned);
  if (is_scanned && rest_->empty() && !is_last_block_) rest_.reset();
  return is_scanned ? block.batch.get() : nullptr;
}

void ListReader::show_rest_of_part() {
  if (failure_) std::rethrow_exception(failure_);
  pipeline_->stop_scanning();
  while (!is_part_over_) {
    resources_.check_interrupt();
    const Pipeline::Block& block = pipeline_->next();
    is_part_over_ = block.is_last;
    watch_->see(block.text(), 0, block.is_last);
  }
}

Batch* ListReader::next() {
  if (failure_) std::rethrow_exception(failure_);
  // An interrupt is no fault of the part, which may be read on afterwards.
  if (!rest_ && !is_last_block_) resources_.check_interrupt();
  try {
    if (!rest_) {
      if (is_last_block_) return nullptr;
      if (Batch* batch = take_block()) return batch;
    }
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
  parser_.parsed_batch().clear();
  try {
    parse(*std::exchange(rest_, std::nullopt));
  } catch (...) {
    failure_ = std::current_exception();
  }
  return &parser_.parsed_batch();
}

void ListReader::parse(std::string_view xml) {
  // Indentation after an item is withheld, so that the scanner can take over again at the next block.
  const std::size_t body = xml.find_last_not_of(" \t\r\n") + 1;
  xml_.feed(xml.substr(0, body), false);
  if (is_last_block_ || !is_between_items()) xml_.feed(xml.substr(body), is_last_block_);
}

}  // namespace xlsx
