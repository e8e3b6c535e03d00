#include "core/format/xls/deferred_formulas.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace xlsx {
namespace {

/// The tokens and then their extra data follow it.
struct DeferredHeader {
  Address cell;
  std::uint32_t tokens_size = 0;
  FormulaUse use = FormulaUse::kCell;
};

}  // namespace

Formula DeferredFormulas::defer(std::string_view tokens, std::string_view extra, Address cell, FormulaUse use,
                                Arena& arena) const {
  const DeferredHeader header{cell, static_cast<std::uint32_t>(tokens.size()), use};
  const std::size_t size = sizeof header + tokens.size() + extra.size();
  char* const bytes = arena.allocate(size);
  std::memcpy(bytes, &header, sizeof header);
  std::ranges::copy(extra, std::ranges::copy(tokens, bytes + sizeof header).out);
  Formula formula;
  formula.encoded = {bytes, size};
  formula.speller = this;
  return formula;
}

std::optional<std::string> DeferredFormulas::spell(std::string_view encoded) const {
  DeferredHeader header;
  std::memcpy(&header, encoded.data(), sizeof header);
  encoded.remove_prefix(sizeof header);
  return formula_text(encoded.substr(0, header.tokens_size), encoded.substr(header.tokens_size), header.cell,
                      context_, header.use);
}

}  // namespace xlsx
