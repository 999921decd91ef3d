#pragma once

#include "layout/page.h"
#include "pdf/pdfium.h"

namespace pincer {

// One for each style of the glyphs, from its font and from the page's structure tree.
std::vector<layout::Face> readFaces(FPDF_PAGE page, const Glyphs& glyphs);

}  // namespace pincer
