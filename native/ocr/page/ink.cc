#include "ocr/page/ink.h"

#include <cmath>
#include <utility>

#include "ocr/page/titles.h"

namespace pincer::ocr {
namespace {

// In levels of 255.
constexpr int kMinGrain = 2;
constexpr int kMaxDarkGround = 185;
// Of the darkest ink nearby.
constexpr float kThresholdShare = 0.40f;

// In inches.
constexpr float kMaxTitleStroke = 0.6f;
constexpr float kThresholdReach = 0.05f;
constexpr float kMinRulePiece = 0.2f;
constexpr float kMinLoneRule = 0.3f;
constexpr float kMinFrame = 0.7f;
constexpr float kMaxLevelRuleHeight = 0.016f;
constexpr float kMaxRuleThickness = 0.04f;

int cellsIn(float inches, int inch) { return std::max(1, static_cast<int>(std::lround(inches * inch / kCell))); }

// Dim paper dims its ink too, so the difference is scaled up, though not so far as to raise a dark ground's grain.
PINCER_VECTORIZED void subtractRow(const uint8_t* __restrict pixels, uint8_t flip, const uint8_t* __restrict grounds,
                                   const uint16_t* __restrict gains, int width, uint8_t* __restrict to) {
  for (int x = 0; x < width; x++) {
    const uint8_t pixel = pixels[x] ^ flip;
    const uint16_t difference = std::max(grounds[x], pixel) - pixel;
    to[x] = std::min<uint16_t>(255, uint16_t(difference * gains[x]) >> 7);
  }
}

// `flip` inverts the page's pixels. `grounds` is 0 where no ink is to be found.
Ink findInk(const Grey& page, uint8_t flip, const Grey& grounds, int inch, std::vector<Rect> titles = {}) {
  Ink ink{Grey(page.width, page.height), {}, {}, {}, std::move(titles)};
  std::vector<uint8_t> wide(grounds.width * kCell);
  std::vector<uint16_t> gains(wide.size());
  uint16_t gainOn[256];
  for (int ground = 0; ground < 256; ground++) gainOn[ground] = 255 * 128 / std::max(ground, 150);
  for (int y = 0; y < page.height; y++) {
    for (int cell = 0; y % kCell == 0 && cell < grounds.width; cell++) {
      const uint8_t ground = grounds.row(y / kCell)[cell];
      std::fill_n(&wide[cell * kCell], kCell, ground);
      std::fill_n(&gains[cell * kCell], kCell, gainOn[ground]);
    }
    subtractRow(page.row(y), flip, wide.data(), gains.data(), page.width, ink.darkness.row(y));
  }
  const int reach = cellsIn(kThresholdReach, inch);
  ink.thresholds = maxWithin(shrink(ink.darkness, Pooling::Max), reach, reach);
  for (uint8_t& limit : ink.thresholds.pixels) limit = std::max<int>(kMinContrast, limit * kThresholdShare);
  std::vector<Run> runs = findRuns(ink.darkness, ink.thresholds);
  ink.blobs = findBlobs(runs);
  return ink;
}

// Dark areas grow by a cell, or their edges would pass for ink.
Grey withoutStrokes(const Grey& cells, float maxStroke, int inch) {
  const int reach = cellsIn(maxStroke / 2, inch);
  return minWithin(maxWithin(cells, reach, reach), reach + 1, reach + 1);
}

// In cells, on which they are sought as on a page of their own.
std::vector<Rect> findTitlesIn(const Grey& cells, int inch) {
  inch /= kCell;
  const Grey grounds = withoutStrokes(shrink(cells, Pooling::Mean), kMaxTitleStroke, inch);
  return findTitles(findInk(cells, 0, grounds, inch), cells, inch);
}

struct Grounds {
  Grey levels;
  std::vector<Rect> titles;  // In pixels.
};

// The page without its strokes. Allowing a title's broad ones everywhere would turn shades and bands into ink.
Grounds findGrounds(const Grey& cells, int inch) {
  Grounds grounds{withoutStrokes(cells, kMaxStrokeInches, inch), {}};
  std::optional<Grey> behindTitles;
  for (const Rect& line : findTitlesIn(cells, inch)) {
    if (!behindTitles) behindTitles = withoutStrokes(cells, kMaxTitleStroke, inch);
    // The margin takes in dots and commas.
    const Rect box = line.grown(line.height() / 4, line.height() / 4).clipped(cells.bounds());
    for (int y = box.top; y < box.bottom; y++)
      std::copy_n(behindTitles->row(y) + box.left, box.width(), grounds.levels.row(y) + box.left);
    grounds.titles.push_back({box.left * kCell, box.top * kCell, box.right * kCell, box.bottom * kCell});
  }
  // The gaps in a light title would pass for dark letters.
  for (const Rect& line : findTitlesIn(inverted(cells), inch)) grounds.levels.fill(line.grown(1, 1), 0);
  return grounds;
}

bool mayHoldRules(const Blob& blob, int inch) {
  const int length = blob.size();
  const int breadth = std::min(blob.box.width(), blob.box.height());
  return length > kMinFrame * inch || (length > kMinLoneRule * inch && length > 14 * breadth);
}

// Those of `runs` that go on downward for `minLength`, as runs along the columns.
std::vector<Run> findLongColumns(std::span<const Run> runs, int width, int minLength) {
  std::vector<Run> open(width, Run{0, 0, 0}), columns;
  const auto close = [&](const Run& column) {
    if (column.right - column.left >= minLength) columns.push_back(column);
  };
  for (const Run& run : runs) {
    for (int x = run.left; x < run.right; x++) {
      if (open[x].right != run.y) close(std::exchange(open[x], Run{x, run.y, run.y}));
      open[x].y = x;
      open[x].right++;
    }
  }
  std::ranges::for_each(open, close);
  std::ranges::sort(columns, {}, [](const Run& run) { return std::pair(run.y, run.left); });
  return columns;
}

// Thick pieces are left: they are the stems of large letters, or bars.
void liftThin(std::span<Run> pieces, bool areColumns, Ink& ink, int inch) {
  const std::vector<Blob> lines = findBlobs(pieces);
  const auto isThin = [&](const Blob& line) { return line.area <= kMaxRuleThickness * inch * line.box.width(); };
  const auto onPage = [&](Rect box) { return areColumns ? Rect{box.top, box.left, box.bottom, box.right} : box; };
  const auto isLevel = [&](const Blob& line) { return !areColumns && line.box.height() <= kMaxLevelRuleHeight * inch; };
  for (const Run& piece : pieces) {
    if (isThin(lines[piece.blob]) && !isLevel(lines[piece.blob])) ink.darkness.fill(onPage(piece.box().grown(1, 1)), 0);
  }
  for (const Blob& line : lines) {
    if (isLevel(line)) ink.darkness.eraseLevel(line.box.grown(1, 1));
    if (isThin(line)) ink.rules.push_back(onPage(line.box));
  }
}

}  // namespace

void removeGrain(Grey& page) {
  constexpr int kRowsApart = 16;
  int64_t grainy = 0, total = 0;
  for (int y = 0; y < page.height; y += kRowsApart, total += page.width) {
    const uint8_t* row = page.row(y);
    for (int x = 1; x < page.width; x++) grainy += std::abs(row[x] - row[x - 1]) >= kMinGrain;
  }
  if (2 * grainy > total) page = blurred(page);
}

Ink findDarkInk(const Grey& page, int inch) {
  auto [grounds, titles] = findGrounds(shrink(page, Pooling::Mean), inch);
  return findInk(page, 0, grounds, inch, std::move(titles));
}

std::optional<Ink> findLightInk(const Grey& page, int inch) {
  // A dark ground has, above and below its type, strips that are longer than any stroke of dark type.
  const Grey cells = shrink(page, Pooling::Mean);
  // Dense dark type is as dark on average, so each cell's lightest pixel counts for half.
  Grey strips = shrink(page, Pooling::Max);
  std::ranges::transform(strips.pixels, cells.pixels, strips.pixels.begin(),
                         [](int lightest, int mean) { return (lightest + mean) / 2; });
  strips = maxWithin(strips, cellsIn(kMaxStrokeInches / 2, inch), 0);
  if (std::ranges::min(strips.pixels) > kMaxDarkGround) return std::nullopt;
  strips = minWithin(strips, cellsIn(kMaxStrokeInches, inch), cellsIn(kMaxStrokeInches, inch));
  auto [grounds, titles] = findGrounds(inverted(cells), inch);
  for (size_t at = 0; at < grounds.pixels.size(); at++) {
    if (strips.pixels[at] > kMaxDarkGround || 255 - grounds.pixels[at] > kMaxDarkGround) grounds.pixels[at] = 0;
  }
  return findInk(page, 255, grounds, inch, std::move(titles));
}

void liftRules(Ink& ink, int inch) {
  if (std::ranges::none_of(ink.blobs, [&](const Blob& blob) { return mayHoldRules(blob, inch); })) return;
  std::vector<Run> runs = findRuns(ink.darkness, ink.thresholds);
  findBlobs(runs);
  std::erase_if(runs, [&](const Run& run) { return !mayHoldRules(ink.blobs[run.blob], inch); });
  const int minLength = kMinRulePiece * inch;
  std::vector<Run> columns = findLongColumns(runs, ink.darkness.width, minLength);
  std::erase_if(runs, [&](const Run& run) { return run.right - run.left < minLength; });
  liftThin(runs, false, ink, inch);
  liftThin(columns, true, ink, inch);
  runs = findRuns(ink.darkness, ink.thresholds);
  ink.blobs = findBlobs(runs);
}

}  // namespace pincer::ocr
