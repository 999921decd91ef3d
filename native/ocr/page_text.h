// Joins what OCR read to a page's own data, so that layout and search treat its words like any others.
#pragma once

#include "analysis/analysed_page.h"
#include "ocr/reading.h"

namespace pincer::ocr {

// How a picture of the whole page, as it is shown, lies on the page.
struct PicturePlace {
  PicturePlace(const PageData& page, const Grey& picture);

  int width;
  int height;
  Matrix toPage;
};

// Knows the ink of the page's own visible text, and of its filled form fields.
IsKnown findKnownText(const PageData& page, const PicturePlace& place, int inch);

// Adds glyphs in reading order, and ruled lines. They lie as if the page had no skew, since layout needs level rows.
void addReading(const Reading& reading, const PicturePlace& place, PageData& page);

// Moves the boxes that layout gave back onto the skewed words.
void restoreSkew(float skewRadians, Point middle, AnalysedPage& page);

}  // namespace pincer::ocr
