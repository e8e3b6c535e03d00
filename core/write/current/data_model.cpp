#include "core/write/current/data_model.h"

#include <algorithm>

#include "core/container/input.h"
#include "core/container/part_stream.h"
#include "core/crypto/primitives.h"
#include "core/opc/escapes.h"
#include "core/write/current/current_cells.h"
#include "core/write/follow/workbook_references.h"
#include "core/write/sheet/sheet_objects.h"

namespace xlsx {
namespace {

/// The text of Power Query's queries, which lies in a zip behind a version and a size. Empty if there is
/// none.
std::string queries_in(Node& item, Resources& resources) {
  constexpr std::size_t kHeaderSize = 8;
  constexpr std::size_t kLongestText = 4 << 20;
  constexpr std::string_view kPart = "Formulas/Section1.m";
  const std::string bytes = item.name() == "DataMashup" ? from_base64(item.text()) : "";
  if (bytes.size() < kHeaderSize) return "";
  std::size_t size = 0;
  for (std::size_t i = kHeaderSize; i-- > 4;) size = size * 256 + static_cast<unsigned char>(bytes[i]);
  const Source zip{"", std::make_shared<const std::string>(bytes.substr(kHeaderSize, size))};
  const auto package = Package::open(std::make_shared<const Input>(zip, resources.limits()), resources);
  if (!package || !package->has_part(kPart)) return "";
  std::string text(kLongestText, '\0');
  text.resize(PartStream(*package, kPart, "the queries").read(text.data(), text.size()));
  return text;
}

/// The Excel tables and defined names that queries read, as in `Excel.CurrentWorkbook(){[Name="Sales"]}`.
void add_queried_names(std::string_view queries, std::vector<std::string>& names) {
  for (std::size_t at = 0; (at = queries.find("Excel.CurrentWorkbook", at)) != std::string_view::npos; ++at) {
    const std::string_view line = queries.substr(at, queries.find('\n', at) - at);
    const std::size_t quote = line.find('"');
    if (quote != std::string_view::npos)
      names.emplace_back(line.substr(quote + 1, line.find('"', quote + 1) - quote - 1));
  }
}

bool keeps_results_of_queries(WorkbookEdit& book) {
  PackageEdit& package = book.package();
  return package.has("xl/model/item.data") ||
         std::ranges::any_of(pivot_caches_of(book), [&](const std::string& part) {
           const Node* source = package.root(part).child("cacheSource");
           return source != nullptr && source->get("type") == "external";
         });
}

}  // namespace

void refuse_replaced_model_sources(WorkbookEdit& book, const Edits& edits) {
  if (edits.replaced().empty() || !keeps_results_of_queries(book)) return;
  PackageEdit& package = book.package();
  std::vector<std::string> names;
  for (const std::string& part : changeable_parts(package, book.part(), "connections")) {
    for (const Node* range : package.root(part).descendants("rangePr"))
      names.push_back(unescaped(range->get("sourceName")));
  }
  for (const std::string& part : changeable_parts(package, book.part(), "customXml"))
    add_queried_names(queries_in(package.root(part), package.resources()), names);
  for (const std::string& name : names) {
    for (const calc::Range& range : cells_of_source(*book.original(), name, nullptr).ranges) {
      if (!any_overlaps(edits.replaced(), range.sheet, range.area)) continue;
      book.refuse(book.sheets()[range.sheet],
                  "the workbook's data model or query cache has a copy of the cells that would be replaced, "
                  "which only "
                  "Excel can change; append instead, or start from a template without it",
                  range.corner());
    }
  }
}

}  // namespace xlsx
