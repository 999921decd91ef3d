// Parts a page's ink from whatever it is printed on.
#pragma once

#include <optional>

#include "ocr/page/blobs.h"

namespace pincer::ocr {

// In levels of 255.
inline constexpr int kMinContrast = 44;
// Anything broader is background, except in a title.
inline constexpr float kMaxStrokeInches = 0.16f;

struct Ink {
  // How far each pixel stands out from its background. Lines are read from this, since a threshold loses thin strokes.
  Grey darkness;
  Grey thresholds;  // For each cell.
  std::vector<Blob> blobs;
  std::vector<Rect> rules;
  std::vector<Rect> titles;  // Around lines of very large bold type.

  bool isInked(int x, int y) const { return darkness.row(y)[x] > thresholds.row(y / kCell)[x / kCell]; }
};

// Smooths a grainy scan, and leaves any other as it is.
void removeGrain(Grey& page);

// `inch` is in pixels, here and throughout.
Ink findDarkInk(const Grey& page, int inch);
// Light type on a dark ground. None if the page has no such ground.
std::optional<Ink> findLightInk(const Grey& page, int inch);

// Moves level and upright lines from the darkness and the blobs to the rules, which frees the letters that touch them.
void liftRules(Ink& ink, int inch);

}  // namespace pincer::ocr
