// A table's rows: which of its lines start one, and which only continue wrapped cells.
#pragma once

#include "layout/table_columns.h"

namespace pincer::layout {

struct TableRow {
  std::span<const TableLine> lines;
  bool isHeader;
};

std::vector<TableRow> findRows(std::span<const TableLine> lines, std::span<const Border> borders, const RuleSet& level);

}  // namespace pincer::layout
