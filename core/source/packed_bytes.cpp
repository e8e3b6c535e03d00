#include "core/source/packed_bytes.h"

#include <cstdint>

namespace xlsx {
namespace {

/// An encoded formula has nothing but its bytes.
enum FormulaForm : std::uint8_t { kPlainForm, kUndecodableForm, kEncodedForm, kFormCount };

void put_formula(char*& out, const Formula& formula) {
  if (formula.speller != nullptr) {
    put_count(out, kFormCount * formula.encoded.size() + kEncodedForm);
    return pack_bytes(out, formula.encoded);
  }
  put_count(out, kFormCount * formula.text.size() + (formula.is_undecodable ? kUndecodableForm : kPlainForm));
  pack_bytes(out, formula.text);
  put_count(out, formula.shared_index + 1U);
  put_count(out, 2 * formula.array_area.size() + (formula.is_dynamic ? 1 : 0));
  pack_bytes(out, formula.array_area);
}

void take_formula(const char*& in, const FormulaSpeller* speller, Formula& formula) {
  const std::size_t size_and_form = take_count(in);
  const std::string_view bytes = unpack_bytes(in, size_and_form / kFormCount);
  if (size_and_form % kFormCount == kEncodedForm) {
    formula.speller = speller;
    formula.encoded = bytes;
    return;
  }
  formula.is_undecodable = size_and_form % kFormCount == kUndecodableForm;
  formula.text = bytes;
  formula.shared_index = static_cast<std::uint32_t>(take_count(in)) - 1U;
  const std::size_t size_and_flag = take_count(in);
  formula.array_area = unpack_bytes(in, size_and_flag / 2);
  formula.is_dynamic = size_and_flag % 2 == 1;
}

}  // namespace

std::size_t packed_size(std::span<const Formula> formulas) {
  std::size_t size = kLongestCount;
  for (const Formula& formula : formulas)
    size += 3 * kLongestCount + formula.text.size() + formula.array_area.size() + formula.encoded.size();
  return size;
}

void put_formulas(char*& out, std::span<const Formula> formulas) {
  put_count(out, formulas.size());
  for (const Formula& formula : formulas) put_formula(out, formula);
}

void take_formulas(const char*& in, const FormulaSpeller* speller, std::vector<Formula>& formulas) {
  formulas.clear();
  formulas.resize(take_count(in));
  for (Formula& formula : formulas) take_formula(in, speller, formula);
}

}  // namespace xlsx
