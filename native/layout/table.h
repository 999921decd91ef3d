// A table's cells, whichever way the table was found.
#pragma once

#include <optional>

#include "layout/table_columns.h"
#include "layout/text_builder.h"

namespace pincer::layout {

using Pieces = std::vector<Piece>;

inline bool isNumber(const Pieces& cell) { return !cell.empty() && cell.back().isNumeric(); }

struct Table {
  std::vector<std::vector<Pieces>> rows;  // All equally long. No row or column is wholly empty.
  Box box;

  size_t columnCount() const { return rows.front().size(); }
  size_t countCells(auto test) const {
    size_t count = 0;
    for (const auto& row : rows) {
      count += std::ranges::count_if(row, [&](const Pieces& cell) { return !cell.empty() && test(cell); });
    }
    return count;
  }
  size_t filledCells() const {
    return countCells([](const Pieces&) { return true; });
  }
  size_t numericCells() const { return countCells(isNumber); }
  float density() const { return filledCells() / static_cast<float>(rows.size() * columnCount()); }
  // Rows with at least two cells filled.
  size_t fullRows() const;
};

// Nothing unless the lines make at least two rows and two columns.
std::optional<Table> buildTable(Lines lines, const Rules& rules);

Block toBlock(const Table& table, const TextSource& source);

}  // namespace pincer::layout
