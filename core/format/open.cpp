#include "core/format/open.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/container/archive.h"
#include "core/crypto/encrypted_package.h"
#include "core/crypto/ods_cipher.h"
#include "core/crypto/sealed_document.h"
#include "core/format/delimited/delimited_workbook.h"
#include "core/format/detect.h"
#include "core/format/html/page.h"
#include "core/format/ods/ods_workbook.h"
#include "core/format/plain/text_file.h"
#include "core/format/plain/text_kind.h"
#include "core/format/xls/xls.h"
#include "core/format/xlsb/book.h"
#include "core/format/xlsx/xlsx_workbook.h"
#include "core/format/xml2003/book_parser.h"

namespace xlsx {

namespace {

[[noreturn]] void fail_loose_files(const Source& source) {
  if (source.is_blob()) {
    fail(
        "the BLOB: this is a zip of files, not a workbook; only a path can go on into a zip, as in "
        "'pack.zip/*.xlsx'");
  }
  if (file_on_disk(source.path).size() < source.path.size())
    fail("{}: this is a zip within a zip, which is not entered; unpack the outer one", source.path);
  fail("{}: this is a zip of files, not a workbook; go on into it, as in {}", source.path,
       quote_text(source.path + "/*.xlsx"));
}

std::unique_ptr<Workbook> open_zipped(WorkbookFile file, DetectedFormat zip,
                                      const std::shared_ptr<const Input>& input) {
  switch (zip.format) {
    case Format::kXlsb: return std::make_unique<xlsb::Book>(std::move(file), std::move(zip.package));
    case Format::kOds:
      if (auto inner = open_sealed_document(*zip.package, input)) zip.package = std::move(inner);
      unlock_open_document(*zip.package);
      return std::make_unique<ods::OdsWorkbook>(std::move(file), std::move(zip.package));
    case Format::kApple:
      fail(
          "{}: this is a document of Apple Numbers, Pages or Keynote, not an xlsx workbook; in Numbers, "
          "export "
          "it to Excel",
          file.source.label());
    case Format::kLooseFiles: fail_loose_files(file.source);
    default: return std::make_unique<XlsxWorkbook>(std::move(file), std::move(zip.package));
  }
}

std::unique_ptr<Workbook> open_compound(WorkbookFile file, std::unique_ptr<CompoundFile> compound,
                                        Resources& resources) {
  if (compound->has_stream("EncryptionInfo") && compound->has_stream("EncryptedPackage")) {
    const auto plain = decrypt_package(*compound->open_stream("EncryptionInfo"),
                                       compound->open_stream("EncryptedPackage"), resources);
    if (DetectedFormat inner = detect_format(plain, resources); inner.package)
      return open_zipped(std::move(file), std::move(inner), plain);
    plain->verify(resources);
    fail("{}: the workbook is damaged: what it decrypts to is no zip; save or download it again",
         file.source.label());
  }
  // A file for both Excel 95 and 97 has both streams. One under rights management has a mere notice in them.
  for (const std::string_view name : {"Workbook", "Book"}) {
    if (!compound->has_stream(name) || is_rights_managed(*compound)) continue;
    std::shared_ptr<const Input> records = compound->open_stream(name);
    return open_xls(std::move(file), std::move(records), std::move(compound), resources);
  }
  fail("{}: {}", file.source.label(), explain_compound_file(*compound));
}

std::unique_ptr<Workbook> open_text(WorkbookFile file, OpenStream bytes, Resources& resources) {
  const std::string label = file.source.label();
  TextFile text(std::move(bytes), file.options.encoding, resources.limits());
  if (text.is_gzip() && starts_as_workbook(text.first_bytes()))
    fail("{}: this is a gzip file that holds no text; if it holds a workbook, unpack it", label);
  if (const std::string_view why = explain_foreign_file(text.first_bytes()); !why.empty())
    fail("{}: {}", label, why);
  const TextKind kind = kind_of_text(text.head(), text.is_head_all(), file.options.delimiter, label);
  if (kind == TextKind::kDelimited)
    return std::make_unique<delimited::DelimitedWorkbook>(std::move(file), std::move(text), resources);
  if (kind == TextKind::kHtml) {
    text.take_as_html();
    return html::read_page(std::move(file), *text.open(), resources);
  }
  text.take_as_xml(resources);
  if (kind == TextKind::kExcelXml) return xml2003::read_book(std::move(file), *text.open(), resources);
  return std::make_unique<ods::OdsWorkbook>(
      std::move(file), [text] { return text.open(); }, resources);
}

void use_cache(WorkbookFile& file, const CacheUse& use, const Resources& resources) {
  if (!use.cache) return;
  file.cached = std::make_shared<CachedFile>(use, file.source, file.info.size, resources.limits(),
                                             file.take_fingerprint, file.options);
}

/// Text streams out of the zip. The other formats are read here and there, so they are held in memory.
std::unique_ptr<Workbook> open_member(const Archive::Member& member, Resources& resources,
                                      const CacheUse& use, const ReadingOptions& options) {
  if (starts_as_workbook(member.open()->take(kEnoughToTell)))
    return open_workbook_in(hold_member(member, resources), resources, use, options);
  WorkbookFile file{{member.info.path, nullptr}, member.info, member.input->version(), options};
  file.take_fingerprint = [fingerprint = member.fingerprint] { return fingerprint; };
  use_cache(file, use, resources);
  return open_text(std::move(file), member.open, resources);
}

}  // namespace

std::vector<FileInfo> find_sources(const std::string& pattern, Resources& resources) {
  resources.set_subject(pattern);
  return find_files_and_members(pattern, resources);
}

std::unique_ptr<Workbook> open_workbook(const Source& source, Resources& resources, const CacheUse& use,
                                        const ReadingOptions& options) {
  resources.set_subject(source.label());
  if (const auto member = source.is_blob() ? std::nullopt : find_member(source.path, resources))
    return open_member(*member, resources, use, options);
  return open_workbook_in(std::make_shared<const Input>(source, resources.limits()), resources, use, options);
}

std::unique_ptr<Workbook> open_workbook_in(const std::shared_ptr<const Input>& input, Resources& resources,
                                           const CacheUse& use, const ReadingOptions& options) {
  const Source& source = input->source();
  WorkbookFile file{source, input->file_info(), input->version(), options};
  file.bytes_read = [weak = std::weak_ptr(input)] {
    const auto open = weak.lock();
    return open ? open->bytes_read() : 0;
  };
  file.take_fingerprint = [input, &resources] { return input->fingerprint(resources); };
  use_cache(file, use, resources);
  DetectedFormat found = detect_format(input, resources);
  if (found.package) return open_zipped(std::move(file), std::move(found), input);
  if (found.compound) return open_compound(std::move(file), std::move(found.compound), resources);
  if (found.format == Format::kBareXls) return open_xls(std::move(file), input, nullptr, resources);
  return open_text(
      std::move(file), [input] { return stream_of(input); }, resources);
}

}  // namespace xlsx
