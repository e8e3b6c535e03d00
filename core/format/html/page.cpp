#include "core/format/html/page.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/error.h"
#include "core/format/held/held_workbook.h"
#include "core/format/html/cell_text.h"

namespace xlsx::html {
namespace {

using Nodes = std::vector<const GumboNode*>;

Nodes children_tagged(const GumboNode& element, std::initializer_list<GumboTag> tags) {
  Nodes found;
  for (const GumboNode* child : children_of(element)) {
    if (std::ranges::find(tags, tag_of(*child)) != tags.end()) found.push_back(child);
  }
  return found;
}

Nodes cells_of(const GumboNode& row) { return children_tagged(row, {GUMBO_TAG_TD, GUMBO_TAG_TH}); }

/// A browser shows the first head at the top, and the first foot at the bottom.
Nodes row_groups_of(const GumboNode& table) {
  Nodes groups = children_tagged(table, {GUMBO_TAG_THEAD, GUMBO_TAG_TBODY, GUMBO_TAG_TFOOT});
  const auto first = [&](GumboTag tag) {
    return std::ranges::find_if(groups, [&](const GumboNode* group) { return tag_of(*group) == tag; });
  };
  if (const auto head = first(GUMBO_TAG_THEAD); head != groups.end())
    std::rotate(groups.begin(), head, head + 1);
  if (const auto foot = first(GUMBO_TAG_TFOOT); foot != groups.end())
    std::rotate(foot, foot + 1, groups.end());
  return groups;
}

/// What a cell or a row holds, short of looking into its tables.
struct Content {
  bool has_table = false;
  bool has_text = false;

  void add(const GumboNode& node) {
    if (is_text(node) && !trim(node.v.text.text).empty()) has_text = true;
    if (has_text || !is_element(node) || is_unseen(node)) return;
    if (tag_of(node) == GUMBO_TAG_TABLE) {
      has_table = true;
    } else {
      for (const GumboNode* child : children_of(node)) add(*child);
    }
  }
  [[nodiscard]] bool only_wraps() const { return has_table && !has_text; }
};

Content content_of(const GumboNode& node) {
  Content content;
  for (const GumboNode* child : children_of(node)) content.add(*child);
  return content;
}

/// The digits that the attribute starts with; 1 if there are none.
std::uint32_t span_of(const GumboNode& cell, const char* name) {
  const char* given = attribute_of(cell, name);
  std::string_view digits = trim(given != nullptr ? given : "");
  digits = digits.substr(0, digits.find_first_not_of("0123456789"));
  return digits.empty() ? 1 : parse_integer<std::uint32_t>(digits).value_or(UINT32_MAX);
}

std::optional<std::uint32_t> fill_of(const GumboNode& element) {
  const std::string style = style_of(element);
  for (const std::string_view key : {"background:", "background-color:"}) {
    if (const std::size_t at = style.find(key); at != std::string::npos)
      return parse_web_color(style.substr(at + key.size(), 7));
  }
  const char* color = attribute_of(element, "bgcolor");
  return color != nullptr ? parse_web_color(color) : std::nullopt;
}

/// The number that Excel or LibreOffice has put beside a cell's text.
std::optional<Value> number_of(const GumboNode& cell, std::string_view text) {
  const char* given = attribute_of(cell, "x:num");
  if (given != nullptr && *given == 0) return parse_number_cell(trim(text));
  if (given == nullptr) given = attribute_of(cell, "sdval");
  return given != nullptr ? parse_number_cell(trim(given)) : std::nullopt;
}

void check_depth(const Tree& tree, const GumboNode& node, std::size_t depth) {
  if (!is_element(node)) return;
  if (depth > Tree::kMaxDepth) tree.fail_too_deep();
  for (const GumboNode* child : children_of(node)) check_depth(tree, *child, depth + 1);
}

class PageLayout {
 public:
  explicit PageLayout(HeldWorkbook& book) : book_(book), sheet_(book.begin_sheet("Sheet1")) {
    style_for(0, std::nullopt);
  }

