#pragma once

#include <optional>

#include "image/pixels.h"
#include "pdf/drawing/drawing_order.h"

namespace pincer {

// Where an image falls. `width`, `height` and `part` run along the image's own rows and columns.
struct Placement {
  uint32_t width, height;
  PixelBox part;
  PixelBox target;  // In the viewport.
  // The mirrors apply after the transposition.
  bool transposed, mirroredX, mirroredY;
  // The area of the groups around it, each of which PDFium composes again after a break in the drawing.
  float groupPixels;
};

// The image and its forms must have only rectangular clips. None if one of them is aslant, or nothing of it is in view.
std::optional<Placement> placeImage(const DrawingOrder& order, int index, const Matrix& display, const PixelBox& view);

}  // namespace pincer
