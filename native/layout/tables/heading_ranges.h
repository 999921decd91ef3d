// Which columns each piece of a header's line stands over.
#pragma once

#include "layout/tables/stages.h"

namespace pincer::layout {

struct Heading {
  std::vector<Piece> pieces;  // From the top down.
  size_t first;
  size_t last;

  Box box() const { return boundsOf(pieces); }
};

// A header, as far as it has been read from the bottom up.
struct Headings {
  static constexpr size_t kNone = SIZE_MAX;

  TableLines lines;  // All of it.
  float bodyMiddle;
  Columns columns;
  const Evidence& evidence;
  std::vector<Heading> list;
  std::vector<size_t> tops;  // For each column, the highest of `list` over it.

  const Heading* topAt(size_t column) const { return tops[column] == kNone ? nullptr : &list[tops[column]]; }
  size_t nearestColumn(float x) const;
  bool isRuledBetween(const Piece& upper, const Piece& lower) const;
  // Such as "(in millions)" under the headings: it applies to the columns, and is none of their names.
  bool isUnits(const Piece& piece) const;
};

// Sets `first` and `last` of the pieces of the next line up.
void chooseRanges(std::span<Piece> pieces, const Headings& headings);

}  // namespace pincer::layout
