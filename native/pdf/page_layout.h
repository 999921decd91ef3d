#pragma once

#include "layout/page.h"
#include "pdf/document.h"
#include "pdf/scene.h"

namespace pincer {

struct PageLayout {
  std::vector<layout::Block> blocks;
  std::vector<Bookmark> bookmarks;  // Those that lead to the page.
};

// Gathers what layout needs to know of a page, and runs it.
PageLayout readLayout(const Document& document, int index, FPDF_PAGE page, const Scene& scene, const Glyphs& glyphs);

}  // namespace pincer
