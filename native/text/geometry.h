// Points, in PDF's own sense: y grows upward, and the page's rotation is not applied.
#pragma once

#include <algorithm>

namespace pincer {

struct Point {
  float x = 0;
  float y = 0;
};

struct Box {
  float left = 0;
  float bottom = 0;
  float right = 0;
  float top = 0;

  static Box between(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }

  float width() const { return right - left; }
  float height() const { return top - bottom; }
  float area() const { return std::max(0.f, width()) * std::max(0.f, height()); }
  Point center() const { return {(left + right) / 2, (bottom + top) / 2}; }
  bool contains(Point point) const {
    return point.x >= left && point.x <= right && point.y >= bottom && point.y <= top;
  }
  bool contains(const Box& box) const {
    return contains(Point{box.left, box.bottom}) && contains(Point{box.right, box.top});
  }
  bool touches(const Box& box) const {
    return left <= box.right && box.left <= right && bottom <= box.top && box.bottom <= top;
  }
  Box grown(float margin) const { return {left - margin, bottom - margin, right + margin, top + margin}; }
  Box joined(const Box& box) const {
    return {std::min(left, box.left), std::min(bottom, box.bottom), std::max(right, box.right), std::max(top, box.top)};
  }
  // Its area is 0 if the two do not overlap.
  Box clipped(const Box& box) const {
    return {std::max(left, box.left), std::max(bottom, box.bottom), std::min(right, box.right), std::min(top, box.top)};
  }
};

struct Matrix {
  float a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  Point apply(Point point) const { return {a * point.x + c * point.y + e, b * point.x + d * point.y + f}; }
  Box apply(const Box& box) const {
    return Box::between(apply(Point{box.left, box.bottom}), apply(Point{box.right, box.top}))
        .joined(Box::between(apply(Point{box.left, box.top}), apply(Point{box.right, box.bottom})));
  }
  // This transform, followed by `next`.
  Matrix then(const Matrix& next) const {
    const Point origin = next.apply(Point{e, f});
    return {a * next.a + b * next.c,
            a * next.b + b * next.d,
            c * next.a + d * next.c,
            c * next.b + d * next.d,
            origin.x,
            origin.y};
  }
};

}  // namespace pincer
