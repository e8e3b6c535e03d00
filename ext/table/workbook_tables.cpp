#include <array>

#include "core/base/json.h"
#include "core/layout/regions.h"
#include "core/model/names.h"
#include "core/read/cells/cell_stream.h"
#include "core/read/cells/json_rows.h"
#include "core/read/cells/style_stream.h"
#include "core/read/cells/text_doubts.h"
#include "ext/host/values.h"
#include "ext/table/builtin_table.h"
#include "ext/table/tables.h"

namespace xlsx {
namespace {

std::unique_ptr<RowStream> list_files(Connection& /*connection*/, const Request& request, Job& job) {
  auto listing = std::make_unique<Listing>();
  for (const FileInfo& file :
       find_sources(to_argument_text(request.argument(0), "the pattern"), job.resources)) {
    listing->add({Value::of_text(file.path), Value::of_text(file.name()), Value::of_integer(file.size),
                  Value::of(Kind::kTimestamp, file.modified)});
  }
  return listing;
}

std::unique_ptr<RowStream> list_sheets(Connection& /*connection*/, const Request& request, Job& job) {
  constexpr std::size_t kHeader = 4;
  constexpr std::size_t kFooter = 5;
  auto listing = std::make_unique<Listing>();
  Workbook& workbook = *job.workbooks.open(request.source());
  for (const Sheet& sheet : workbook.sheets()) {
    warn_of_guessed_text(workbook, sheet, sheet.name, job.reporter);
    const bool reads_sheet = request.used.has(kHeader) || request.used.has(kFooter);
    const auto outline = reads_sheet ? workbook.read_outline(sheet, {.page_texts = true}) : nullptr;
    listing->add({Value::of_integer(sheet.position), Value::of_text(sheet.name),
                  Value::of_text(name_of(sheet.kind)), Value::of_text(name_of(sheet.visibility)),
                  outline ? text_or_blank(outline->page_header()) : Value(),
                  outline ? text_or_blank(outline->page_footer()) : Value()});
  }
  return listing;
}

std::unique_ptr<RowStream> list_workbook_names(Connection& /*connection*/, const Request& request, Job& job) {
  constexpr std::size_t kReference = 3;
  auto listing = std::make_unique<Listing>();
  Workbook& workbook = *job.workbooks.open(request.source());
  for (const NamedThing& thing : list_names(workbook)) {
    if (!thing.reference && request.used.has(kReference)) {
      const Source& source = workbook.source();
      job.reporter.warn(
          Code::kInvalid, Action::kNulled,
          {source.is_blob() ? std::nullopt : std::optional(source.path), thing.sheet},
          fmt::format("the formula of the name {} can't be decoded, so its reference is NULL", thing.name));
    }
    listing->add({Value::of_text(thing.name), Value::of_text(thing.kind), text_or_null(thing.sheet),
                  text_or_null(thing.reference)});
  }
  return listing;
}

std::unique_ptr<RowStream> list_properties(Connection& /*connection*/, const Request& request, Job& job) {
  auto listing = std::make_unique<Listing>();
  Workbook& workbook = *job.workbooks.open(request.source());
  for (const PropertySet set : {PropertySet::kBuiltin, PropertySet::kCustom}) {
    for (const Property& property : workbook.properties(set)) {
      const Value value = property.value.get();
      listing->add({Value::of_text(property.name), Value::of_text(kind_name(value.kind)), as_stored(value),
                    Value::of_boolean(set == PropertySet::kCustom)});
    }
  }
  return listing;
}

std::unique_ptr<RowStream> list_regions(Connection& /*connection*/, const Request& request, Job& job) {
  auto listing = std::make_unique<Listing>();
  SheetWalk walk(job.workbooks.open(request.source()), to_sheet_choice(request.argument(1)), std::nullopt,
                 job.reporter);
  while (const SheetWalk::Stop* stop = walk.next()) {
    std::int64_t position = 0;
    for (const Region& region :
         find_regions(walk.workbook(), *stop->sheet, job.rules.is_on(Setting::kTrim))) {
      listing->add({Value::of_text(stop->sheet->name), Value::of_integer(++position),
                    Value::of_text(to_text(region.area)), text_or_blank(region.title),
                    Value::of_integer(static_cast<std::int64_t>(region.row_count)),
                    Value::of(Kind::kJson, to_json_array(region.columns))});
    }
  }
  return listing;
}

std::unique_ptr<RowStream> stream_rows(Connection& /*connection*/, const Request& request, Job& job) {
  return std::make_unique<JsonRows>(job.workbooks.open(request.source()),
                                    to_sheet_choice(request.argument(1)), request.used, job.reporter);
}

template <typename Stream>
std::unique_ptr<RowStream> stream_cells(Connection& /*connection*/, const Request& request, Job& job) {
  const Value range = request.argument(2);
  return std::make_unique<Stream>(
      job.workbooks.open(request.source()), to_sheet_choice(request.argument(1)),
      range.is_blank() ? std::nullopt : std::optional(to_argument_text(range, "the range")), request.used,
      job.reporter);
}

constexpr std::array<BuiltinTable, 8> kWorkbookTables{{
    {"xlsx_files", "pattern", "path:TEXT name:TEXT size:INTEGER modified:TIMESTAMP_TEXT", true, list_files},
    {"xlsx_sheets", "source", "position:INTEGER name:TEXT kind:TEXT visibility:TEXT header:TEXT footer:TEXT",
     true, list_sheets},
    {"xlsx_names", "source", "name:TEXT kind:TEXT sheet:TEXT reference:TEXT", true, list_workbook_names},
    {"xlsx_properties", "source", "name:TEXT type:TEXT value is_custom:BOOLEAN", true, list_properties},
    {"xlsx_regions", "source source_sheet",
     "sheet:TEXT position:INTEGER range:TEXT title:TEXT row_count:INTEGER columns:JSON_TEXT", true,
     list_regions},
    {"xlsx_rows", "source source_sheet", "sheet:TEXT row_number:INTEGER is_hidden:BOOLEAN cells:JSON_TEXT",
     true, stream_rows},
    {"xlsx_cells", "source source_sheet range",
     "sheet:TEXT address:TEXT row_number:INTEGER column_number:INTEGER column_letter:TEXT type:TEXT value "
     "number_format:TEXT formula:TEXT comment:TEXT comment_author:TEXT hyperlink_type:TEXT "
     "hyperlink_address:TEXT hyperlink_label:TEXT merged_range:TEXT is_hidden:BOOLEAN calculated:HIDDEN",
     true, stream_cells<CellStream>},
    {"xlsx_styles", "source source_sheet range",
     "sheet:TEXT address:TEXT row_number:INTEGER column_number:INTEGER column_letter:TEXT value shown:TEXT "
     "fill_color:TEXT font_color:TEXT is_bold:BOOLEAN is_italic:BOOLEAN is_struck:BOOLEAN indent:INTEGER",
     true, stream_cells<StyleStream>},
}};

}  // namespace

void add_workbook_tables(const std::shared_ptr<Connection>& connection) {
  for (const BuiltinTable& table : kWorkbookTables) add_builtin_table(connection, table);
}

}  // namespace xlsx
