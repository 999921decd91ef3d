// Pictures of one byte a pixel, with y growing downward, and the filters that OCR needs.
#pragma once

#include <vector>

#include "image/pixels.h"
#include "text/geometry.h"

namespace pincer::ocr {

struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  int middleX() const { return (left + right) / 2; }
  int middleY() const { return (top + bottom) / 2; }
  bool isEmpty() const { return right <= left || bottom <= top; }
  int64_t area() const { return isEmpty() ? 0 : int64_t{width()} * height(); }
  Rect grown(int x, int y) const { return {left - x, top - y, right + x, bottom + y}; }
  Rect joined(const Rect& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  Rect clipped(const Rect& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
};

struct Grey {
  Grey() = default;
  Grey(int width, int height) : width(width), height(height), pixels(size_t(width) * height) {}

  uint8_t* row(int y) { return &pixels[size_t(y) * width]; }
  const uint8_t* row(int y) const { return &pixels[size_t(y) * width]; }
  Rect bounds() const { return {0, 0, width, height}; }
  void fill(Rect part, uint8_t value);
  // Erases a level line, except where a stroke crosses it.
  void eraseLevel(Rect line);
  // The value that `share` of the pixels in `part` do not exceed.
  int quantile(Rect part, float share) const;

  int width = 0;
  int height = 0;
  std::vector<uint8_t> pixels;
};

// The side of the square that `shrink` makes one pixel of.
inline constexpr int kCell = 4;

enum class Pooling { Mean, Max };

Grey toGrey(const PixelView& pixels);
Grey shrink(const Grey& image, Pooling pooling);
// Each pixel becomes the greatest, or the least, of those within that distance.
Grey maxWithin(const Grey& image, int radiusX, int radiusY);
Grey minWithin(const Grey& image, int radiusX, int radiusY);
Grey inverted(Grey image);
// Over 3 x 3 pixels.
Grey blurred(const Grey& image);

struct Turned {
  Grey image;
  Matrix toSource;
};

// Turns it clockwise about its middle, onto a canvas that holds all of it.
Turned turn(const Grey& image, float radians);

}  // namespace pincer::ocr
