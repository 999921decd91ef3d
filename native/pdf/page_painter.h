#pragma once

#include "image/pixels.h"
#include "pdf/document.h"
#include "pdf/scan.h"
#include "protocol/messages.h"

namespace pincer {

// Draws one page, as often as asked; its images are decoded once.
class PagePainter {
 public:
  PagePainter(Document& document, int index, const RenderOptions& options);
  PagePainter(const PagePainter&) = delete;
  ~PagePainter();

  // In whichever channels are quickest to make.
  Image paint(const Viewport& viewport);
  // `rgba` holds viewport.rgbaBytes().
  void paintRgba(const Viewport& viewport, uint8_t* rgba);
  // Whether some text is drawn as boxes, for want of a CJK font.
  bool lacksGlyphs() const;

 private:
  void draw(const Viewport& viewport, uint8_t* rgba);

  RenderOptions options_;
  OwnedPage page_;
  FPDF_FORMHANDLE form_ = nullptr;
  std::unique_ptr<Scan> scan_;
};

// PDFium's own rendering of a page's content, on an RGBA bitmap that already holds the background.
void drawPage(FPDF_PAGE page, FPDF_FORMHANDLE form, const Viewport& viewport, uint32_t quarterTurns, bool hasAlpha,
              uint8_t* rgba);

}  // namespace pincer
