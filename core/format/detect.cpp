#include "core/format/detect.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/opc/parts.h"

namespace xlsx {

namespace {

constexpr std::string_view kCompoundSignature = "\xD0\xCF\x11\xE0";

/// What follows the byte order marks at the start, and any white space around them. Empty if there is no
/// mark.
std::string_view after_byte_order_mark(std::string_view start) {
  bool has_mark = false;
  while (!start.empty()) {
    if (consume(start, "\xEF\xBB\xBF") || consume(start, "\xFF\xFE") || consume(start, "\xFE\xFF")) {
      has_mark = true;
    } else if (is_ascii_space(start[0])) {
      start.remove_prefix(1);
    } else {
      break;
    }
  }
  return has_mark ? start : "";
}

bool is_xlsb(Package& package) {
  const bool has_xml = package.has_part("xl/workbook.xml");
  const bool has_binary = package.has_part("xl/workbook.bin");
  // This spares nearly every xlsx a second reading of its relationships.
  if (has_xml && !has_binary) return false;
  const std::string part = Relationships(package, "").first_target("officeDocument");
  return part.empty() ? has_binary && !has_xml : lower_ascii(part).ends_with(".bin");
}

bool is_open_document(const Package& package) {
  // An encrypted document may have only its manifest and one part that holds all the others.
  return !package.has_part("[Content_Types].xml") &&
         (package.has_part("content.xml") ||
          (package.has_part("mimetype") && package.has_part("META-INF/manifest.xml")));
}

bool is_apple_document(const Package& package) {
  if (package.has_part("[Content_Types].xml") || package.has_part("xl/workbook.xml")) return false;
  // The document may be a zipped folder. The last of these names is from before 2013.
  return std::ranges::any_of(package.part_names(), [](const std::string& name) {
    return name.ends_with("Index/Document.iwa") || name.ends_with(".numbers/Index.zip") ||
           name == "Index.zip" || name == "buildVersionHistory.plist";
  });
}

/// Text may start with these two letters too.
bool starts_as_zip(std::string_view start) {
  return start.starts_with("PK") && (start.size() == 2 || (start[2] > 0 && start[2] < '\t'));
}

bool holds_loose_files(const Package& package) {
  return !package.has_part("[Content_Types].xml") && !package.has_part("_rels/.rels") &&
         !package.has_part("xl/workbook.xml");
}

}  // namespace

bool starts_as_workbook(std::string_view start) {
  return starts_as_zip(start) || start.starts_with(kCompoundSignature) || starts_as_biff(start);
}

bool starts_as_biff(std::string_view start) {
  // The record's id is 0x0009, 0x0209, 0x0409 or 0x0809, and its size from 4 to 20.
  return start.size() >= 4 && start[0] == 9 &&
         (start[1] == 0 || start[1] == 2 || start[1] == 4 || start[1] == 8) && start[2] >= 4 &&
         start[2] <= 20 && start[3] == 0;
}

DetectedFormat detect_format(const std::shared_ptr<const Input>& input, Resources& resources) {
  // The zip comes last, because an xls workbook may hold one: its theme.
  if (auto compound = CompoundFile::open(input, resources))
    return {Format::kCompound, nullptr, std::move(compound)};
  const std::string start = input->read(0, kEnoughToTell);
  if (starts_as_biff(start)) return {Format::kBareXls};
  if (after_byte_order_mark(start).starts_with(kCompoundSignature)) return {Format::kOther};
  auto package = Package::open(input, resources);
  if (!package) return {Format::kOther};
  if (is_xlsb(*package)) return {Format::kXlsb, std::move(package)};
  if (is_open_document(*package)) return {Format::kOds, std::move(package)};
  if (is_apple_document(*package)) return {Format::kApple, std::move(package)};
  return {holds_loose_files(*package) ? Format::kLooseFiles : Format::kXlsx, std::move(package)};
}

bool is_rights_managed(const CompoundFile& file) {
  return file.has_stream("\tDRMContent") ||
         (file.has_stream("EncryptedPackage") && !file.has_stream("EncryptionInfo"));
}

std::string_view explain_compound_file(const CompoundFile& file) {
  if (is_rights_managed(file))
    return "the file is encrypted by rights management or a sensitivity label, which no password opens; save "
           "a copy without that protection";
  if (file.has_stream("EncryptionInfo"))
    return "this password-protected file is damaged: its data is missing; save or download it again";
  if (file.has_stream("WordDocument")) return "this is a Word document, not a workbook";
  if (file.has_stream("PowerPoint Document")) return "this is a PowerPoint presentation, not a workbook";
  if (file.has_stream("__properties_version1.0"))
    return "this is an Outlook message, not a workbook; if one is attached, save that";
  return "this is an old Office file with no xls workbook in it, or a damaged one; if a spreadsheet program "
         "opens it, save it as xlsx";
}

std::string_view explain_foreign_file(std::string_view start) {
  if (start.empty()) return "the file is empty; save or download it again";
  if (starts_as_zip(start)) return "this is a damaged zip, perhaps cut short; save or download it again";
  const std::string_view marked = after_byte_order_mark(start);
  if (marked.starts_with("PK\3\4") || marked.starts_with(kCompoundSignature))
    return "a byte order mark stands before the workbook, as if it were text; save or download it again as "
           "binary data";
  if (start.starts_with(kCompoundSignature))
    return "this xls or password-protected file is damaged; save or download it again";
  if (trim(start).starts_with("%PDF-"))
    return "this is a PDF, not an xlsx workbook; get the workbook that it shows";
  if (start.starts_with("SQLite format 3"))
    return "this is a SQLite database, a binary file and no workbook; attach it";
  return "";
}

}  // namespace xlsx
