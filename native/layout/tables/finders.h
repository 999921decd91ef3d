// Where a page's tables are. Each finder hands its lines to buildTable.
#pragma once

#include "layout/figures.h"
#include "layout/tables/table.h"

namespace pincer::layout {

struct TakenTable {
  Block block;
  uint32_t order;  // Its first glyph.
};

// Rules that cross each other frame tables. Finds those whose text mostly runs as `turn` says, and removes their
// words, of any turn, from `words`.
std::vector<TakenTable> takeRuledTables(std::vector<Word>& words, int turn, const Evidence& evidence,
                                        const Figures& figures, const TextSource& source);

// The same for the tables of the structure tree, where the page agrees with it.
std::vector<TakenTable> takeTaggedTables(std::vector<Word>& words, int turn, const Evidence& evidence,
                                         const TextSource& source);

// Removes the words of the table's `lines` from `words`.
TakenTable takeTable(const Table& table, Lines lines, std::vector<Word>& words, const TextSource& source);

// Whether a table that rules or tags suggest is one, and does not only lay out a page of prose or of panels.
bool holdsCells(const Table& table, const Glyphs& glyphs);

struct AlignedTable {
  size_t first;  // Its lines in the flow.
  size_t last;   // The one after them.
  Table table;
};

// Within a flow, runs of lines whose gaps line up are tables. From the top down.
std::vector<AlignedTable> findAlignedTables(Lines flow, const Evidence& evidence, const Figures& figures);

// Whether a table that only alignment suggests is one, and not prose, code, a formula or a list of contents.
bool isPlausible(const Table& table, Lines lines, const Evidence& evidence);

}  // namespace pincer::layout
