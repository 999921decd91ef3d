#pragma once

#include "image/pixels.h"
#include "pdf/document.h"
#include "protocol/messages.h"

namespace pincer {

// Part of a page that is drawn at pageWidth x pageHeight pixels.
struct Viewport {
  uint32_t pageWidth;
  uint32_t pageHeight;
  PixelBox part;

  static Viewport whole(uint32_t width, uint32_t height) { return {width, height, {0, 0, width, height}}; }
  uint32_t width() const { return part.right - part.left; }
  uint32_t height() const { return part.bottom - part.top; }
  size_t rgbaBytes() const { return size_t{width()} * height() * 4; }
};

// Draws one page, as often as asked; its images are decoded once.
class PagePainter {
 public:
  PagePainter(Document& document, int index, const RenderOptions& options);
  PagePainter(const PagePainter&) = delete;
  ~PagePainter();

  // `rgba` holds viewport.rgbaBytes().
  PixelView paint(const Viewport& viewport, uint8_t* rgba);
  // Whether some text is drawn as boxes, for want of a CJK font.
  bool lacksGlyphs() const;

 private:
  RenderOptions options_;
  OwnedPage page_;
  FPDF_FORMHANDLE form_ = nullptr;
};

// PDFium's own rendering of a page's content, on an RGBA bitmap that already holds the background.
void drawPage(FPDF_PAGE page, FPDF_FORMHANDLE form, const Viewport& viewport, uint32_t quarterTurns, bool hasAlpha,
              uint8_t* rgba);

}  // namespace pincer
