#pragma once

#include <array>
#include <cstdint>

#include "text/geometry.h"

namespace pincer {

// Which parts of a page some boxes cover, on a coarse grid, so that overlaps count once and any number is quick.
class Coverage {
 public:
  static constexpr int kSide = 64;

  struct Cells {
    int left, bottom, right, top;  // Inclusive.
  };

  explicit Coverage(const Box& page) : page_(page) {}

  void add(const Box& box);
  bool touches(const Box& box) const;
  // From 0 to 1.
  double share() const;
  // The cells that the box lies on, or the nearest if it is off the page.
  Cells cellsOf(const Box& box) const;

 private:
  Box page_;
  std::array<uint64_t, kSide> rows_{};
};

}  // namespace pincer
