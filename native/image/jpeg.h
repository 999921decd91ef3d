#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "image/pixels.h"

namespace pincer {

// Writes opaque pixels at the best quality that fits `maxBytes`, or at the least that keeps print legible if none does.
// Returns the length of the file, or 0 if it could not be written to `out`.
size_t writeJpeg(const PixelView& pixels, size_t maxBytes, std::span<uint8_t> out);

// Grey or RGB. None if it has another size or number of channels, or if anything about it is irregular.
std::optional<Image> readJpeg(std::string_view data, uint32_t width, uint32_t height, uint32_t channels);

}  // namespace pincer
