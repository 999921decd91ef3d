#pragma once

#include "image/pixels.h"
#include "pdf/pdfium.h"
#include "text/geometry.h"

namespace pincer {

// A bitmap that already holds its background. PDFium draws only on RGB and RGBA.
struct Canvas {
  Viewport viewport;
  uint32_t quarterTurns;
  uint32_t channels;
  uint8_t* pixels;
};

// From the page's points to pixels of the turned page, in PDFium's own steps, so that edges round the same way.
Matrix displayMatrix(FPDF_PAGE page, const Viewport& viewport, uint32_t quarterTurns);
// A box of pixels has its first row at `bottom`.
Box toBox(const PixelBox& pixels);
Box outerPixels(const Box& box);

// PDFium's own rendering of a page's active objects.
void drawPage(FPDF_PAGE page, const Canvas& canvas, bool withAnnotations, FPDF_FORMHANDLE form = nullptr);
// The same, but only within these pixels of the turned page, and without annotations.
void drawWindow(FPDF_PAGE page, const Canvas& canvas, const Box& window);

}  // namespace pincer