  /// What stands outside any table.
  void add_flow(const GumboNode& node, const Manner& manner) {
    const GumboTag tag = tag_of(node);
    if (!is_element(node) || tag == GUMBO_TAG_BR) return text_.add_node(node, manner);
    if (is_unseen(node)) return;
    if (is_block(tag)) end_block();
    const Manner inner = manner.within(node);
    if (tag == GUMBO_TAG_TABLE) return add_table(node, inner);
    for (const GumboNode* child : children_of(node)) add_flow(*child, inner);
    if (is_block(tag)) end_block();
  }

  void finish() {
    end_block();
    end_overhangs(kLastTextRow);
  }

  [[nodiscard]] bool has_table() const { return has_table_; }

 private:
  /// The spans within one group of rows, whose rows count from 0.
  struct Group {
    std::size_t row_count;
    /// For each column, the first row that no cell above covers.
    std::vector<std::size_t> free_from{};
    /// By the row in which they end.
    std::multimap<std::size_t, Area> merges{};
  };

  void end_block() {
    if (!text_.is_blank()) {
      sheet_.begin_row(++row_, false);
      put_cell({row_, 1, row_, 1}, joined_cell(text_.finish()), text_.traits(), std::nullopt);
    }
    text_.clear();
  }

  void end_merge(Area merge, std::uint32_t last_row) {
    merge.bottom = std::min(merge.bottom, last_row);
    if (!merge.is_one_cell()) sheet_.add_merge(merge);
  }

  void end_overhangs(std::uint32_t last_row) {
    for (const Area& merge : std::exchange(overhangs_, {})) end_merge(merge, last_row);
  }

  void add_table(const GumboNode& table, const Manner& manner) {
    has_table_ = true;
    const Nodes groups = row_groups_of(table);
    Content content;
    for (const GumboNode* group : groups) content.add(*group);
    const auto add_captions = [&](bool at_bottom) {
      for (const GumboNode* caption : children_tagged(table, {GUMBO_TAG_CAPTION})) {
        const char* side = attribute_of(*caption, "align");
        const bool is_below = (side != nullptr && equals_ignoring_case(side, "bottom")) ||
                              style_of(*caption).find("caption-side:bottom") != std::string::npos;
        if (is_below == at_bottom) add_flow(*caption, manner);
      }
    };
    add_captions(false);
    for (const GumboNode* group : groups) {
      if (content.only_wraps()) {
        add_flow(*group, manner);
      } else {
        add_group(*group, manner.within(*group));
      }
    }
    add_captions(true);
  }

  void add_group(const GumboNode& element, const Manner& manner) {
    const Nodes rows = children_tagged(element, {GUMBO_TAG_TR});
    Group group{rows.size()};
    for (std::size_t index = 0; index < rows.size(); ++index) {
      book_.resources().check_interrupt();
      if (content_of(*rows[index]).only_wraps()) {
        add_flow(*rows[index], manner);
      } else {
        add_row(*rows[index], index, group, manner.within(*rows[index]));
      }
      for (auto merge = group.merges.begin(); merge != group.merges.end() && merge->first == index;
           merge = group.merges.erase(merge)) {
        end_merge({merge->second.top, merge->second.left, row_, merge->second.right}, row_);
      }
    }
    for (const auto& [end, merge] : group.merges) overhangs_.push_back(merge);
  }

