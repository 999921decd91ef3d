// A table's cells, whichever way the table was found.
#pragma once

#include <optional>

#include "layout/blocks/text_builder.h"
#include "layout/tables/pieces.h"

namespace pincer::layout {

// What a page offers beside the places of its words.
struct Evidence {
  const Glyphs& glyphs;
  const RuleSet& level;
  const RuleSet& upright;
  const RuleSet& edges;  // The level rules, and the top and bottom edges of shading.
};

// One place in the grid. A cell's text is in the top left one of those that it covers.
struct Slot {
  std::vector<Piece> pieces;
  uint32_t rowSpan = 1;
  uint32_t colSpan = 1;
  bool covered = false;  // By a cell that starts in another slot.

  bool isFree() const { return pieces.empty() && !covered; }
  bool isValue() const { return !pieces.empty() && std::ranges::none_of(pieces, &Piece::isText); }
  Box box() const { return boundsOf(pieces); }
};

using SlotRows = std::vector<std::vector<Slot>>;

// Makes the cell at `row` and `column` cover that many rows and columns.
void setSpan(SlotRows& rows, size_t row, size_t column, size_t rowSpan, size_t colSpan);

struct Table {
  SlotRows rows;  // All equally long.
  size_t headerRows;
  std::vector<float> borders;  // The x of each column's left side, and of the last one's right.
  Box box;

  size_t columnCount() const { return rows.front().size(); }
  size_t countCells(auto test) const {
    size_t count = 0;
    for (const auto& row : rows) {
      count += std::ranges::count_if(row, [&](const Slot& slot) { return !slot.pieces.empty() && test(slot); });
    }
    return count;
  }
  size_t filledCells() const {
    return countCells([](const Slot&) { return true; });
  }
  // The share of slots in which text starts.
  float density() const;
  // Rows with at least two cells filled.
  size_t fullRows() const;
};

// Nothing unless the lines make at least two rows and two columns.
std::optional<Table> buildTable(Lines lines, const Evidence& evidence);

Block toBlock(const Table& table, const TextSource& source);

}  // namespace pincer::layout
