#pragma once

#include "analysis/scene.h"
#include "layout/page.h"

namespace pincer {

// Sorts a page's paths into rules, shaded areas and the rest.
layout::Drawing sortDrawing(const Scene& scene);

}  // namespace pincer
