#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "image/channels.h"
#include "pdf/document.h"
#include "pdf/drawing/canvas.h"
#include "pdf/drawing/decoded_image.h"
#include "pdf/drawing/placement.h"

namespace pincer {

// An image that is square to the page, such as a scan. PDFium spends much of such a page's time in a scalar stretcher,
// so this decodes the image and resamples it with vector code instead.
class Picture {
 public:
  // In drawing order. An image about which anything is not fully understood is not among them.
  static std::vector<Picture> findAll(Document& document, const DrawingOrder& order);

  // Its place in the drawing order.
  int index() const { return index_; }
  bool isOpaque() const { return !opacity_; }

  // None if it is better left to PDFium after all. The rest may be called only once this has given a placement.
  std::optional<Placement> prepare(const DrawingOrder& order, const Matrix& display, const PixelBox& view);
  bool isGrey() const;
  // False if its data proved damaged, which spoils the canvas.
  bool draw(const Placement& placement, const Canvas& canvas) const;

 private:
  class Finder;

  int index_ = 0;
  // A stencil has only `opacity_`, and paints `fill_` through it.
  std::shared_ptr<DecodedImage> colours_;
  std::shared_ptr<DecodedImage> opacity_;
  Colour fill_{};
  // Its colours were multiplied by their opacity when it was saved.
  bool isPremultiplied_ = false;
};

}  // namespace pincer
