// Blobs become lines: stretches of one size of type, which end at a gutter or a wide gap.
#pragma once

#include "ocr/page/ink.h"

namespace pincer::ocr {

struct Line {
  Rect box;
  float baseline = 0;  // Under its middle.
  float slope = 0;
  float height = 0;         // From the baseline to the top of its capitals.
  std::vector<Blob> blobs;  // From the left, with its dots and dashes.

  float baselineAt(float x) const { return baseline + slope * (x - box.middleX()); }
  // As far as that many blobs.
  Line start(size_t maxBlobs) const;
};

struct Lines {
  std::vector<Line> list;
  std::vector<Rect> loneDashes;  // Part of no line, as in a table's empty cell.
};

bool mayBeLetter(const Blob& blob, int inch);

Lines findLines(const Ink& ink, int inch);

}  // namespace pincer::ocr
