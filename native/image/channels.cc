#include "image/channels.h"

#include <algorithm>
#include <cstring>

namespace pincer {
namespace {

constexpr uint32_t kOpaque = 0xff000000;

uint32_t load(const uint8_t* bytes) {
  uint32_t pixel;
  std::memcpy(&pixel, bytes, 4);
  return pixel;
}

void store(uint8_t* bytes, uint32_t pixel) { std::memcpy(bytes, &pixel, 4); }

PINCER_VECTORIZED uint32_t neededOfRgba(const PixelView& rgba) {
  uint32_t colour = 0;
  for (uint32_t y = 0; y < rgba.height; y++) {
    const uint8_t* row = rgba.row(y);
    uint32_t common = ~0u;
    for (size_t x = 0; x < rgba.width; x++) {
      const uint32_t pixel = load(row + x * 4);
      common &= pixel;
      colour |= pixel ^ (pixel >> 8);
    }
    if (common < kOpaque) return 4;
  }
  return (colour & 0xffff) ? 3 : 1;
}

PINCER_VECTORIZED uint32_t neededOfRgb(const PixelView& rgb) {
  for (uint32_t y = 0; y < rgb.height; y++) {
    const uint8_t* row = rgb.row(y);
    uint8_t colour = 0;
    for (size_t x = 0; x < rgb.width; x++) colour |= (row[x * 3] ^ row[x * 3 + 1]) | (row[x * 3] ^ row[x * 3 + 2]);
    if (colour) return 3;
  }
  return 1;
}

PINCER_VECTORIZED void convert(const uint8_t* __restrict in, uint32_t from, size_t width, uint32_t to,
                               uint8_t* __restrict out) {
  if (from == to) {
    std::memcpy(out, in, width * to);
  } else if (from == 4 && to == 1) {
    for (size_t x = 0; x < width; x++) out[x] = static_cast<uint8_t>(load(in + x * 4));
  } else if (to == 1) {
    for (size_t x = 0; x < width; x++) out[x] = in[x * 3];
  } else if (from == 1 && to == 3) {
    for (size_t x = 0; x < width; x++) out[x * 3] = out[x * 3 + 1] = out[x * 3 + 2] = in[x];
  } else if (to == 3) {
#pragma GCC unroll 8
    for (size_t x = 0; x < width; x++) store(out + x * 3, load(in + x * 4));
  } else if (from == 1) {
    for (size_t x = 0; x < width; x++) store(out + x * 4, in[x] * 0x010101u | kOpaque);
  } else {
    for (size_t x = 0; x < width; x++)
      store(out + x * 4, in[x * 3] | in[x * 3 + 1] << 8 | in[x * 3 + 2] << 16 | kOpaque);
  }
}

PINCER_VECTORIZED bool isOpaque(const uint8_t* opacity, size_t count) {
  uint8_t common = 0xff;
  for (size_t x = 0; x < count; x++) common &= opacity[x];
  return common == 0xff;
}

template <size_t from, size_t to>
void blend(const Overlay overlay, uint8_t* out, ptrdiff_t step) {
  for (ptrdiff_t x = 0; x < overlay.row.width; x++) {
    const unsigned share = overlay.opacity ? overlay.opacity[x] : 0xff;
    if (share == 0) continue;
    const uint8_t* over = overlay.row.data + x * from;
    uint8_t* under = out + x * step;
    for (size_t colour = 0; colour < to; colour++) {
      const unsigned sample = over[colour % from];
      const unsigned added = overlay.isPremultiplied ? std::min(sample, share) * 0xff : sample * share;
      under[colour] = static_cast<uint8_t>(share == 0xff ? sample : (added + under[colour] * (0xff - share)) / 0xff);
    }
  }
}

}  // namespace

uint32_t neededChannels(const PixelView& pixels) {
  return pixels.channels == 1 ? 1 : (pixels.channels == 3 ? neededOfRgb(pixels) : neededOfRgba(pixels));
}

void convertRow(const PixelView& pixels, uint32_t y, uint32_t channels, uint8_t* out) {
  convert(pixels.row(y), pixels.channels, pixels.width, channels, out);
}

void widenToRgba(std::span<const uint8_t> pixels, std::span<uint8_t> rgba) {
  const size_t count = rgba.size() / 4;
  convert(pixels.data(), static_cast<uint32_t>(pixels.size() / count), count, 4, rgba.data());
}

void overlayRow(const Overlay& overlay, uint8_t* out, uint32_t channels, ptrdiff_t step) {
  const PixelView& row = overlay.row;
  if (step == channels && (!overlay.opacity || isOpaque(overlay.opacity, row.width)))
    return convertRow(row, 0, channels, out);
  if (channels == 1) return blend<1, 1>(overlay, out, step);
  (row.channels == 1 ? blend<1, 3> : blend<3, 3>)(overlay, out, step);
}

CompactCopy::CompactCopy(const PixelView& pixels) : room_(pixels.width, pixels.height, neededChannels(pixels)) {
  for (uint32_t y = 0, count = 0; y < pixels.height; y++) {
    if (y == 0 || std::memcmp(pixels.row(y), pixels.row(y - 1), size_t{pixels.width} * pixels.channels) != 0)
      convertRow(pixels, y, room_.view().channels, room_.row(count++));
    rowOrder_.push_back(count - 1);
  }
}

PixelView CompactCopy::distinctRows() const {
  PixelView rows = room_.view();
  rows.height = rowOrder_.back() + 1;
  return rows;
}

}  // namespace pincer
