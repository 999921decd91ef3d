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
constexpr float kMinPaperShare = 0.62f;
constexpr float kMinInkShare = 0.004f;
// Of a signature, whose strokes may lie along the rows.
constexpr float kMaxSparseInkShare = 0.1f;
// The mean width of ink, as a share of the picture's longer side.
constexpr float kMaxStrokeShare = 0.035f;
// A row of pixels through about ten letters.
constexpr uint32_t kMinStrokesOfText = 18;
constexpr uint32_t kMaxStrokesOfGap = 4;
constexpr uint32_t kMinTextLines = 3;
constexpr float kMinTextRowShare = 0.12f;
constexpr float kMinTextShare = 0.75f;  // Of the strokes.

struct Samples {
  const PixelView& pixels;
  uint32_t channel;
  uint32_t rowStep = (pixels.height + kMaxRowsLookedAt - 1) / kMaxRowsLookedAt;
  uint32_t columnStep = (pixels.width + kMaxColumnsLookedAt - 1) / kMaxColumnsLookedAt;

  int at(uint32_t x, uint32_t y) const { return pixels.row(y)[x * pixels.channels + channel]; }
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

// Lines of text are bands of rows with many strokes, between rows with no more than a table's upright rules.
bool hasTextLines(std::vector<uint32_t> strokesByRow) {
  std::vector<uint32_t> sorted = strokesByRow;
  std::ranges::sort(sorted);
  const uint32_t gapStrokes = sorted[sorted.size() / 6] + kMaxStrokesOfGap;
  uint32_t lines = 0, textRows = 0, textStrokes = 0, allStrokes = 0;
  uint32_t rows = 0, strokes = 0, peak = 0;
  strokesByRow.push_back(0);
  for (const uint32_t count : strokesByRow) {
    if (count > gapStrokes) {
      rows++;
      strokes += count;
      peak = std::max(peak, count);
      continue;
    }
    if (peak >= gapStrokes + kMinStrokesOfText && rows <= sorted.size() / kMinTextLines) {
      lines++;
      textRows += rows;
      textStrokes += strokes;
    }
    allStrokes += strokes;
    rows = strokes = peak = 0;
  }
  return lines >= kMinTextLines && textRows >= kMinTextRowShare * sorted.size() &&
         textStrokes >= kMinTextShare * allStrokes;
}

}  // namespace

PictureContent classifyPicture(const PixelView& pixels, uint32_t channel) {
  if (pixels.width == 0 || pixels.height == 0) return PictureContent::Other;
  const Samples samples{pixels, channel};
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
  if (inkCount < kMinInkShare * total) return PictureContent::Blank;
  if (paperCount < kMinPaperShare * total) return PictureContent::Other;
  const float strokeWidth = inkCount / strokeCount * samples.columnStep;
  const bool isThin = strokeWidth <= kMaxStrokeShare * std::max(pixels.width, pixels.height);
  if (!isThin && inkCount > kMaxSparseInkShare * total) return PictureContent::Other;
  return hasTextLines(std::move(strokesByRow)) ? PictureContent::Text : PictureContent::Strokes;
}

}  // namespace pincer::ink
