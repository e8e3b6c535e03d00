#include "core/format/xlsb/side_parts.h"

#include <utility>
#include <vector>

#include "core/format/xlsb/records.h"

namespace xlsx::xlsb {
namespace {

std::string charged(std::string text, Reservation& memory) {
  memory.add(2 * sizeof(std::string) + text.size());
  return text;
}

/// A table and a column each have an inner name, and then the one that is shown if that is another.
std::string read_shown_name(Record& record) {
  const std::string inner = record.text();
  const std::string shown = record.text();
  return shown.empty() ? inner : shown;
}

}  // namespace

TablePart read_table_part(Package& package, const std::string& part, Reservation& memory) {
  TablePart result;
  memory.add(2 * sizeof result);
  RecordStream(package, part, "an Excel table", RecordType::kEndList).for_each([&](Record& record) {
    if (record.type() == RecordType::kBeginList) {
      result.table.area = record.area();
      record.u32();  // the kind of source
      result.in_formulas.id = record.u32();
      result.table.has_header = record.u32() != 0;
      result.table.has_totals = record.u32() != 0;
      record.bytes(32);  // flags, six formats and a connection
      result.table.name = result.in_formulas.name = charged(read_shown_name(record), memory);
    } else if (record.type() == RecordType::kBeginListCol) {
      record.bytes(24);  // two ids, the total's function and three formats
      result.in_formulas.columns.push_back(charged(read_shown_name(record), memory));
    }
  });
  result.table.columns = result.in_formulas.columns;
  return result;
}

FormulaContext::Book read_external_link_part(Package& package, const std::string& part, Reservation& memory) {
  FormulaContext::Book book;
  RecordStream(package, part, "a link to another workbook", RecordType::kEndSupBook)
      .for_each([&](Record& record) {
        if (record.type() == RecordType::kSupNameStart) book.names.push_back(charged(record.text(), memory));
        if (record.type() != RecordType::kSupTabs) return;
        for (std::uint32_t left = record.u32(); left > 0; --left)
          book.sheets.push_back(charged(record.text(), memory));
      });
  return book;
}

void read_notes_part(Package& package, const std::string& part, const std::string& role, Comments& comments) {
  std::vector<std::string> authors;
  Reservation memory(package.resources(), "the comments");
  bool is_taken = false;
  RecordStream(package, part, role, RecordType::kEndComments).for_each([&](Record& record) {
    if (record.type() == RecordType::kCommentAuthor) {
      authors.push_back(charged(record.text(), memory));
    } else if (record.type() == RecordType::kBeginComment) {
      const std::uint32_t author = record.u32();
      const Area area = record.area();
      is_taken = comments.find({area.top, area.left}) == nullptr;
      if (is_taken) comments.begin({area.top, area.left}, author < authors.size() ? authors[author] : "");
    } else if (record.type() == RecordType::kCommentText && is_taken) {
      record.u8();  // whether runs follow
      comments.append(record.text());
    }
  });
}

}  // namespace xlsx::xlsb
