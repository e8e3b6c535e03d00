#include <doctest/doctest.h>
#include <mbedtls/aes.h>
#include <mbedtls/base64.h>

#include <random>

#include "core/base/error.h"
#include "core/container/compound_file.h"
#include "core/crypto/encrypted_package.h"
#include "core/crypto/ods_cipher.h"
#include "core/crypto/passwords.h"
#include "core/format/open.h"
#include "tests/host/database.h"
#include "tests/support/compound_builder.h"
#include "tests/support/fuzz_crypto.h"

namespace xlsx::test {

namespace {

TEST_SUITE_BEGIN("core");

std::string seeded_noise(std::size_t size) {
  std::mt19937 random(static_cast<unsigned>(size));
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

std::shared_ptr<const Input> input_from(std::string bytes) {
  return std::make_shared<const Input>(as_blob(std::move(bytes)), Limits());
}

std::string stream_in(const std::string& file, const char* name) {
  Resources resources;
  return CompoundFile::open(input_from(file), resources)->open_stream(name)->read(0, file.size());
}

std::string encrypt_cbc(const std::string& key, std::string vector, std::string data) {
  const auto octets = [](std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); };
  data.resize((data.size() + 15) / 16 * 16);
  mbedtls_aes_context aes;
  mbedtls_aes_init(&aes);
  mbedtls_aes_setkey_enc(&aes, reinterpret_cast<const unsigned char*>(key.data()), 256);
  mbedtls_aes_crypt_cbc(&aes, MBEDTLS_AES_ENCRYPT, data.size(), octets(vector), octets(data), octets(data));
  mbedtls_aes_free(&aes);
  return data;
}

std::string in_base64(const std::string& bytes) {
  std::string text(2 * bytes.size() + 4, '\0');
  std::size_t size = 0;
  mbedtls_base64_encode(reinterpret_cast<unsigned char*>(text.data()), text.size(), &size,
                        reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return text.substr(0, size);
}

/// The two streams, under the default password. The header names `cipher` and `rounds`, whatever was used.
Parts agile_streams(const std::string& plain, const char* cipher = "AES", int rounds = 3) {
  const auto hash = [](const std::string& bytes) { return hash_of(HashKind::kSha256, bytes); };
  const std::string salt = seeded_noise(16);
  const std::string key = seeded_noise(32);
  std::string package = counter_bytes(plain.size()) + counter_bytes(0);
  for (std::size_t at = 0; at < plain.size(); at += 4096)
    package += encrypt_cbc(key, hash(salt + counter_bytes(at / 4096)), plain.substr(at, 4096));
  Hmac hmac(HashKind::kSha256, key);
  hmac.add(package);
  std::string code;
  hmac.finish(code);
  const std::string spun = spin_password(HashKind::kSha256, salt, "VelvetSweatshop", 3, Resources());
  const auto wrap = [&](const char* block, const std::string& bytes) {
    return in_base64(encrypt_cbc(hash(spun + block), salt, bytes));
  };
  const auto seal = [&](const char* block, const std::string& bytes) {
    return in_base64(encrypt_cbc(key, hash(salt + block), bytes));
  };
  const std::string xml = fmt::format(
      "<encryption><keyData {0}/><dataIntegrity encryptedHmacKey='{1}' "
      "encryptedHmacValue='{2}'/><keyEncryptors><keyEncryptor><encryptedKey {0} spinCount='{3}' "
      "encryptedVerifierHashInput='{4}' encryptedVerifierHashValue='{5}' "
      "encryptedKeyValue='{6}'/></keyEncryptor></keyEncryptors></encryption>",
      fmt::format("keyBits='256' cipherAlgorithm='{}' cipherChaining='ChainingModeCBC' "
                  "hashAlgorithm='SHA256' saltValue='{}'",
                  cipher, in_base64(salt)),
      seal("\x5F\xB2\xAD\x01\x0C\xB9\xE1\xF6", key), seal("\xA0\x67\x7F\x02\xB2\x2C\x84\x33", code), rounds,
      wrap("\xFE\xA7\xD2\x76\x3B\x4B\x9E\x79", salt), wrap("\xD7\xAA\x0F\x6D\x30\x61\x34\x4E", hash(salt)),
      wrap("\x14\x6E\x0B\xE7\xAB\xAC\xD0\xD6", key));
  return {{"EncryptionInfo", counter_bytes(0x40004) + counter_bytes(0x40) + xml},
          {"EncryptedPackage", package}};
}

TEST_CASE("a compound file gives its streams in every layout") {
  const Parts streams{{"Book", seeded_noise(700)}, {"Empty", ""}, {"Workbook", seeded_noise(20'001)}};
  for (const CompoundLayout& layout :
       {CompoundLayout{}, {512, true}, {4096, false}, {4096, true}, {512, true, 31'000}}) {
    const std::string file = compound_file(streams, layout);
    for (const auto& [name, bytes] : streams) CHECK((stream_in(file, name.c_str()) == bytes));
    CHECK((stream_in(file, "WORKBOOK") == streams.at("Workbook")));
  }
  const std::string file = compound_file(streams);
  CHECK((stream_in(file.substr(0, file.size() - 479), "Workbook") == streams.at("Workbook")));
  CHECK_THROWS_WITH(stream_in(file.substr(0, file.size() - 512), "Workbook"), doctest::Contains("cut short"));
  std::string overstated = file;
  const std::size_t size_field = overstated.find(std::string_view("W\0o\0r\0k", 7)) + 120;
  overstated[size_field + 2] = 1;
  CHECK(stream_in(overstated, "Workbook").starts_with(streams.at("Workbook")));
}

TEST_CASE("damage to a compound file is an Error") {
  const std::string file = compound_file({{"Book", seeded_noise(100)}, {"Workbook", seeded_noise(4096)}});
  for (const std::size_t sector : {1U, 6U, 11U}) {
    const std::string looped = std::string(file).replace(512 + 4 * sector, 4, counter_bytes(sector));
    CHECK_THROWS_WITH(stream_in(looped, "Workbook"), doctest::Contains("loops"));
  }
  for (std::size_t at = 0; at < 2048; ++at) {
    fuzz_compound(file.substr(0, 3 * at));
    fuzz_compound(std::string(file).replace(at, 1, 1, static_cast<char>(at % 13)));
  }
}

TEST_CASE("an agile package decrypts from any offset") {
  const std::string plain = seeded_noise(100'003);
  Parts streams = agile_streams(plain);
  const Resources resources;
  const auto input = decrypt_package(*input_from(streams["EncryptionInfo"]),
                                     input_from(streams["EncryptedPackage"]), resources);
  for (const std::size_t offset : {0U, 1U, 4095U, 4096U, 99'999U}) {
    for (const std::size_t count : {1U, 17U, 8192U, 200'000U})
      CHECK((input->read(offset, count) == plain.substr(offset, count)));
  }
  for (std::size_t size = 0; size < streams["EncryptionInfo"].size(); ++size)
    fuzz_encryption(streams["EncryptionInfo"].substr(0, size));
}

TEST_CASE("a scan to the end verifies the integrity code") {
  const ScratchFolder folder;
  Parts streams = agile_streams(Builder().rows("n\n1\n2").bytes());
  write_file("a.xlsx", compound_file(streams));
  Database db;
  CHECK(db("CREATE VIRTUAL TABLE t USING xlsx('a.xlsx'); SELECT sum(n) FROM t") == "3");
  streams["EncryptedPackage"] += std::string(16, 'x');
  write_file("a.xlsx", compound_file(streams));
  for (const char* sql : {"SELECT sum(n) FROM t", "SELECT count(*) FROM xlsx_cells('a.xlsx')"})
    CHECK(db(sql).find("integrity code") != std::string::npos);
}

TEST_CASE("other ciphers and long derivations are refused, and a derivation can be interrupted") {
  int checks = 0;
  Resources resources({}, [&] {
    if (++checks > 10) throw Interrupted();
  });
  const auto open = [&](const char* cipher, int rounds) {
    checks = 0;
    open_workbook(as_blob(compound_file(agile_streams("x", cipher, rounds))), resources);
  };
  for (const char* cipher : {"DES", "3DES", "RC2"})
    CHECK_THROWS_WITH(open(cipher, 3), doctest::Contains(fmt::format("with {},", cipher).c_str()));
  CHECK_THROWS_WITH(open("AES", 10'000'001), doctest::Contains("spin count"));
  CHECK_THROWS_AS(open("AES", 10'000'000), Interrupted);

  const auto unlock = [&](const char* cipher, const char* derivation) {
    checks = 0;
    const std::string manifest = fmt::format(
        "<m:manifest xmlns:m='m'><m:file-entry m:full-path='content.xml'><m:encryption-data><m:algorithm "
        "m:algorithm-name='{}'/><m:key-derivation "
        "m:key-derivation-name='{}'/></m:encryption-data></m:file-entry></m:manifest>",
        cipher, derivation);
    unlock_open_document(*Package::open(
        input_from(zip({{"content.xml", "x"}, {"META-INF/manifest.xml", manifest}})), resources));
  };
  CHECK_THROWS_WITH(unlock("Blowfish CFB", "PBKDF2"), doctest::Contains("Blowfish"));
  CHECK_THROWS_WITH(unlock("#aes256-gcm", "urn:argon2id"), doctest::Contains("Argon2"));
}

TEST_CASE("a key is derived once") {
  const Resources resources;
  int attempts = 0;
  for (int i = 0; i < 2; ++i)
    CHECK(find_key("lock", resources, [&](std::string_view) { return std::to_string(++attempts); }) == "1");
}

TEST_CASE("a password shows nowhere") {
  const ScratchFolder folder;
  std::filesystem::copy(XLSX_TESTS "/fixtures/protected", ".");
  std::string seen;
  {
    Database db("kept.db");
    seen += db("SELECT xlsx_password('hunter-лук'); SELECT * FROM xlsx_sheets('stock.xls')");
    seen += db("SELECT xlsx_password('Größe-ключ', 1)") + db("SELECT xlsx_password(CAST('hunter' AS BLOB))");
    db("SELECT xlsx_password('Größe-ключ')");
    CHECK(db("CREATE VIRTUAL TABLE t USING xlsx('stock.xls', part INTEGER, on_error=null); SELECT count(*) - "
             "count(part) FROM t") == "2");
    seen += db("SELECT xlsx_ddl('t'); SELECT * FROM xlsx_settings; SELECT * FROM xlsx_problems");
  }
  seen += read_file("kept.db");
  CHECK(seen.find("bolt") != std::string::npos);
  for (const char* piece : {"hunter", "Größe", "ключ"}) {
    CHECK(seen.find(piece) == std::string::npos);
    CHECK(seen.find(password_in_utf16(piece)) == std::string::npos);
  }
}

TEST_SUITE_END();

}  // namespace

}  // namespace xlsx::test
