// Connected patches of ink.
#pragma once

#include <span>

#include "ocr/page/grey.h"

namespace pincer::ocr {

// Inked pixels side by side.
struct Run {
  int y;
  int left;
  int right;
  uint32_t blob = 0;

  Rect box() const { return {left, y, right, y + 1}; }
};

struct Blob {
  Rect box;
  int area = 0;
  int runCount = 0;
  int holeCount = 0;

  Point middle() const { return {(box.left + box.right) / 2.f, (box.top + box.bottom) / 2.f}; }
  int size() const { return std::max(box.width(), box.height()); }
};

// Of the pixels above their cell's threshold, from the top left.
std::vector<Run> findRuns(const Grey& darkness, const Grey& thresholds);

// Joins runs that touch, even by a corner, and tells each run its blob. They must be in findRuns' order.
std::vector<Blob> findBlobs(std::span<Run> runs);

}  // namespace pincer::ocr
