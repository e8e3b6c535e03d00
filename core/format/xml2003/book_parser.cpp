#include "core/format/xml2003/book_parser.h"

#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/format/office/property_parts.h"
#include "core/format/xml2003/table_parser.h"
#include "core/formula/r1c1.h"
#include "core/opc/escapes.h"
#include "core/opc/parts.h"

namespace xlsx::xml2003 {
namespace {

/// The element that holds each built-in property, and our name for it.
constexpr auto kDocumentProperties = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Title", "title"},
    {"Subject", "subject"},
    {"Author", "authors"},
    {"Keywords", "keywords"},
    {"Description", "comments"},
    {"Category", "category"},
    {"Revision", "revision"},
    {"Created", "created"},
    {"LastSaved", "modified"},
    {"LastAuthor", "last_modified_by"},
    {"Company", "company"},
    {"Manager", "manager"},
    {"AppName", "application"},
});

Value custom_property(std::string_view type, std::string_view text) {
  if (type.starts_with("date")) return timestamp_or_text(text);
  if (type == "boolean") return Value::of_boolean(is_xml_true(trim(text)));
  const bool is_number = type == "float" || type == "int" || type == "number";
  return (is_number ? parse_number_cell(trim(text)) : std::nullopt).value_or(Value::of_text(text));
}

class BookParser final : public XmlHandler {
 public:
  explicit BookParser(HeldWorkbook& book) : book_(book), styles_(book), memory_(book.resources(), "a text") {}

  void open(const Element& element) override {
    if (XmlHandler* part = part_for(element)) return part->open(element);
    forget_text();
    if (element.depth() == 2 && element.name() == "Worksheet") {
      begin_sheet(element);
    } else if (element.is("Names", "NamedRange")) {
      add_name(element);
    } else if (element.parent() == "CustomDocumentProperties") {
      property_type_ = element.get_local("dt");
    } else if (element.is("ExcelWorkbook", "Date1904")) {
      book_.set_date_system(DateSystem::k1904);
    } else if (element.is("ExcelWorkbook", "PrecisionAsDisplayed")) {
      book_.set_precision_as_displayed();
    } else if (sheet_ && element.is("PageSetup", "Header")) {
      sheet_->held.set_page_header(element.get_local("Data"));
    } else if (sheet_ && element.is("PageSetup", "Footer")) {
      sheet_->held.set_page_footer(element.get_local("Data"));
    }
  }

  void close(const Element& element) override {
    if (XmlHandler* part = part_for(element)) return part->close(element);
    if (sheet_) {
      close_in_sheet(element, *sheet_);
    } else if (element.parent() == "DocumentProperties") {
      add_property(element.name());
    } else if (element.parent() == "CustomDocumentProperties") {
      book_.add_property(PropertySet::kCustom,
                         {unescaped(element.name()), custom_property(property_type_, text_)});
    }
    forget_text();
  }

  void text(const Element& element, std::string_view piece) override {
    if (XmlHandler* part = part_for(element)) return part->text(element, piece);
    memory_.add(2 * piece.size());
    text_ += piece;
  }

 private:
  struct OpenSheet {
    OpenSheet(HeldWorkbook& book, std::string given_name, const StyleParser& styles)
        : name(std::move(given_name)), held(book.begin_sheet(name)), table(book, held, styles) {}

    std::string name;
    HeldSheet& held;
    TableParser table;
    Visibility visibility = Visibility::kVisible;
    bool is_frozen = false;
    std::uint32_t rows_above_split = 0;
  };

  XmlHandler* part_for(const Element& element) {
    if (element.depth() < 3) return nullptr;
    if (sheet_) return element.name_at(3) == "Table" ? &sheet_->table : nullptr;
    return element.name_at(2) == "Styles" ? &styles_ : nullptr;
  }

  void forget_text() {
    text_.clear();
    memory_.clear();
  }

  void begin_sheet(const Element& element) {
    styles_.add_default();
    const std::string_view name = element.get_local("Name");
    sheet_.emplace(
        book_, name.empty() ? fmt::format("Sheet{}", book_.sheets().size() + 1) : std::string(name), styles_);
  }

  void close_in_sheet(const Element& element, OpenSheet& sheet) {
    const std::string_view text = trim(text_);
    if (element.depth() == 2) {
      if (sheet.is_frozen) sheet.held.basics().frozen_rows = sheet.rows_above_split;
      book_.end_sheet(std::move(sheet.name), sheet.visibility);
      sheet_.reset();
    } else if (element.is("WorksheetOptions", "Visible")) {
      if (text == "SheetHidden") sheet.visibility = Visibility::kHidden;
      if (text == "SheetVeryHidden") sheet.visibility = Visibility::kVeryHidden;
    } else if (element.is("WorksheetOptions", "FreezePanes")) {
      sheet.is_frozen = true;
    } else if (element.is("WorksheetOptions", "SplitHorizontal")) {
      sheet.rows_above_split = parse_integer<std::uint32_t>(text).value_or(0);
    } else if (element.is("ConditionalFormatting", "Range")) {
      for (std::string_view rest = text; !rest.empty();) {
        const std::string_view range = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(range.size() + 1, rest.size()));
        if (const auto area = parse_area(syntax::from_r1c1(range, {1, 1})))
          sheet.held.add_conditional_area(*area);
      }
    }
  }

  void add_name(const Element& element) {
    std::string name(element.get_local("Name"));
    if (name == "Print_Area" || name == "Print_Titles" || name == "_FilterDatabase") name.insert(0, "_xlnm.");
    std::string_view formula = element.get_local("RefersTo");
    consume(formula, "=");
    book_.add_defined_name({std::move(name),
                            sheet_ ? static_cast<std::uint32_t>(book_.sheets().size() + 1) : 0,
                            syntax::from_r1c1(formula, {1, 1})});
  }

  void add_property(std::string_view element_name) {
    for (const auto& [own_element, name] : kDocumentProperties) {
      if (own_element != element_name || text_.empty()) continue;
      const bool is_moment = name == "created" || name == "modified";
      book_.add_property(PropertySet::kBuiltin,
                         {std::string(name), is_moment ? timestamp_or_text(text_) : Value::of_text(text_)});
    }
  }

  HeldWorkbook& book_;
  StyleParser styles_;
  std::optional<OpenSheet> sheet_;
  std::string property_type_;
  /// Since the last tag.
  std::string text_;
  Reservation memory_;
};

}  // namespace

std::unique_ptr<Workbook> read_book(WorkbookFile file, ByteStream& text, Resources& resources) {
  auto book = std::make_unique<HeldWorkbook>(std::move(file), resources);
  BookParser parser(*book);
  parse_stream(text, resources, parser);
  if (book->sheets().empty()) fail("{}: this XML workbook has no sheets", book->label());
  return book;
}

}  // namespace xlsx::xml2003
