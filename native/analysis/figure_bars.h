#pragma once

#include <span>
#include <vector>

#include "text/geometry.h"

namespace pincer {

// The filled rectangles that are a chart's bars: alike in thickness, each with a length of its own. The shaded cells of
// a table are not, since they end where other cells do.
std::vector<Box> findBars(std::span<const Box> rectangles);

}  // namespace pincer
