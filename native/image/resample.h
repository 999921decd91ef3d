#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "image/pixels.h"

namespace pincer {

// Rows to resample. They are asked for top to bottom, and at most one step back.
struct RowSource {
  uint32_t width;
  uint32_t height;
  uint32_t bytesPerPixel;
  bool isBlueFirst;
  std::function<const uint8_t*(uint32_t y)> row;

  // Once resampled: grey or RGB.
  uint32_t channels() const { return bytesPerPixel == 1 ? 1 : 3; }
  size_t rowBytes() const { return size_t{width} * bytesPerPixel; }
};

// For each output position along one axis: the first source position that it draws on, and `width` weights.
struct Taps {
  Taps(uint32_t sourceSize, uint32_t size, uint32_t begin, uint32_t end, uint32_t multipleOf);

  const float* weightsAt(size_t index) const { return &weights[index * width]; }

  uint32_t width;
  std::vector<uint32_t> firsts;
  std::vector<float> weights;
};

// `part` of the source scaled to width x height. As in PDFium, a pixel is the mean of the area that it covers when
// shrinking, and is interpolated when enlarging.
class Resampler {
 public:
  Resampler(RowSource source, uint32_t width, uint32_t height, const PixelBox& part);

  // Each row of the part in turn. It lasts until the next call.
  const PixelView& nextRow();

 private:
  bool repeatsAbove(uint32_t y);
  bool sumRows(uint32_t y);

  RowSource source_;
  Taps across_;
  Taps down_;
  Image row_;
  std::vector<float> sums_;
  std::vector<float> mixed_;
  uint32_t nextY_ = 0;
  // The source's rows from the first to the second are all alike.
  uint32_t firstAlike_ = 0;
  uint32_t lastRead_ = 0;
  // The source row that `sums_` are a copy of, if they are.
  std::optional<uint32_t> summedRow_;
};

}  // namespace pincer
