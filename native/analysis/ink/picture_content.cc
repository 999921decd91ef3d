#include "analysis/ink/picture_content.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace pincer::ink {
namespace {

constexpr uint32_t kMaxRowsLookedAt = 300;
constexpr uint32_t kMaxColumnsLookedAt = 1200;
// Levels of 255 from the paper's.
constexpr int kMaxPaperDifference = 28;
constexpr int kMinInkDifference = 70;
constexpr float kMinPaperShare = 0.55f;
constexpr float kMinInkShare = 0.004f;
// The mean width of ink, as a share of the picture's longer side.
constexpr float kMaxStrokeShare = 0.035f;
// A row of pixels through about six letters.
constexpr uint32_t kMinStrokesOfText = 12;
constexpr uint32_t kMinTextLines = 3;
constexpr float kMinTextRowShare = 0.12f;
constexpr float kMaxTextRowShare = 0.85f;

struct Samples {
  const PixelView& pixels;
  uint32_t rowStep = (pixels.height + kMaxRowsLookedAt - 1) / kMaxRowsLookedAt;
  uint32_t columnStep = (pixels.width + kMaxColumnsLookedAt - 1) / kMaxColumnsLookedAt;

  // Green stands for brightness.
  int at(uint32_t x, uint32_t y) const { return pixels.row(y)[x * pixels.channels + (pixels.channels > 1)]; }
};

// The commonest level. The ink may be lighter than it, as in a stencil.
int findPaper(const Samples& samples) {
  constexpr int kLevelsPerBin = 16;
  std::array<uint32_t, 256 / kLevelsPerBin> counts{};
  for (uint32_t y = 0; y < samples.pixels.height; y += 3 * samples.rowStep) {
    for (uint32_t x = 0; x < samples.pixels.width; x += 5 * samples.columnStep)
      counts[samples.at(x, y) / kLevelsPerBin]++;
  }
  return (std::ranges::max_element(counts) - counts.begin()) * kLevelsPerBin + kLevelsPerBin / 2;
}

bool hasTextLines(const std::vector<uint32_t>& strokesByRow) {
  // The upright rules of a table cross the gaps between its lines too.
  const uint32_t minStrokes = std::max(kMinStrokesOfText, std::ranges::max(strokesByRow) / 4);
  uint32_t rows = 0;
  uint32_t lines = 0;
  bool wasText = false;
  for (const uint32_t strokes : strokesByRow) {
    const bool isText = strokes >= minStrokes;
    rows += isText;
    lines += isText && !wasText;
    wasText = isText;
  }
  const float share = static_cast<float>(rows) / strokesByRow.size();
  return lines >= kMinTextLines && share >= kMinTextRowShare && share <= kMaxTextRowShare;
}

}  // namespace

PictureContent classifyPicture(const PixelView& pixels) {
  if (pixels.width == 0 || pixels.height == 0) return PictureContent::Other;
  const Samples samples{pixels};
  const int paper = findPaper(samples);
  float total = 0, paperCount = 0, inkCount = 0, strokeCount = 0;
  std::vector<uint32_t> strokesByRow;
  for (uint32_t y = 0; y < pixels.height; y += samples.rowStep) {
    uint32_t count = 0, blank = 0, inked = 0, strokes = 0;
    bool wasInk = false;
    for (uint32_t x = 0; x < pixels.width; x += samples.columnStep, count++) {
      const int difference = std::abs(samples.at(x, y) - paper);
      const bool isInk = difference >= kMinInkDifference;
      blank += difference <= kMaxPaperDifference;
      inked += isInk;
      strokes += isInk && !wasInk;
      wasInk = isInk;
    }
    total += count;
    paperCount += blank;
    inkCount += inked;
    strokeCount += strokes;
    strokesByRow.push_back(strokes);
  }
  if (paperCount < kMinPaperShare * total || inkCount < kMinInkShare * total) return PictureContent::Other;
  const float strokeWidth = inkCount / strokeCount * samples.columnStep;
  if (strokeWidth > kMaxStrokeShare * std::max(pixels.width, pixels.height)) return PictureContent::Other;
  return hasTextLines(strokesByRow) ? PictureContent::Text : PictureContent::Strokes;
}

}  // namespace pincer::ink
