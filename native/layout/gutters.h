// Whether a strip that lines leave free at `x` parts columns of text, or only the cells of a table.
#pragma once

#include "layout/lines.h"

namespace pincer::layout {

inline bool isBefore(const Fragment& fragment, float x) { return fragment.box.center().x < x; }

// How often the drawing order crosses the strip: once for most columns, and on each row for most tables.
size_t countCrossings(Lines lines, float x);

// Whether one side is prose and the other numbers its lines, as in a pleading or a patent.
bool partsLineNumbers(Lines lines, float x);

// Above 0 if the text on the two sides is read one side after the other; more, the more text that is.
float weighGutter(Lines lines, float x);

// Whether the lines are narrow headings, with a row of numbers among the first of those `below`.
bool isTableHeader(Lines lines, Lines below, float x);

}  // namespace pincer::layout
