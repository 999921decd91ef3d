#include "ocr/page/titles.h"

#include <array>

#include "ocr/page/lines.h"

namespace pincer::ocr {
namespace {

// In inches.
constexpr float kMinTitleHeight = 0.45f;
// Lines are sought as if the page were this many times as large, which lets their letters be that much taller.
constexpr int kTitleScale = 2;

// Letters stand on one line, as do a chart's bars, but few of them fill their boxes.
bool isTitle(const Line& line, int inch) {
  constexpr int kMinLetters = 3;
  constexpr float kMaxFilledShare = 0.8f;
  const int letters = std::ranges::count_if(line.blobs, [&](const Blob& blob) {
    const bool isBroad = blob.area >= kMaxStrokeInches * inch * blob.runCount;
    return line.standsOnBaseline(blob) && isBroad && blob.area < kMaxFilledShare * blob.box.area();
  });
  return line.height >= kMinTitleHeight * inch && letters >= kMinLetters && 2 * letters >= std::ssize(line.blobs);
}

// The gaps between light letters also look like broad dark ones, but are as dark above and below their line.
bool standsClear(const Line& line, const Grey& page) {
  constexpr float kMaxCrossedShare = 0.25f;  // By the lines next to it.
  const auto [left, top, right, bottom] = line.box;
  const int gap = line.height / 8;
  const int ground = page.quantile(line.box, 0.9f);
  return std::ranges::all_of(
      std::array{Rect{left, top - gap, right, top}, Rect{left, bottom, right, bottom + gap}},
      [&](const Rect& strip) { return page.quantile(strip, kMaxCrossedShare) > ground - kMinContrast; });
}

}  // namespace

std::vector<Rect> findTitles(Ink ink, const Grey& page, int inch) {
  std::erase_if(ink.blobs, [&](const Blob& blob) { return blob.box.height() < kMinTitleHeight / 2 * inch; });
  std::vector<Rect> titles;
  for (const Line& line : findLines(ink, kTitleScale * inch).list) {
    if (isTitle(line, inch) && standsClear(line, page)) titles.push_back(line.box);
  }
  return titles;
}

}  // namespace pincer::ocr
