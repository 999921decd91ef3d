// The steps from a table's lines to its cells, in the order that buildTable takes them.
#pragma once

#include "layout/tables/table.h"

namespace pincer::layout {

struct Column {
  float left;  // Of its text in the body.
  float right;
  float start;         // Where it parts from the column before: at a rule, or amid the gap.
  bool ruled = false;  // Whether that is a rule, in some rows at least.
  bool numeric = false;

  float center() const { return (left + right) / 2; }
};

using Columns = std::span<const Column>;

// columns.cc. From the upright rules and the gaps that run down the body. The header only decides doubtful cases.
std::vector<Column> findColumns(TableLines header, TableLines body, const Evidence& evidence);

// Gives each piece its columns, and parts cells that were so close as to make one piece.
void placeInColumns(std::span<TableLine> lines, Columns columns, const Glyphs& glyphs);

// Whether the rule before that column passes the height `y`.
bool isRuledAt(const Column& column, float y, const RuleSet& upright);

// Whether upright rules part most of the columns.
bool isGrid(Columns columns);

// header_end.cc. How many of the placed lines are the header: 0 if the table starts with a row of data.
size_t findHeaderEnd(TableLines lines, Columns columns, const Evidence& evidence);

// header.cc. `bodyMiddle` is the height of the body's first line.
SlotRows buildHeader(TableLines lines, float bodyMiddle, Columns columns, const Evidence& evidence);

// rows.cc. Which of the body's placed lines start a row, and which only continue wrapped cells.
std::vector<TableLines> findRows(TableLines lines, Columns columns, const Evidence& evidence);

// body.cc. The rows' cells, with their spans.
SlotRows buildBody(std::span<const TableLines> rows, Columns columns, const Evidence& evidence);

}  // namespace pincer::layout
