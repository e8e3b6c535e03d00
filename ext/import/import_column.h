#pragma once

#include "core/policy/policy.h"
#include "ext/host/values.h"
#include "ext/import/import_target.h"

namespace xlsx {

/// What an import does to the values of a column.
enum class Transfer : std::uint8_t {
  kCopy,           ///< The target is new and has the source's types, so nothing is converted.
  kConverted,      ///< The target exists, and the cells were read as its type.
  kConvertTyped,   ///< The target exists, and an xlsx table gives values that know their kind.
  kConvertStored,  ///< The target exists, and the values come as SQLite stores them, with dates as text.
};

/// Carries the values of one column from an import's source to its target.
class ImportColumn {
 public:
  /// If values are to be converted, a pair of types that the profile forbids is an Error.
  ImportColumn(const Column& source, const TargetColumn& target, Transfer transfer, const Rules& rules);

  /// Whether a value arrives as it is, with nothing to check.
  [[nodiscard]] bool passes(const Value& value) const { return passing_.has(value.kind); }
  /// Any other value, as the target is to get it.
  Value carry(const Value& value, Findings& findings);

 private:
  Type source_type_;
  Type target_type_;
  Transfer transfer_;
  Affinity affinity_;
  Policy policy_;
  KindSet passing_;
  /// The kinds that the source kept under `on_error=keep`. A target of the same type takes them unconverted.
  KindSet kept_;
};

}  // namespace xlsx
