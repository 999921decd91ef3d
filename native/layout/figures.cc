#include "layout/figures.h"

#include <functional>

namespace pincer::layout {
namespace {

// A curve that comes this close to enclosing some text frames it.
constexpr float kFramePoints = 4;
// Curves that cover this share of a box make it a chart.
constexpr float kMinChartShare = 0.12f;

}  // namespace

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
    if (!curve.grown(kFramePoints).contains(box)) area += curve.clipped(box).area();
  }
  return area > kMinChartShare * box.area();
}

}  // namespace pincer::layout
