#pragma once

#include <cstddef>
#include <memory>

#include "core/format/pipeline/pipeline.h"
#include "core/format/xls/cell_records.h"

namespace xlsx {

/// Reads the rest of a large sheet's cells on the workbook's worker. That thread may not touch the host or
/// the read's memory limit, so the records are read through a stream with resources of its own.
class CellsAhead {
 public:
  static bool can_follow(CellRecords& so_far);
  /// Goes on where `so_far` has stopped.
  CellsAhead(const CellRecords& so_far, Worker& worker);

  /// Sets the number, cells and formulas of `row`, which are valid until the next call. False at the end.
  bool read_stretch(Row& row);

 private:
  struct Stretches;

  void produce(Pipeline::Block& block);

  Resources& hosts_resources_;
  Resources resources_;
  RecordStream stream_;
  CellRecords records_;
  /// The pipeline asks only for its size.
  std::unique_ptr<ByteStream> bytes_;
  Pipeline pipeline_;
  const Pipeline::Block* block_ = nullptr;
  std::size_t next_ = 0;
};

}  // namespace xlsx
