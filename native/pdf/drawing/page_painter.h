#pragma once

#include "image/pixels.h"
#include "pdf/document.h"
#include "pdf/drawing/canvas.h"
#include "pdf/drawing/picture.h"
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
  struct Placed {
    const Picture* picture;
    Placement placement;
  };

  std::vector<Placed> placePictures(const Viewport& viewport);
  bool drawAround(const std::vector<Placed>& pictures, const Canvas& canvas);

  RenderOptions options_;
  OwnedPage page_;
  DrawingOrder order_;
  FPDF_FORMHANDLE form_ = nullptr;
  std::vector<Picture> pictures_;
};

}  // namespace pincer
