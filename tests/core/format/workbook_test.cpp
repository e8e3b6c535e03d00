
#include <doctest/doctest.h>

#include "core/base/error.h"
#include "core/format/open.h"
#include "tests/support/builder.h"
#include "tests/support/compound_builder.h"

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("a number format says what kind a number is") {
  const std::vector<std::pair<const char*, FormatClass>> cases{
      {"General", FormatClass::kNumber},        {"#,##0.00", FormatClass::kNumber},
      {"0.00E+00", FormatClass::kNumber},       {R"(0 "days")", FormatClass::kNumber},
      {R"([Red]0\d)", FormatClass::kNumber},    {"00000", FormatClass::kZeroPadded},
      {"00000-0000", FormatClass::kZeroPadded}, {"[$-409]d-mmm-yy;@", FormatClass::kDate},
      {"h:mm AM/PM", FormatClass::kTime},       {"mm:ss.0", FormatClass::kTime},
      {"m/d/yy h:mm", FormatClass::kDateTime},  {"[h]:mm", FormatClass::kElapsed},
  };
  for (const auto& entry : cases)
    CHECK_MESSAGE(NumberFormat(entry.first).common_class() == entry.second, std::string(entry.first));
  CHECK(NumberFormat("00000").show_zero_padded(501) == "00501");
  CHECK(NumberFormat(R"(00000\-0000)").show_zero_padded(21341234) == "02134-1234");
  CHECK(NumberFormat("00000").show_zero_padded(1234567) == "1234567");
}

TEST_CASE("a file that is no workbook is named for what it is") {
  const std::string compound("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", 8);
  std::string encrypted = compound;
  for (const char c : std::string("EncryptedPackage")) encrypted += {c, '\0'};
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "empty"},
      {Builder().row("1").bytes().substr(0, 300), "damaged zip"},
      {encrypted, "password"},
      {compound + std::string(600, '\0'), "xls "},
      {compound_file({{"WordDocument", "x"}}), "Word document"},
      {compound_file({{"Workbook", "x"}, {"\tDRMContent", "x"}}), "rights management"},
      {compound_file({{"Contents", "x"}}), "no xls workbook"},
      {zip({{"a.txt", "x"}}), "a zip of files"},
      {"<!DOCTYPE html><p>Log in", "no table"},
      {R"(<?xml version="1.0"?><Workbook/>)", "XML"},
      {R"( {"status": 503})", "JSON"},
      {R"([{"html": 1}])", "JSON"},
      {"[1]\n[2]\n", "JSON"},
      {"{\\rtf1 a,b}", "RTF"},
      {"ID;PWXL\nC;Y1;X1;K5\nE\n", "SYLK"},
      {"\x1F\x8B\x08", "gzip"},
      {"MIME-Version: 1.0\nContent-Type: multipart/related\n\n--a\n<table><tr><td>1", "MHTML"},
      {std::string("a\0,\0b\0", 6), "encoding='utf-16le'"},
      {"<orders><order/></orders>", "XML"},
  };
  for (const auto& entry : cases) {
    Resources resources;
    CHECK_THROWS_WITH_AS(open_workbook(as_blob(entry.first), resources), doctest::Contains(entry.second),
                         Error);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
