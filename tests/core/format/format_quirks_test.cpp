#include <argon2.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <mbedtls/gcm.h>

#include <array>
#include <string>

#include "core/crypto/primitives.h"
#include "tests/host/database.h"
#include "tests/support/compound_builder.h"
#include "tests/support/fuzz_ods.h"
#include "tests/support/xls_builder.h"
#include "tests/support/xlsb_builder.h"

namespace xlsx::test {
namespace {

/// The cells of a workbook as `type:value`, or its error.
std::string typed_cells_of(const std::string& file, const std::string& before = "") {
  const ScratchFolder folder;
  write_file("book", file);
  Database db;
  db(before);
  return db("SELECT group_concat(type || ':' || value, ' ') FROM xlsx_cells('book')");
}

bool is_refused_as(const std::string& file, const char* reason, const std::string& before = "") {
  const std::string outcome = typed_cells_of(file, before);
  return outcome.starts_with("error: ") && outcome.find(reason) != std::string::npos;
}

std::string ods_of_one_cell(const std::string& attributes, const std::string& shown = "") {
  return zip(ods_with_rows(fmt::format(
      "<table:table-row><table:table-cell {}><text:p>{}</text:p></table:table-cell></table:table-row>",
      attributes, shown)));
}

/// As LibreOffice seals a small document under the password `key`. The manifest states `passes`, and 1 is
/// used.
std::string sealed_ods(const std::string& inner, unsigned passes = 1) {
  const auto size = static_cast<unsigned>(inner.size());
  const std::string deflated = '\1' + biff::words({size, ~size}) + inner;
  const std::string secret = hash_of(HashKind::kSha256, "key");
  std::array<unsigned char, 32> key{};
  argon2id_hash_raw(1, 64, 4, secret.data(), secret.size(), "saltsaltsalt", 12, key.data(), key.size());
  std::string sealed(kGcmVectorSize + deflated.size() + kGcmTagSize, 'v');
  auto* const vector = reinterpret_cast<unsigned char*>(sealed.data());
  mbedtls_gcm_context gcm;
  mbedtls_gcm_init(&gcm);
  mbedtls_gcm_setkey(&gcm, MBEDTLS_CIPHER_ID_AES, key.data(), 256);
  mbedtls_gcm_crypt_and_tag(&gcm, MBEDTLS_GCM_ENCRYPT, deflated.size(), vector, kGcmVectorSize, nullptr, 0,
                            reinterpret_cast<const unsigned char*>(deflated.data()), vector + kGcmVectorSize,
                            kGcmTagSize, vector + kGcmVectorSize + deflated.size());
  mbedtls_gcm_free(&gcm);
  const std::string manifest = fmt::format(
      "<m:manifest xmlns:m='m' xmlns:l='l'><m:file-entry m:full-path='encrypted-package'><m:encryption-data>"
      "<m:algorithm m:algorithm-name='#aes256-gcm'/><m:start-key-generation "
      "m:start-key-generation-name='#sha256'/>"
      "<m:key-derivation m:key-derivation-name='urn:argon2id' l:argon2-iterations='{}' l:argon2-memory='64' "
      "l:argon2-lanes='4' m:salt='c2FsdHNhbHRzYWx0'/></m:encryption-data></m:file-entry></m:manifest>",
      passes);
  return zip({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
              {"encrypted-package", sealed},
              {"META-INF/manifest.xml", manifest}},
             false);
}

}  // namespace

TEST_SUITE_BEGIN("core");

namespace brt {

TEST_CASE("xlsb: a block of later records holds no row or cell, wherever it stands") {
  const std::string inner = record(35, words({0})) + cell(1, 0, "") + record(36);
  const std::string block = record(35, words({0})) + inner + row(7) + cell(5, 3, real(99)) + record(36);
  CHECK(typed_cells_of(zip(workbook(block))) == "NULL");
  CHECK(typed_cells_of(zip(workbook(block + row(0) + cell(5, 0, real(1)) + block + cell(5, 1, real(2)) +
                                    block))) == "'number:1 number:2'");
  CHECK(is_refused_as(zip(workbook(record(35, words({0})) + row(0) + cell(5, 0, real(1)))), "damaged"));
}

}  // namespace brt

TEST_CASE("ods: an empty boolean is false, and a date may have a zone or hour 24") {
  CHECK(typed_cells_of(ods_of_one_cell(R"(office:value-type="boolean" office:boolean-value="")")) ==
        "'boolean:0'");
  const auto date = [](const char* text) {
    return typed_cells_of(
        ods_of_one_cell(fmt::format(R"(office:value-type="date" office:date-value="{}")", text)));
  };
  CHECK(date("2021-12-31Z") == date("2021-12-31"));
  CHECK(date("2021-12-31-05:00") == date("2021-12-31"));
  CHECK(date("2021-12-31T24:00:00") == date("2022-01-01T00:00:00"));
  CHECK(date("2021-12-31T24:00:00.000Z") == date("2022-01-01T00:00:00"));
  CHECK(date("2021-12-31T24:00:01") == "'text:2021-12-31T24:00:01'");
  CHECK(date("9999-12-31T24:00:00") == "'text:9999-12-31T24:00:00'");
}

TEST_CASE("ods: an error that is stored as 0 is known by its text, in any language") {
  const auto result = [](const char* shown, int number = 0) {
    return typed_cells_of(ods_of_one_cell(
        fmt::format(R"(table:formula="of:=[.B1]" office:value-type="float" office:value="{}")", number),
        shown));
  };
  CHECK(result("#WERT!") == "'error:#VALUE!'");
  CHECK(result("#NV") == "'error:#N/A'");
  CHECK(result("#ССЫЛКА!") == "'error:#REF!'");
  CHECK(result("#HODNOTA!") == "'error:#HODNOTA!'");
  CHECK(result("#WERT!", 1) == "'number:1'");
  CHECK(result("###") == "'number:0'");
  CHECK(result("#0") == "'number:0'");
}

TEST_CASE("ods: a document that is sealed with Argon2 opens with its password alone") {
  const std::string inner = ods_of_one_cell(R"(office:value-type="string")", "secret");
  const std::string password = "SELECT xlsx_password('key');";
  CHECK(typed_cells_of(sealed_ods(inner), password) == "'text:secret'");
  CHECK(is_refused_as(sealed_ods(inner), "no password is set"));
  CHECK(is_refused_as(sealed_ods(inner), "is wrong", "SELECT xlsx_password('Key')"));
  CHECK(is_refused_as(sealed_ods("no zip"), "damaged", password));
  CHECK(is_refused_as(sealed_ods(inner, 0), "header is damaged", password));
  CHECK(is_refused_as(sealed_ods(inner, 1'000'000), "the limit is", password));
  CHECK(is_refused_as(sealed_ods(inner), "max_memory", password + "SELECT xlsx_config('max_memory', 90000)"));
}

TEST_CASE("a byte order mark, base64 and Apple Numbers are named") {
  const std::string mark = "\xEF\xBB\xBF";
  CHECK(is_refused_as(mark + Builder().row("1").bytes(), "byte order mark"));
  CHECK(is_refused_as(mark + "\r\n" + compound_file({{"Workbook", biff::workbook("")}}), "byte order mark"));
  for (const char* text :
       {"UEsDBBQAAAAI", "\"0M8R4KGxGuEAAAAA\"", "data:application/zip;base64,UEsDBBQAAAAI"}) {
    CHECK(is_refused_as(text, "base64"));
    CHECK(is_refused_as(mark + text, "base64"));
  }
  for (const char* part : {"Index/Document.iwa", "Plan.numbers/Index.zip"})
    CHECK(is_refused_as(zip({{part, "x"}}), "Apple Numbers"));
}

TEST_SUITE_END();

}  // namespace xlsx::test
