#include "ocr/page/grey.h"

#include <array>
#include <cmath>
#include <cstring>

namespace pincer::ocr {
namespace {

PINCER_VECTORIZED void takeLuminance(const uint8_t* __restrict from, uint32_t channels, int width,
                                     uint8_t* __restrict to) {
  const auto mix = [](const uint8_t* pixel) { return uint16_t(77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8; };
  // Two loops, since only a fixed step is vectorised.
  if (channels == 3) {
    for (int x = 0; x < width; x++) to[x] = mix(from + x * size_t{3});
  } else {
    for (int x = 0; x < width; x++) to[x] = mix(from + x * size_t{4});
  }
}

PINCER_VECTORIZED void raise(uint8_t* __restrict values, const uint8_t* __restrict others, int count) {
  for (int x = 0; x < count; x++) values[x] = std::max(values[x], others[x]);
}

// `rows` holds kCell rows of kCell pixels for each of `count` cells.
PINCER_VECTORIZED void poolCells(const uint8_t* __restrict rows, int count, Pooling pooling, uint8_t* __restrict to) {
  const size_t stride = size_t(count) * kCell;
  const auto at = [&](int cell, int index) {
    return rows[index / kCell * stride + size_t(cell) * kCell + index % kCell];
  };
  for (int cell = 0; pooling == Pooling::Mean && cell < count; cell++) {
    uint16_t sum = 0;
    for (int index = 0; index < kCell * kCell; index++) sum += at(cell, index);
    to[cell] = sum / (kCell * kCell);
  }
  for (int cell = 0; pooling == Pooling::Max && cell < count; cell++) {
    uint8_t greatest = 0;
    for (int index = 0; index < kCell * kCell; index++) greatest = std::max(greatest, at(cell, index));
    to[cell] = greatest;
  }
}

PINCER_VECTORIZED void blurRow(const uint8_t* above, const uint8_t* row, const uint8_t* below, int width,
                               uint8_t* __restrict to) {
  const auto column = [&](int x) { return uint16_t(above[x] + 2 * row[x] + below[x]); };
  for (int x = 1; x < width - 1; x++) to[x] = uint16_t(column(x - 1) + 2 * column(x) + column(x + 1) + 8) / 16;
}

// Positions have 16 bits of fraction. Beyond the picture its edge goes on, so that turning it draws no new edge.
void sampleRow(const Grey& image, Point start, Point step, int count, uint8_t* __restrict to) {
  const auto fixed = [](float value) { return std::llround(value * 65536.); };
  const int64_t maxX = (int64_t{image.width - 1} << 16) - 1, maxY = (int64_t{image.height - 1} << 16) - 1;
  const int64_t stepX = fixed(step.x), stepY = fixed(step.y), stride = image.width;
  const uint8_t* pixels = image.pixels.data();
  for (int64_t x = fixed(start.x), y = fixed(start.y); count > 0; count--, x += stepX, y += stepY) {
    const int64_t u = std::clamp<int64_t>(x, 0, maxX), v = std::clamp<int64_t>(y, 0, maxY);
    const uint8_t* at = pixels + (v >> 16) * stride + (u >> 16);
    const int across = u >> 8 & 255, down = v >> 8 & 255;
    const int upper = at[0] * 256 + (at[1] - at[0]) * across;
    const int lower = at[stride] * 256 + (at[stride + 1] - at[stride]) * across;
    *to++ = (upper * 256 + (lower - upper) * down + 32768) >> 16;
  }
}

}  // namespace

void Grey::fill(Rect part, uint8_t value) {
  part = part.clipped(bounds());
  if (part.isEmpty()) return;
  for (int y = part.top; y < part.bottom; y++) std::memset(row(y) + part.left, value, part.width());
}

void Grey::eraseLevel(Rect line) {
  line = line.clipped(bounds().grown(0, -1));
  for (int y = line.top; y < line.bottom; y++) {
    for (int x = line.left; x < line.right; x++) row(y)[x] = std::min(row(line.top - 1)[x], row(line.bottom)[x]);
  }
}

int Grey::quantile(Rect part, float share) const {
  part = part.clipped(bounds());
  std::array<uint32_t, 256> counts{};
  int64_t total = 0;
  // Every other pixel of every other row is sample enough.
  for (int y = part.top; y < part.bottom; y += 2) {
    for (int x = part.left; x < part.right; x += 2, total++) counts[row(y)[x]]++;
  }
  int value = 0;
  for (int64_t seen = counts[0]; value < 255 && seen < share * total;) seen += counts[++value];
  return value;
}

Grey toGrey(const PixelView& pixels) {
  Grey grey(pixels.width, pixels.height);
  for (int y = 0; y < grey.height; y++) {
    if (pixels.channels == 1) {
      std::memcpy(grey.row(y), pixels.row(y), grey.width);
    } else {
      takeLuminance(pixels.row(y), pixels.channels, grey.width, grey.row(y));
    }
  }
  return grey;
}

Grey shrink(const Grey& image, Pooling pooling) {
  Grey small((image.width + kCell - 1) / kCell, (image.height + kCell - 1) / kCell);
  Grey band(small.width * kCell, kCell);
  for (int y = 0; y < small.height; y++) {
    for (int within = 0; within < kCell; within++) {
      const uint8_t* from = image.row(std::min(y * kCell + within, image.height - 1));
      std::fill_n(std::copy_n(from, image.width, band.row(within)), band.width - image.width, from[image.width - 1]);
    }
    poolCells(band.row(0), small.width, pooling, small.row(y));
  }
  return small;
}

Grey maxWithin(const Grey& image, int radiusX, int radiusY) {
  Grey across = image;
  for (int y = 0; y < image.height; y++) {
    for (int shift = 1; shift <= radiusX && shift < image.width; shift++) {
      raise(across.row(y), image.row(y) + shift, image.width - shift);
      raise(across.row(y) + shift, image.row(y), image.width - shift);
    }
  }
  Grey result(image.width, image.height);
  for (int y = 0; y < image.height; y++) {
    for (int other = std::max(0, y - radiusY); other <= std::min(image.height - 1, y + radiusY); other++) {
      raise(result.row(y), across.row(other), image.width);
    }
  }
  return result;
}

Grey minWithin(const Grey& image, int radiusX, int radiusY) {
  return inverted(maxWithin(inverted(image), radiusX, radiusY));
}

Grey inverted(Grey image) {
  for (uint8_t& pixel : image.pixels) pixel = ~pixel;
  return image;
}

Grey blurred(const Grey& image) {
  Grey result = image;
  for (int y = 1; y < image.height - 1; y++) {
    blurRow(image.row(y - 1), image.row(y), image.row(y + 1), image.width, result.row(y));
  }
  return result;
}

Turned turn(const Grey& image, float radians) {
  const float cosine = std::cos(radians), sine = std::sin(radians);
  const auto extent = [&](int along, int across) {
    return static_cast<int>(std::lround(along * std::abs(cosine) + across * std::abs(sine)));
  };
  Grey turned(extent(image.width, image.height), extent(image.height, image.width));
  const Matrix toSource = Matrix{1, 0, 0, 1, -turned.width / 2.f, -turned.height / 2.f}.then(
      {cosine, -sine, sine, cosine, image.width / 2.f, image.height / 2.f});
  for (int y = 0; y < turned.height; y++) {
    const Point middle = toSource.apply(Point{0.5f, y + 0.5f});
    sampleRow(image, {middle.x - 0.5f, middle.y - 0.5f}, {cosine, -sine}, turned.width, turned.row(y));
  }
  return {std::move(turned), toSource};
}

}  // namespace pincer::ocr
