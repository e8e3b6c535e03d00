#pragma once

#include <string_view>

#include "core/container/package.h"
#include "core/format/office/look_book.h"
#include "core/model/sheet_looks.h"
#include "core/xml/parser.h"

// The looks in each part of an xlsx package.

namespace xlsx {

/// Is given the elements of the styles part.
class StyleLooksReader {
 public:
  explicit StyleLooksReader(LookBook& book) : book_(book) {}

  void open(const Element& element);

 private:
  void read_font(const Element& element);
  void read_fill(const Element& element);
  void read_border(const Element& element);

  LookBook& book_;
  LookBook::Font* font_ = nullptr;
  LookBook::Fill* fill_ = nullptr;
  LookBook::Border* border_ = nullptr;
  LookBook::Style* style_ = nullptr;
};

void read_style_looks(Package& package, std::string_view part, LookBook& book);
void read_string_looks(Package& package, std::string_view part, LookBook& book);
void read_sheet_looks(Package& package, std::string_view part, std::string_view role, const LookBook& book,
                      SheetLooks& looks);

}  // namespace xlsx
