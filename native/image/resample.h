#pragma once

#include <functional>

#include "image/pixels.h"

namespace pincer {

// Rows to resample. They are asked for top to bottom, and at most one step back.
struct RowSource {
  uint32_t width;
  uint32_t height;
  uint32_t bytesPerPixel;  // 1 gives grey; 3 and 4 give RGB.
  bool isBlueFirst;
  std::function<const uint8_t*(uint32_t y)> row;
};

// `part` of the source scaled to width x height. As in PDFium, a pixel is the mean of the area that it covers when
// shrinking, and is interpolated when enlarging.
Image resample(const RowSource& source, uint32_t width, uint32_t height, const PixelBox& part);

// The mirrors apply after the transposition.
struct Orientation {
  bool transposed;
  bool mirroredX;
  bool mirroredY;
};

Image reoriented(const PixelView& pixels, Orientation orientation);

}  // namespace pincer
