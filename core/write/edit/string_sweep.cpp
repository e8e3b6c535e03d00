#include "core/write/edit/string_sweep.h"

#include <optional>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/directory.h"
#include "core/opc/parts.h"
#include "core/write/edit/stored_rows.h"

namespace xlsx {

void StringSweep::note_rewritten(const std::string& part) { rewritten_.insert(entry_key(part)); }

void StringSweep::note_kept(std::string_view index) {
  const double number = parse_double(trim(index)).value_or(-1);
  if (!(number >= 0 && number <= UINT32_MAX)) return;
  const auto place = static_cast<std::uint64_t>(number);
  const auto [page, is_new] = used_.try_emplace(place / kPageSize);
  if (is_new) memory_.add(2 * sizeof page->second);
  page->second.set(place % kPageSize);
}

bool StringSweep::is_used(std::uint64_t index) const {
  const auto page = used_.find(index / kPageSize);
  return page != used_.end() && page->second.test(index % kPageSize);
}

void StringSweep::mark_those_of(const std::string& sheet_part) {
  StoredRows rows(package_, sheet_part);
  while (const StoredRow* row = rows.next()) {
    for (const StoredCell& cell : row->cells) {
      if (cell.uses_shared_string()) note_kept(text_of_content(cell.value));
    }
  }
}

void StringSweep::rewrite(const std::string& part) {
  using Is = Markup::Is;
  const std::string xml = package_.read_xml(part);
  memory_.add(xml.size());
  ZipWriter& zip = package_.stream(part);
  std::uint64_t index = 0;
  std::size_t depth = 0;
  bool is_dropping = false;
  for (std::string_view rest = xml; const std::optional<Markup> markup = first_markup(rest);) {
    rest.remove_prefix(markup->bytes.size());
    if (markup->is == Is::kEndTag && --depth == 1) is_dropping = false;
    if (!is_dropping) zip.write(markup->bytes);
    const bool opens = markup->is == Is::kStartTag;
    if ((opens || markup->is == Is::kEmptyTag) && depth == 1 && markup->name() == "si") {
      is_dropping = !is_used(index++) && opens;
      const std::string_view name = markup->full_name();
      if (is_dropping) zip.write(fmt::format("<{}t/>", name.substr(0, name.find(':') + 1)));
    }
    if (opens) ++depth;
  }
  zip.end_part();
}

void StringSweep::sweep(const std::string& workbook_part, const std::vector<std::string>& sheet_parts) {
  if (!has_dropped_) return;
  std::string part = package_.linked_part(workbook_part, "sharedStrings");
  // Some writers leave the part at its usual place and never mention it.
  if (part.empty()) part = "xl/sharedStrings.xml";
  if (!package_.has(part)) return;
  for (const std::string& sheet : sheet_parts) {
    if (package_.original()->has_part(sheet) && !rewritten_.contains(entry_key(sheet))) mark_those_of(sheet);
  }
  rewrite(part);
}

}  // namespace xlsx
