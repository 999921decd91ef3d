#pragma once

#include <span>
#include <vector>

#include "image/pixels.h"

namespace pincer {

// The fewest channels that lose nothing: 1, 3 or 4.
uint32_t neededChannels(const PixelView& pixels);

// Drops channels, or fills them in as opaque. From 4 channels to 3, it writes up to kSlackBytes past the row.
void convertRow(const PixelView& pixels, uint32_t y, uint32_t channels, uint8_t* out);

// `pixels` holds as many pixels as `rgba`, of 1, 3 or 4 channels.
void widenToRgba(std::span<const uint8_t> pixels, std::span<uint8_t> rgba);

struct Overlay {
  PixelView row;  // Grey or RGB.
  // A byte for each pixel, or null for a row that hides what is under it.
  const uint8_t* opacity;
  bool isPremultiplied;
};

// Lays it over opaque pixels that are `step` bytes apart and have no fewer channels.
void overlayRow(const Overlay& overlay, uint8_t* out, uint32_t channels, ptrdiff_t step);

// A copy with only the channels that it needs, and without the rows that repeat the one above, which are half of a
// typical page. Most of what a large copy costs is the fresh memory that it touches.
class CompactCopy {
 public:
  explicit CompactCopy(const PixelView& pixels);

  PixelView distinctRows() const;
  // For each row of the original, its place among those.
  std::span<const uint32_t> rowOrder() const { return rowOrder_; }

 private:
  Image room_;
  std::vector<uint32_t> rowOrder_;
};

}  // namespace pincer
