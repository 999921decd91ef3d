// Joins what OCR read to a page's own data, so that layout and search treat its words like any others.
#pragma once

#include "analysis/analysed_page.h"
#include "ocr/reading.h"

namespace pincer::ocr {

// Reads what a picture of the whole page, as it is shown, has besides the page's own text. Adds glyphs in reading
// order, and ruled lines. They lie as if the page had no skew, since layout needs level rows. It may leave only the
// page's language among the candidates.
Reading addWords(Grey picture, int inch, Languages& languages, PageData& page);

// Moves the boxes that layout gave back onto the skewed words.
void restoreSkew(float skewRadians, Point middle, AnalysedPage& page);

}  // namespace pincer::ocr
