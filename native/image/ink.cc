#include "image/ink.h"

#include <algorithm>
#include <vector>

namespace pincer {
namespace {

// Lets the rounding of a JPEG's white pass for white, and nothing that a reader could see.
constexpr uint8_t kWhite = 252;

// Lowers each of `darkest` to the row's sample, and returns the row's darkest.
PINCER_VECTORIZED uint8_t darken(uint8_t* __restrict darkest, const uint8_t* __restrict row, size_t size) {
  uint8_t rowDarkest = 255;
  for (size_t index = 0; index < size; index++) {
    darkest[index] = std::min(darkest[index], row[index]);
    rowDarkest = std::min(rowDarkest, row[index]);
  }
  return rowDarkest;
}

}  // namespace

std::optional<PixelBox> findInk(const PixelView& pixels) {
  std::vector<uint8_t> darkest(size_t{pixels.width} * pixels.channels, 255);
  PixelBox box{pixels.width, pixels.height, 0, 0};
  for (uint32_t y = 0; y < pixels.height; y++) {
    if (darken(darkest.data(), pixels.row(y), darkest.size()) >= kWhite) continue;
    box.top = std::min(box.top, y);
    box.bottom = y + 1;
  }
  for (uint32_t x = 0; x < pixels.width; x++) {
    const auto column = darkest.begin() + size_t{x} * pixels.channels;
    if (*std::min_element(column, column + pixels.channels) >= kWhite) continue;
    box.left = std::min(box.left, x);
    box.right = x + 1;
  }
  return box.right > 0 ? std::optional(box) : std::nullopt;
}

}  // namespace pincer