  void add_row(const GumboNode& row, std::size_t index, Group& group, const Manner& manner) {
    constexpr std::uint32_t kWidestSpan = 1000;
    constexpr std::uint32_t kTallestSpan = 65'534;
    const Nodes cells = cells_of(row);
    if (cells.size() > 1) end_overhangs(row_);
    sheet_.begin_row(++row_, style_of(row).find("display:none") != std::string::npos ||
                                 attribute_of(row, "hidden") != nullptr);
    const std::optional<std::uint32_t> row_fill = fill_of(row);
    std::uint32_t column = 1;
    for (const GumboNode* cell : cells) {
      while (column < group.free_from.size() && group.free_from[column] > index) ++column;
      if (column > kLastColumn)
        fail("{}: row {} has more than {} columns, which is the limit", sheet_.subject(), row_, kLastColumn);
      const std::uint32_t span = std::min(span_of(*cell, "rowspan"), kTallestSpan);
      const Area area{
          row_, column, row_ + std::max(span, 1U) - 1,
          std::min(column + std::clamp(span_of(*cell, "colspan"), 1U, kWidestSpan) - 1, kLastColumn)};
      const std::size_t end = span == 0 ? group.row_count : index + span;
      if (end > index + 1) {
        group.free_from.resize(std::max<std::size_t>(group.free_from.size(), area.right + 1));
        for (std::uint32_t covered = area.left; covered <= area.right; ++covered)
          group.free_from[covered] = std::max(group.free_from[covered], end);
      }
      if (end > index + 1 || area.right > area.left) {
        end_overhangs(row_ - 1);
        group.merges.emplace(end - 1, area);
      }
      const std::optional<std::uint32_t> fill = fill_of(*cell);
      add_cell(*cell, area, manner, fill ? fill : row_fill);
      column = area.right + 1;
    }
  }

  void add_cell(const GumboNode& cell, const Area& area, const Manner& manner,
                std::optional<std::uint32_t> fill) {
    text_.add_node(cell, manner);
    const bool is_blank = text_.is_blank();
    const Value text = is_blank ? Value() : joined_cell(text_.finish());
    put_cell(area, number_of(cell, is_blank ? "" : text.text()).value_or(text),
             is_blank ? manner.within(cell).traits : text_.traits(), fill);
    text_.clear();
  }

  void put_cell(const Area& area, const Value& value, std::uint8_t traits,
                std::optional<std::uint32_t> fill) {
    const std::uint32_t style = style_for(traits, fill);
    if (!value.is_blank()) sheet_.add_cell(area.left, value, style);
    if (style != 0) sheet_.style_cell(area.left, style);
    if (text_.link() != nullptr) sheet_.add_link({area.top, area.left, area.top, area.left}, text_.link());
  }

  std::uint32_t style_for(std::uint8_t traits, std::optional<std::uint32_t> fill) {
    const auto [style, is_new] = styles_.try_emplace({traits, fill});
    if (is_new) style->second = book_.add_style("General", {fill, std::nullopt, traits}, false);
    return style->second;
  }

  HeldWorkbook& book_;
  HeldSheet& sheet_;
  CellText text_;
  std::map<std::pair<std::uint8_t, std::optional<std::uint32_t>>, std::uint32_t> styles_;
  /// Merges that reach below their group of rows. They move no cell there, and end above the next record or
  /// merge.
  std::vector<Area> overhangs_;
  std::uint32_t row_ = 0;
  bool has_table_ = false;
};

}  // namespace

std::unique_ptr<Workbook> read_page(WorkbookFile file, ByteStream& text, Resources& resources) {
  auto book = std::make_unique<HeldWorkbook>(std::move(file), resources);
  Reservation memory(resources, "the HTML page");
  const Tree tree(text.take_rest(resources, memory), book->label(), resources);
  check_depth(tree, tree.root(), 1);
  if (!children_tagged(tree.root(), {GUMBO_TAG_FRAMESET}).empty()) {
    fail("{}: this HTML page is a frameset, whose sheets are in other files; read those, or save it as xlsx",
         book->label());
  }
  PageLayout layout(*book);
  layout.add_flow(tree.root(), {});
  layout.finish();
  if (!layout.has_table()) {
    fail(
        "{}: this is an HTML page with no table, such as a login or an error page; open it in a browser, and "
        "download the file again",
        book->label());
  }
  book->end_sheet("Sheet1", Visibility::kVisible);
  return book;
}

}  // namespace xlsx::html
