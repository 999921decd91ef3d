#pragma once

#include <vector>

#include "analysis/scene.h"

namespace pincer {

// The filled rectangles that are a chart's bars: alike in thickness, on one baseline, and of different lengths. The
// shaded cells of a table are not, since they end where other cells do.
std::vector<Box> findBars(const Scene& scene);

}  // namespace pincer
