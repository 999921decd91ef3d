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
  bool standsOnBaseline(const Blob& blob) const;
  // Whether it is a row of many letters, as against parts of a picture that happen to lie side by side.
  bool looksPrinted() const;
  // Makes `box` that of its blobs again.
  void fitBox();
  // As far as that many blobs.
  Line start(size_t maxBlobs) const;
};

struct Lines {
  std::vector<Line> list;
  std::vector<Blob> looseMarks;  // Dots and dashes that are part of no line.
};

bool mayBeLetter(const Blob& blob, int inch);

// Sets its baseline, slope and height from its blobs. `xHeight` is that of the page's usual type, or 0.
void measure(Line& line, int xHeight);

Lines findLines(const Ink& ink, int inch);

}  // namespace pincer::ocr
