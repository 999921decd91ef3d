// A table's columns, from its upright rules and from the gaps that run down its text.
#pragma once

#include "layout/lines.h"

namespace pincer::layout {

// The border between two columns: a rule, or the free strip from `left` to `right`.
struct Border {
  float left;
  float right;
  bool ruled;

  float x() const { return (left + right) / 2; }
};

// A fragment, with the columns that it covers.
struct Piece : Fragment {
  size_t first;
  size_t last;
};

struct TableLine {
  std::vector<Piece> pieces;
  float middle;
  float size;
};

// From left to right. In a table whose every row is ruled off, only rules part columns.
std::vector<Border> findBorders(Lines lines, const Rules& rules);

// Also parts neighbouring cells that were so close as to make one fragment.
std::vector<TableLine> placeInColumns(Lines lines, std::span<const Border> borders);

}  // namespace pincer::layout
