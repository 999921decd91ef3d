#pragma once

#include "image/pixels.h"
#include "pdf/canvas.h"
#include "pdf/document.h"
#include "pdf/picture.h"
#include "protocol/messages.h"

namespace pincer {

// Draws one page, as often as asked; its images are decoded once.
class PagePainter {
 public:
  PagePainter(Document& document, int index, const RenderOptions& options);
  PagePainter(const PagePainter&) = delete;
  ~PagePainter();

  // In whichever channels are quickest to make. `room` must be able to hold RGBA, and is touched only as far as needed.
  PixelView paint(const Viewport& viewport, uint8_t* room);
  // Whether some text is drawn as boxes, for want of a CJK font.
  bool lacksGlyphs() const;

 private:
  void drawObjects(int begin, int end, const Canvas& canvas, bool withAnnotations);

  RenderOptions options_;
  OwnedPage page_;
  FPDF_FORMHANDLE form_ = nullptr;
  std::vector<Picture> pictures_;
  // The page is one picture, and at most invisible text.
  bool isScan_ = false;
};

}  // namespace pincer
