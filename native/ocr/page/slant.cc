#include "ocr/page/slant.h"

#include <cmath>
#include <numbers>

#include "ocr/page/lines.h"

namespace pincer::ocr {
namespace {

constexpr float kDegree = std::numbers::pi_v<float> / 180;
constexpr float kMaxSkew = 12 * kDegree;
// A line 7 inches long rises by under a point.
constexpr float kMinSkew = 0.1f * kDegree;
// How much better than level a skew must line the letters up.
constexpr float kMinGain = 1.04f;
constexpr size_t kMinLetters = 12;
constexpr size_t kMaxLetters = 4000;

Rect transposed(const Rect& box) { return {box.top, box.left, box.bottom, box.right}; }

// The letters of a word are closer than lines are. Counts the boxes that have another just to their right.
size_t countNeighbours(std::vector<Rect> boxes) {
  std::ranges::sort(boxes, {}, &Rect::left);
  return std::ranges::count_if(boxes, [&](const Rect& box) {
    const int reach = std::max(box.width(), box.height()) / 3;
    for (auto next = std::ranges::upper_bound(boxes, box.middleX(), {}, &Rect::left);
         next != boxes.end() && next->left <= box.right + reach; next++) {
      if (next->top < box.middleY() && next->bottom > box.middleY()) return true;
    }
    return false;
  });
}

// High when the boxes' tops and bottoms fall on few lines of that slope. Either may be the baseline.
double alignment(std::span<const Rect> boxes, int extent, float radians) {
  constexpr float kBinPixels = 2;
  const float slope = std::tan(radians);
  std::vector<float> tops(2 * extent / kBinPixels + 2), bottoms(tops.size());
  const auto add = [&](std::vector<float>& bins, float y) {
    const float place = (y + extent / 2) / kBinPixels;
    const size_t bin = static_cast<size_t>(place);
    bins[bin] += bin + 1 - place;
    bins[bin + 1] += place - bin;
  };
  for (const Rect& box : boxes) {
    add(tops, box.top + box.middleX() * slope);
    add(bottoms, box.bottom + box.middleX() * slope);
  }
  double sum = 0;
  // Neighbouring bins are summed, or a level page would gain from its whole pixels alone.
  for (size_t bin = 1; bin < tops.size(); bin++) {
    const float top = tops[bin] + tops[bin - 1], bottom = bottoms[bin] + bottoms[bin - 1];
    sum += top * top + bottom * bottom;
  }
  return sum;
}

float findSkew(std::span<const Rect> boxes) {
  int extent = 0;
  for (const Rect& box : boxes) extent = std::max({extent, box.right, box.bottom});
  float best = 0;
  const double level = alignment(boxes, extent, 0);
  double bestAlignment = level;
  const auto search = [&](float from, float to, float step) {
    for (float radians = from; radians <= to; radians += step) {
      const double found = alignment(boxes, extent, radians);
      if (found > bestAlignment) std::tie(best, bestAlignment) = std::pair(radians, found);
    }
  };
  search(-kMaxSkew, kMaxSkew, kDegree / 4);
  search(best - kDegree / 4, best + kDegree / 4, kDegree / 40);
  return std::abs(best) < kMinSkew || bestAlignment < level * kMinGain ? 0 : best;
}

}  // namespace

Slant findSlant(std::span<const Blob> blobs, int inch) {
  std::vector<Rect> across, down;
  for (const Blob& blob : blobs) {
    if (across.size() == kMaxLetters) break;
    if (!mayBeLetter(blob, inch) && !mayBeLetter({transposed(blob.box), blob.area}, inch)) continue;
    across.push_back(blob.box);
    down.push_back(transposed(blob.box));
  }
  if (across.size() < kMinLetters) return {};
  const size_t downCount = countNeighbours(down), acrossCount = countNeighbours(across);
  const bool isClear = std::max(downCount, acrossCount) >= kMinLetters + 2 * std::min(downCount, acrossCount);
  return downCount > acrossCount ? Slant{true, isClear, -findSkew(down)} : Slant{false, isClear, findSkew(across)};
}

}  // namespace pincer::ocr
