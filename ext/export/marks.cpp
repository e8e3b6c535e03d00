#include "ext/export/marks.h"

#include <algorithm>
#include <optional>

#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "ext/export/export_source.h"
#include "ext/export/report_keys.h"

namespace xlsx {
namespace {

std::string mark_color(std::string_view text) {
  constexpr std::string_view kLightRed = "FFC7CE";
  return text.empty() ? std::string(kLightRed) : read_color(text);
}

}  // namespace

std::vector<std::uint64_t> read_marks(Connection& connection, const std::string& from, Job& job,
                                      std::vector<ExportRequest::Mark>& marks) {
  return about("marks", [&] {
    ExportSource source(connection, from, std::nullopt, job.rules.profile());
    const std::vector<Column>& columns = source.columns();
    const auto position_of = [&](std::string_view name) {
      const auto is_named = [&](const Column& column) { return equals_ignoring_case(column.name, name); };
      return static_cast<std::size_t>(std::ranges::find_if(columns, is_named) - columns.begin());
    };
    for (const std::string_view name : {"sheet", "address", "note"}) {
      if (position_of(name) == columns.size())
        fail("there is no column {}; it needs sheet, address and note", name);
    }
    const auto text_of = [&](std::string_view name) {
      const std::size_t position = position_of(name);
      const Value value = position < columns.size() ? source.rows().values()[position] : Value();
      std::string text = value.is_blank() ? "" : plain_text(value);
      if (!is_valid_utf8(text)) fail("the {} is not valid UTF-8", name);
      return text;
    };
    Reservation memory(job.resources, "the marks");
    std::vector<std::uint64_t> without_address;
    for (std::uint64_t row = 1; source.rows().next(); ++row) {
      ExportRequest::Mark mark{text_of("sheet"), text_of("address"), text_of("note"),
                               mark_color(text_of("color"))};
      memory.add(sizeof mark + mark.note.size());
      if (mark.sheet == "") mark.sheet.reset();
      mark.address.empty() ? without_address.push_back(row) : marks.push_back(std::move(mark));
    }
    return without_address;
  });
}

}  // namespace xlsx
