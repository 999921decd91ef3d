#pragma once

#include <span>

#include "image/pixels.h"

namespace pincer {

// The fewest channels that lose nothing: 1, 3 or 4.
uint32_t neededChannels(const PixelView& pixels);

// Drops channels, or fills them in as opaque. From 4 channels to 3, it writes up to kSlackBytes past the row.
void convertRow(const PixelView& pixels, uint32_t y, uint32_t channels, uint8_t* out);

// `pixels` holds as many pixels as `rgba`, of 1, 3 or 4 channels.
void widenToRgba(std::span<const uint8_t> pixels, std::span<uint8_t> rgba);

// Lays a row of grey or RGB over opaque pixels that are `step` bytes apart and have no fewer channels. `opacity` has a
// byte for each pixel, or is null for a row that hides them.
void overlayRow(const PixelView& row, const uint8_t* opacity, uint8_t* out, uint32_t channels, ptrdiff_t step);

// A copy with only the channels that it needs.
Image compactCopy(const PixelView& pixels);

}  // namespace pincer
