#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/container/compound_file.h"
#include "core/container/package.h"

namespace xlsx {

/// How many of a file's first bytes show what it is.
inline constexpr std::size_t kEnoughToTell = 4096;

/// A compound file may be an xls workbook or an encrypted package. Any Office package of no other kind counts
/// as xlsx.
enum class Format : std::uint8_t { kOther, kCompound, kBareXls, kXlsx, kXlsb, kOds, kApple, kLooseFiles };

/// A format, and the container that was opened to tell it, if it has one.
struct DetectedFormat {
  Format format;
  std::unique_ptr<Package> package{};
  std::unique_ptr<CompoundFile> compound{};
};

/// Goes by the content, never by the name. A damaged container may be an Error.
DetectedFormat detect_format(const std::shared_ptr<const Input>& input, Resources& resources);
/// Whether the bytes start with the first record of a workbook that has no compound file around it.
bool starts_as_biff(std::string_view start);
/// The same for any format that is not text.
bool starts_as_workbook(std::string_view start);

/// What a file that opens as no workbook is, judged by its first bytes, and what to do about it. Empty if it
/// may be text.
std::string_view explain_foreign_file(std::string_view start);
/// The same for a sound compound file.
std::string_view explain_compound_file(const CompoundFile& file);
bool is_rights_managed(const CompoundFile& file);

}  // namespace xlsx
