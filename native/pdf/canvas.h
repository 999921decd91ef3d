#pragma once

#include "image/pixels.h"
#include "pdf/pdfium.h"

namespace pincer {

// A bitmap that already holds its background. PDFium draws only on RGB and RGBA.
struct Canvas {
  Viewport viewport;
  uint32_t quarterTurns;
  uint32_t channels;
  uint8_t* pixels;
};

// PDFium's own rendering of a page's active objects.
void drawPage(FPDF_PAGE page, const Canvas& canvas, bool withAnnotations, FPDF_FORMHANDLE form = nullptr);

}  // namespace pincer
