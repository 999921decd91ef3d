// Stage 6: within a flow, runs of lines whose gaps line up are tables.
#pragma once

#include "layout/figures.h"
#include "layout/table.h"

namespace pincer::layout {

struct AlignedTable {
  size_t first;  // Its lines in the flow.
  size_t last;   // The one after them.
  Table table;
};

// From the top down.
std::vector<AlignedTable> findAlignedTables(Lines flow, const Rules& rules, const Figures& figures);

}  // namespace pincer::layout
