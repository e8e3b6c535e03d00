#include "core/format/open.h"

#include "core/base/error.h"
#include "core/container/compound_file.h"
#include "core/crypto/encrypted_package.h"
#include "core/format/foreign_formats.h"
#include "core/format/ods/ods.h"
#include "core/format/xls/xls.h"
#include "core/format/xlsb/xlsb.h"
#include "core/format/xlsx/xlsx_workbook.h"

namespace xlsx {

namespace {

constexpr std::size_t kEnoughToTell = 4096;

std::unique_ptr<Workbook> open_zipped(WorkbookFile file, std::unique_ptr<Package> package,
                                      const std::shared_ptr<const Input>& input) {
  if (is_xlsb(*package)) return open_xlsb(std::move(file), std::move(package));
  if (is_open_document(*package)) return open_ods(std::move(file), std::move(package), input);
  if (is_apple_document(*package)) {
    fail(
        "{}: this is a document of Apple Numbers, Pages or Keynote, not an xlsx workbook; in Numbers, export "
        "it to Excel",
        file.source.label());
  }
  return std::make_unique<XlsxWorkbook>(std::move(file), std::move(package));
}

std::unique_ptr<Workbook> open_compound(WorkbookFile file, std::unique_ptr<CompoundFile> compound,
                                        Resources& resources) {
  if (compound->has_stream("EncryptionInfo") && compound->has_stream("EncryptedPackage")) {
    const auto plain = decrypt_package(*compound->open_stream("EncryptionInfo"),
                                       compound->open_stream("EncryptedPackage"), resources);
    if (auto package = Package::open(plain, resources))
      return open_zipped(std::move(file), std::move(package), plain);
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
  const auto input = std::make_shared<const Input>(source, resources.limits());
  WorkbookFile file{source, input->file_info(), input->version(), options};
  file.bytes_read = [weak = std::weak_ptr(input)] {
    const auto open = weak.lock();
    return open ? open->bytes_read() : 0;
  };
  file.take_fingerprint = [input, &resources] { return input->fingerprint(resources); };
  if (use.cache)
    file.cached = std::make_shared<CachedFile>(use, source, input->size(), resources.limits(),
                                               file.take_fingerprint, options);
  // The zip comes last, because an xls workbook may hold one: its theme.
  if (auto compound = CompoundFile::open(input, resources))
    return open_compound(std::move(file), std::move(compound), resources);
  const std::string start = input->read(0, kEnoughToTell);
  if (starts_as_biff(start)) return open_xls(std::move(file), input, nullptr, resources);
  if (after_byte_order_mark(start).starts_with(kCompoundSignature))
    fail("{}: {}", source.label(), explain_foreign_file(start));
  if (auto package = Package::open(input, resources))
    return open_zipped(std::move(file), std::move(package), input);
  fail("{}: {}", source.label(), explain_foreign_file(start));
}

}  // namespace xlsx
