#pragma once

#include "layout/page.h"
#include "pdf/scene.h"

namespace pincer {

std::vector<layout::Block> readLayout(FPDF_DOCUMENT document, FPDF_PAGE page, const Scene& scene, const Glyphs& glyphs);

}  // namespace pincer
