// Stage 4: rules that cross each other frame tables, which take their words off the page.
#pragma once

#include "layout/figures.h"
#include "layout/table.h"

namespace pincer::layout {

struct RuledTable {
  Block block;
  uint32_t order;  // Its first glyph.
};

// Finds those whose text mostly runs as `turn` says, and removes their words, of any turn, from `words`.
std::vector<RuledTable> takeRuledTables(std::vector<Word>& words, int turn, const Rules& rules, const Figures& figures,
                                        const TextSource& source);

}  // namespace pincer::layout
