#include "core/format/xlsx/look_parts.h"

#include <algorithm>
#include <utility>

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/opc/parts.h"

namespace xlsx {
namespace {

std::uint32_t number_in(const Element& element, std::string_view attribute) {
  return parse_integer<std::uint32_t>(element.get(attribute)).value_or(0);
}

StoredColor color_in(const Element& element) {
  using enum StoredColor::Is;
  const double tint = parse_double(element.get("tint")).value_or(0);
  if (element.find("theme")) return {kTheme, number_in(element, "theme"), tint};
  // The two digits before the colour are an opacity, which Excel ignores.
  if (const auto rgb = parse_integer<std::uint32_t>(element.get("rgb"), 16))
    return {kRgb, *rgb & 0xFFFFFFU, tint};
  return element.find("indexed") ? StoredColor{kIndexed, number_in(element, "indexed"), tint} : StoredColor();
}

/// What one child of a font turns on.
std::uint8_t trait_in(const Element& element) {
  if (!is_xml_true(element.find("val").value_or("1"))) return 0;
  const std::string_view name = element.name();
  return name == "b" ? Look::kBold : name == "i" ? Look::kItalic : name == "strike" ? Look::kStruck : 0;
}

/// Is given the elements within an `si` or an `is`.
class RunLooks {
 public:
  void open(const Element& element) {
    if (element.name() == "r") own_.reset();
    if (element.is("r", "rPr")) own_ = 0;
    if (element.parent() == "rPr") own_ = own_.value_or(0) | trait_in(element);
  }
  void close(const Element& element, std::string_view text) {
    if (element.name() == "t" && element.parent() != "rPh" && !text.empty())
      runs_.add_run(element.parent() == "r" ? own_ : std::nullopt);
  }
  RunTraits take() { return std::exchange(runs_, {}); }

 private:
  std::optional<std::uint8_t> own_;
  RunTraits runs_;
};

class SheetLooksReader {
 public:
  SheetLooksReader(const LookBook& book, SheetLooks& looks) : book_(book), looks_(looks) {}

  void open(const Element& element) {
    if (element.is("row", "c")) {
      const auto address = parse_address(element.get("r"));
      cell_ = address.value_or(Address{cell_.row, cell_.column + 1});
      style_ = number_in(element, "s");
      is_shared_ = element.get("t") == "s";
      string_runs_ = {};
    } else if (element.is("sheetData", "row")) {
      cell_ = {parse_integer<std::uint32_t>(element.get("r")).value_or(cell_.row + 1), 0};
      if (element.is_set("customFormat")) looks_.style_rows(cell_.row, cell_.row, number_in(element, "s"));
    } else if (is_in_text(element)) {
      inline_runs_.open(element);
    } else if (element.is("cols", "col")) {
      looks_.style_columns(number_in(element, "min"), number_in(element, "max"), number_in(element, "style"));
    } else if (element.name() == "conditionalFormatting") {
      add_conditional_areas(element.get("sqref"));
    }
  }

  void close(const Element& element, std::string_view text) {
    if (element.is("row", "c")) {
      const RunTraits own = inline_runs_.take();
      looks_.add_cells({cell_.row, cell_.column, cell_.row, cell_.column}, style_,
                       is_shared_ ? string_runs_ : own);
    } else if (is_shared_ && element.is("c", "v")) {
      string_runs_ = book_.runs_of_string(parse_integer<std::uint32_t>(trim(text)).value_or(UINT32_MAX));
    } else if (element.is("conditionalFormatting", "sqref")) {
      add_conditional_areas(text);
    } else if (is_in_text(element)) {
      inline_runs_.close(element, text);
    }
  }

 private:
  static bool is_in_text(const Element& element) { return element.depth() > 5 && element.name_at(5) == "is"; }

  void add_conditional_areas(std::string_view list) {
    for (const std::string_view word : split_words(trim(list))) {
      if (const auto area = parse_area(word)) looks_.add_conditional_area(*area);
    }
  }

  const LookBook& book_;
  SheetLooks& looks_;
  Address cell_;
  std::uint32_t style_ = 0;
  bool is_shared_ = false;
  RunTraits string_runs_;
  RunLooks inline_runs_;
};

}  // namespace

void StyleLooksReader::open(const Element& element) {
  const std::string_view list = element.depth() > 2 ? element.name_at(2) : "";
  if (list == "fonts") read_font(element);
  if (list == "fills") read_fill(element);
  if (list == "borders") read_border(element);
  if (element.is("cellXfs", "xf")) {
    style_ = &(book_.add_style() = {number_in(element, "fontId"), number_in(element, "fillId"), 0,
                                    number_in(element, "borderId")});
  } else if (list == "cellXfs" && element.is("xf", "alignment") && style_ != nullptr) {
    style_->indent = static_cast<std::uint8_t>(std::min(number_in(element, "indent"), 255U));
  } else if (element.is("indexedColors", "rgbColor")) {
    book_.add_to_palette(color_in(element).value);
  }
}

void StyleLooksReader::read_font(const Element& element) {
  if (element.depth() == 3) font_ = &book_.add_font();
  if (element.depth() != 4) return;
  if (element.name() == "color") font_->color = color_in(element);
  font_->traits |= trait_in(element);
}

void StyleLooksReader::read_fill(const Element& element) {
  if (element.depth() == 3) fill_ = &book_.add_fill();
  if (element.name() == "patternFill" && element.find("patternType").value_or("none") != "none")
    fill_->emplace();
  const bool is_first_stop = element.is("stop", "color") && !*fill_;
  if (is_first_stop || (element.name() == "fgColor" && *fill_)) *fill_ = color_in(element);
}

void StyleLooksReader::read_border(const Element& element) {
  if (element.depth() == 3) border_ = &book_.add_border();
  if (element.name() == "top" || element.name() == "bottom")
    border_->is_above_or_below |= element.find("style").value_or("none") != "none";
}

void read_style_looks(Package& package, std::string_view part, LookBook& book) {
  StyleLooksReader reader(book);
  visit_part(package, part, "the styles", {[&](const Element& element) { reader.open(element); }});
}

void read_string_looks(Package& package, std::string_view part, LookBook& book) {
  RunLooks runs;
  std::uint32_t index = 0;
  const auto close = [&](const Element& element, std::string_view text) {
    runs.close(element, text);
    if (element.depth() == 2 && element.name() == "si") book.add_string(index++, runs.take());
  };
  visit_part(package, part, "the shared strings",
             {[&](const Element& element) { runs.open(element); }, close});
}

void read_sheet_looks(Package& package, std::string_view part, std::string_view role, const LookBook& book,
                      SheetLooks& looks) {
  SheetLooksReader reader(book, looks);
  visit_part(package, part, role,
             {[&](const Element& element) { reader.open(element); },
              [&](const Element& element, std::string_view text) { reader.close(element, text); }});
}

}  // namespace xlsx
