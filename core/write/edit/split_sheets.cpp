#include "core/write/edit/split_sheets.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/intl/unicode.h"
#include "core/write/edit/sheet_names.h"

namespace xlsx {

namespace {

constexpr std::string_view kSplitRecordName = "sqlite_xlsx_split";

std::string split_label(const Value& value) { return value.is_blank() ? "NULL" : describe(value); }

/// The record of a sheet that was since renamed or copied starts otherwise, and so does not count.
std::string split_record_start(const WorkbookEdit::SheetEntry& sheet) {
  return fmt::format("\"{} ", text_mark(fold_case(sheet.name)));
}

/// It leaves out the value's type, which may differ between two queries for the same data.
std::string split_value_mark(const Value& value) {
  return text_mark(value.is_blank() ? "" : "=" + plain_text(value)) + " ";
}

void refuse_sheet_of_other_value(const WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet,
                                 const Value& value) {
  const std::string formula = book.local_name(sheet, kSplitRecordName);
  const std::string mark = split_value_mark(value);
  std::string_view record = formula;
  if (!consume(record, split_record_start(sheet))) return;
  record.remove_prefix(record.find(' ') + 1);
  if (record.size() <= mark.size() || record.starts_with(mark)) return;
  std::string other(record.substr(mark.size(), record.size() - mark.size() - 1));
  other.erase(std::unique(other.begin(), other.end(), [](char a, char b) { return a == '"' && b == '"'; }),
              other.end());
  fail(
      "{}: split_by would write {} to the sheet {}, which an earlier split made for {}; split by a column "
      "whose values differ in more than case and punctuation",
      book.original()->label(), split_label(value), quote_text(sheet.name), other);
}

}  // namespace

std::vector<std::string> name_split_sheets(const WorkbookEdit& book, const RowGroups& groups) {
  std::vector<std::string> names;
  std::unordered_map<std::string, std::size_t> owners;
  for (std::size_t group = 0; group < groups.count(); ++group) {
    const Value value = groups.key_of(group);
    const std::string& name =
        names.emplace_back(value.is_blank() ? "(blank)" : distinct_sheet_name(plain_text(value)));
    if (const auto [owner, is_first] = owners.emplace(fold_case(name), group); !is_first) {
      fail(
          "split_by would write {} and {} to one sheet, {}; split by a column whose values differ in more "
          "than case and punctuation",
          split_label(groups.key_of(owner->second)), split_label(value), quote_text(name));
    }
    if (const auto* sheet = book.find_sheet(name)) refuse_sheet_of_other_value(book, *sheet, value);
  }
  return names;
}

void record_split(WorkbookEdit& book, const SheetEntry& sheet, std::string_view column, const Value& value) {
  // A text in a formula has at most 255 characters, and its quotes are doubled as in an SQL name.
  const std::string text = quote_name(split_value_mark(value) + shorten(split_label(value), 100));
  restore_split(book, sheet, split_record_start(sheet) + text_mark(fold_case(column)) + ' ' + text.substr(1));
}

std::optional<std::string> split_record_of(const WorkbookEdit& book, const SheetEntry& sheet,
                                           std::string_view column) {
  std::string record = book.local_name(sheet, kSplitRecordName);
  if (!record.starts_with(split_record_start(sheet) + text_mark(fold_case(column)))) return std::nullopt;
  return record;
}

void restore_split(WorkbookEdit& book, const SheetEntry& sheet, const std::string& record) {
  book.set_local_name(sheet, kSplitRecordName, record, true);
}

void forget_split(WorkbookEdit& book, const WorkbookEdit::SheetEntry& sheet) {
  book.set_local_name(sheet, kSplitRecordName, "");
}

}  // namespace xlsx
