#pragma once

#include "image/pixels.h"

namespace pincer {

// The fewest channels that lose nothing: 1, 3 or 4.
uint32_t neededChannels(const PixelView& pixels);

// Drops channels, or fills them in as opaque. From 4 channels to 3, it writes up to kSlackBytes past the row.
void convertRow(const PixelView& pixels, uint32_t y, uint32_t channels, uint8_t* out);

// A copy with only the channels that it needs.
Image compactCopy(const PixelView& pixels);

}  // namespace pincer
