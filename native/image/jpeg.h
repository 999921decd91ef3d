#pragma once

#include <span>

#include "image/pixels.h"

namespace pincer {

// Writes opaque pixels at the best quality that fits `maxBytes`, or at the least that keeps print legible if none does.
// Returns the length of the file, or 0 if it could not be written to `out`.
size_t writeJpeg(const PixelView& pixels, size_t maxBytes, std::span<uint8_t> out);

}  // namespace pincer
