#pragma once

#include <functional>
#include <span>

#include "pdf/scene.h"
#include "text/glyph.h"

namespace pincer {

// Measures by which TypeScript judges whether a page's text stands for the page. See PageMeasures in
// lib/engine/runtime/replies.ts.
struct PageMeasures {
  bool drawn = false;
  double imageShare = 0;
  double graphicShare = 0;
  double textShare = 0;
  size_t bodyChars = 0;
  size_t ocrChars = 0;
  size_t unmappedChars = 0;
};

// `glyphs` is called only for a page with images.
PageMeasures measurePage(const Scene& scene, std::span<const Box> annotationDrawings,
                         const std::function<const Glyphs&()>& glyphs);

}  // namespace pincer
