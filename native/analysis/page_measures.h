#pragma once

#include "analysis/page_data.h"

namespace pincer {

// Measures by which TypeScript judges whether a page's text stands for the page. See PageMeasures in
// lib/engine/runtime/page-reply.ts.
struct PageMeasures {
  bool drawn = false;
  double imageShare = 0;
  double graphicShare = 0;
  double textShare = 0;
  size_t bodyChars = 0;
  size_t ocrChars = 0;
  size_t unmappedChars = 0;
  bool unexplainedInk = false;
};

// Looks at glyphs only on a page with images.
PageMeasures measurePage(const PageData& page);

}  // namespace pincer
