#include "core/format/open.h"

#include "core/base/error.h"
#include "core/crypto/encrypted_package.h"
#include "core/crypto/ods_cipher.h"
#include "core/crypto/sealed_document.h"
#include "core/format/detect.h"
#include "core/format/ods/ods_workbook.h"
#include "core/format/xls/xls.h"
#include "core/format/xlsb/book.h"
#include "core/format/xlsx/xlsx_workbook.h"

namespace xlsx {

namespace {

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

}  // namespace

std::unique_ptr<Workbook> open_workbook(const Source& source, Resources& resources, const CacheUse& use,
                                        const ReadingOptions& options) {
  resources.set_subject(source.label());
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
  if (use.cache)
    file.cached = std::make_shared<CachedFile>(use, source, input->size(), resources.limits(),
                                               file.take_fingerprint, options);
  DetectedFormat found = detect_format(input, resources);
  if (found.package) return open_zipped(std::move(file), std::move(found), input);
  if (found.compound) return open_compound(std::move(file), std::move(found.compound), resources);
  if (found.format == Format::kBareXls) return open_xls(std::move(file), input, nullptr, resources);
  fail("{}: {}", source.label(), explain_foreign_file(input->read(0, kEnoughToTell)));
}

}  // namespace xlsx
