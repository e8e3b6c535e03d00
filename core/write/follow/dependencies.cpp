#include "core/write/follow/dependencies.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/formula/sheets.h"
#include "core/intl/unicode.h"
#include "core/opc/escapes.h"

namespace xlsx {

namespace {

/// The tree has its root at place 1, the children of `p` at `2p` and `2p + 1`, and the sheets last.
Dependencies::Id id_in_tree(std::size_t place, std::size_t sheets) {
  return place >= sheets ? place - sheets : place + sheets;
}

}  // namespace

Dependencies::Dependencies(WorkbookEdit& book)
    : book_(book),
      readers_(2 * book.sheets().size()),
      any_change_(add_reader()),
      memory_(book.package().resources(), "what formulas refer to") {
  const std::size_t sheets = book.sheets().size();
  for (std::size_t place = 2; place < 2 * sheets; ++place)
    add(id_in_tree(place / 2, sheets), id_in_tree(place, sheets));
  add_tables();
  add_names();
}

Dependencies::Id Dependencies::add_reader() {
  readers_.emplace_back();
  return readers_.size() - 1;
}

void Dependencies::add(Id reader, Id source) {
  constexpr std::size_t kEntrySize = 40;
  if (readers_[source].insert(reader).second) memory_.add(kEntrySize);
}

void Dependencies::add_tables() {
  PackageEdit& package = book_.package();
  for (const WorkbookEdit::SheetEntry& sheet : book_.sheets()) {
    if (!sheet.is_worksheet) continue;
    for (const Relationship& link : package.links(sheet.part, "table")) {
      if (!package.has(link.part)) continue;
      const Node& table = package.root(link.part);
      const Cells cells{sheet.index, parse_area(table.get("ref")).value_or(Area{})};
      const std::string name = table.find("displayName").value_or(table.get("name"));
      names_[fold_case(unescaped(name))].emplace(std::nullopt, Name{sheet.index, cells});
    }
  }
}

void Dependencies::add_names() {
  struct Definition {
    Id id;
    std::string formula;
    std::optional<Id> scope;
  };
  std::vector<Definition> definitions;
  for (const Node* element : book_.defined_names()) {
    Definition definition{add_reader(), unescaped(element->text()),
                          parse_integer<Id>(element->get("localSheetId"))};
    Name name{definition.id, std::nullopt,
              upper_ascii(definition.formula).find("LAMBDA(") != std::string::npos};
    if (const auto reference = parse_reference(definition.formula); reference && reference->sheet) {
      if (const auto* sheet = book_.find_sheet(*reference->sheet))
        name.cells = Cells{sheet->index, reference->area};
    }
    names_[fold_case(unescaped(element->get("name")))].emplace(definition.scope, name);
    definitions.push_back(std::move(definition));
  }
  for (const Definition& definition : definitions)
    add_formula(definition.id, definition.formula, definition.scope);
}

const Dependencies::Name* Dependencies::find_name(std::string_view name, std::optional<Id> scope) const {
  const auto scopes = names_.find(fold_case(name));
  if (scopes == names_.end()) return nullptr;
  auto found = scopes->second.find(scope);
  if (found == scopes->second.end()) found = scopes->second.find(std::nullopt);
  return found != scopes->second.end() ? &found->second : nullptr;
}

std::optional<Dependencies::Cells> Dependencies::cells_named(std::string_view name,
                                                             std::optional<Id> scope) const {
  const Name* found = find_name(name, scope);
  return found != nullptr ? found->cells : std::nullopt;
}

void Dependencies::add_span(Id reader, Id first, Id last) {
  const std::size_t sheets = book_.sheets().size();
  for (std::size_t from = first + sheets, to = last + sheets + 1; from < to; from /= 2, to /= 2) {
    if (from % 2 == 1) add(reader, id_in_tree(from++, sheets));
    if (to % 2 == 1) add(reader, id_in_tree(--to, sheets));
  }
}

void Dependencies::add_operand(Id reader, const syntax::Token& operand, std::optional<Id> scope) {
  using syntax::TokenKind;
  const syntax::Sheets sheets = syntax::sheets_of(operand.qualifier);
  if (operand.kind < TokenKind::kCells || operand.kind == TokenKind::kSign || sheets.is_in_other_workbook)
    return;
  const bool is_call = operand.kind == TokenKind::kFunction;
  const auto* sheet = sheets.first.empty() ? nullptr : book_.find_sheet(sheets.first);
  if (const auto* last = sheets.last.empty() ? nullptr : book_.find_sheet(sheets.last)) {
    // `Start:Jan!A5` is no span if Start is a name.
    if (const Name* name = sheet == nullptr ? find_name(sheets.first, scope) : nullptr) add(reader, name->id);
    const Id first = sheet != nullptr ? sheet->index : last->index;
    add_span(reader, std::min(first, last->index), std::max(first, last->index));
  } else if (operand.kind == TokenKind::kCells) {
    if (sheet != nullptr) add(reader, sheet->index);
  } else if (is_call && syntax::plain_function_name(operand.text) == "INDIRECT") {
    add(reader, any_change_);
  } else if (const Name* name = find_name(operand.text.substr(0, operand.text.find('[')),
                                          sheet != nullptr ? sheet->index : scope)) {
    // A name may be spelled like one of Excel's functions.
    if (!is_call || name->is_function) add(reader, name->id);
  }
}

void Dependencies::add_formula(Id reader, std::string_view formula, std::optional<Id> scope) {
  for (const syntax::Token& token : syntax::tokens_of(formula)) add_operand(reader, token, scope);
}

std::vector<bool> Dependencies::find_stale() const {
  std::vector<bool> is_stale(readers_.size());
  for (std::vector<Id> pending{any_change_}; !pending.empty();) {
    const Id source = pending.back();
    pending.pop_back();
    if (is_stale[source]) continue;
    is_stale[source] = true;
    pending.insert(pending.end(), readers_[source].begin(), readers_[source].end());
  }
  return is_stale;
}

}  // namespace xlsx
