#pragma once

#include "layout/page.h"
#include "pdf/scene.h"

namespace pincer {

// Sorts a page's paths into rules, shaded areas and the rest.
layout::Drawing readDrawing(const Scene& scene);

}  // namespace pincer
