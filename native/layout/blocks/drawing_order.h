// Where lines are not really lines, the order of drawing is the better guide.
#pragma once

#include "layout/figures.h"
#include "layout/lines.h"

namespace pincer::layout {

// Regroups formulas, the labels of figures and small blocks that stand side by side. Other lines stay as they are,
// so that a form's values stay beside their labels.
std::vector<Line> followDrawingOrder(Lines lines, const Figures& figures);

}  // namespace pincer::layout
