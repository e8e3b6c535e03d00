#pragma once

#include <optional>
#include <string>

#include "core/model/sheet_outline.h"
#include "core/opc/parts.h"

namespace xlsx {

/// Reads the elements of a worksheet that are not its rows.
class OutlineParser final : public XmlHandler {
 public:
  OutlineParser(SheetOutline& outline, Package& package, std::string part)
      : outline_(outline),
        package_(package),
        part_(std::move(part)),
        memory_(package.resources(), "a page header or footer") {}

  void open(const Element& element) override;
  void close(const Element& element) override;
  void text(const Element& element, std::string_view piece) override;

 private:
  void read_pane(const Element& element);
  void add_link(const Element& element);

  SheetOutline& outline_;
  Package& package_;
  std::string part_;
  /// The sheet's relationships are read only when the first link needs them.
  std::optional<Relationships> relationships_;
  std::optional<Area> filter_;
  std::uint32_t rows_above_view_ = 0;
  std::string page_text_;
  Reservation memory_;
};

}  // namespace xlsx
