#include "layout/figures.h"

#include <functional>

namespace pincer::layout {

Figures::Figures(std::span<const Box> curves, const Matrix& frame) {
  constexpr size_t kMaxCurves = 500;  // The largest are kept.
  for (const Box& curve : curves) curves_.push_back(frame.apply(curve));
  if (curves_.size() <= kMaxCurves) return;
  std::ranges::nth_element(curves_, curves_.begin() + kMaxCurves, std::greater(), &Box::area);
  curves_.resize(kMaxCurves);
}

bool Figures::fill(const Box& box) const {
  float area = 0;
  for (const Box& curve : curves_) {
    // One that goes all around is a frame with round corners.
    if (!curve.grown(4).contains(box)) area += curve.clipped(box).area();
  }
  return area > 0.12f * box.area();
}

}  // namespace pincer::layout
