#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "core/calc/book.h"

namespace xlsx::calc {

/// Which formulas may read which cells. A formula that is filled down has one entry for each of its
/// references, however many rows it fills.
class ReaderIndex {
 public:
  /// Reads every sheet that may have formulas, and compiles every formula.
  explicit ReaderIndex(Book& book);

  /// Cells of one column, all of which hold the first cell of a formula.
  using Visit = std::function<void(const Range&)>;

  /// Visits the formulas that may read a cell of `changed`. It may leave out those that were visited since
  /// restart().
  void visit_readers(const Range& changed, const Visit& visit);
  /// Visits those that may read any cell.
  void visit_readers_of_anything(const Visit& visit) const;
  void restart();

 private:
  struct Entry {
    /// The copies of the formula.
    Range readers;
    const RelativeRange* read;
    /// All that they read.
    Area area;
    /// Rows of `readers` that were visited, as far as they adjoin.
    std::uint32_t visited_top = 0;
    std::uint32_t visited_end = 0;
  };

  /// Entries in the order of their tops, under a binary tree of the lowest row that any of them reads.
  struct Shelf {
    std::vector<Entry> entries;
    std::vector<std::uint32_t> bottoms;

    void set_bottom(std::size_t entry, std::uint32_t bottom);
  };

  void add(const Range& readers, const Compiled& formula);
  void search(Shelf& shelf, std::size_t node, const Area& changed, const Visit& visit);
  void visit_entry(Shelf& shelf, std::size_t position, const Area& changed, const Visit& visit);

  Book& book_;
  /// By sheet and column. Column 0 has the entries that are wide.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Shelf> shelves_;
  std::vector<Range> readers_of_anything_;
  std::vector<std::pair<Shelf*, std::size_t>> visited_;
};

}  // namespace xlsx::calc
