#include "analysis/figures.h"

#include <cmath>
#include <optional>

#include "analysis/figure_bars.h"
#include "analysis/figure_text.h"

namespace pincer {
namespace {

// Shares of the page's area.
constexpr float kMinFigureShare = 0.012f;
constexpr float kMinMarginFigureShare = 0.04f;  // Above a logo.
constexpr float kMinBackdropShare = 0.6f;
// Logos keep within this share of the page's height from its top or bottom.
constexpr float kMarginShare = 0.16f;
// Of a drawing's own area, what pictures, curves and bars must take. Less is a table with ticks or icons in it.
constexpr float kMinArtShare = 0.12f;
constexpr float kMinSidePoints = 28;
constexpr float kMinBarPoints = 3.5f;
constexpr float kMaxGapPoints = 12;
constexpr float kPaddingPoints = 4;
// Invisible text of this length on an image is a scan's own text.
constexpr float kMinScanTextEms = 100;
// These bound the work on a page of scattered specks.
constexpr size_t kMaxDrawings = 200;
constexpr size_t kMaxRectangles = 5000;

// Things drawn close together.
struct Drawing {
  Box box;
  float artArea = 0;
  size_t barCount = 0;

  void take(const Drawing& other) {
    box = box.joined(other.box);
    artArea += other.artArea;
    barCount += other.barCount;
  }
};

// Joins `added` with every drawing within `gap` of it.
void gather(std::vector<Drawing>& drawings, Drawing added, float gap) {
  if (!drawings.empty() && drawings.back().box.contains(added.box)) return drawings.back().take(added);
  for (size_t before = SIZE_MAX; before != drawings.size();) {
    before = drawings.size();
    std::erase_if(drawings, [&](const Drawing& drawing) {
      const bool isNear = drawing.box.grown(gap).touches(added.box);
      if (isNear) added.take(drawing);
      return isNear;
    });
  }
  if (drawings.size() < kMaxDrawings) return drawings.push_back(added);
  drawings.back().take(added);
}

bool leavesInk(const Drawn& item) { return !item.isPath() || item.stroked || !item.fill.blendsInto(Colour{}); }

Box shownBox(const Scene& scene, const Drawn& item) { return item.box.clipped(item.clip).clipped(scene.page); }

bool isShown(const Box& box) { return box.width() >= 0 && box.height() >= 0; }

// One path may hold all the bars of a series.
std::vector<Box> findRectangles(const Scene& scene) {
  std::vector<Box> rectangles;
  for (const Drawn& item : scene.items) {
    if (!item.isPath() || item.kind == Drawn::Kind::Shape || !item.filled || item.fill.blendsInto(Colour{})) continue;
    if (std::min(item.box.width(), item.box.height()) < kMinBarPoints) continue;
    std::optional<Box> part;
    const auto finish = [&] {
      const Box box = part.value_or(Box{}).clipped(shownBox(scene, item));
      const bool isThick = std::min(box.width(), box.height()) >= kMinBarPoints;
      if (isThick && rectangles.size() < kMaxRectangles) rectangles.push_back(box);
      part.reset();
    };
    for (const Segment& segment : scene.segmentsOf(item)) {
      if (segment.kind == Segment::Kind::Move) {
        finish();
      } else {
        part = part.value_or(segment.box()).joined(segment.box());
      }
    }
    finish();
  }
  return rectangles;
}

// A highlight is as long as its words, and a bar is longer than the number on it.
void dropHighlights(const Scene& scene, std::vector<Box>& bars) {
  constexpr size_t kMaxComparisons = 2'000'000;
  constexpr float kMinFilledShare = 0.75f;
  if (bars.size() * scene.items.size() > kMaxComparisons) return;
  const size_t filled = std::ranges::count_if(bars, [&](const Box& bar) {
    float width = 0;
    for (const Drawn& item : scene.items) {
      const Box shared = item.box.clipped(bar);
      if (item.isText() && shared.height() > item.box.height() / 2) width += std::max(0.f, shared.width());
    }
    return width > kMinFilledShare * bar.width();
  });
  if (2 * filled > bars.size()) bars.clear();
}

bool hasScanText(const Scene& scene) {
  float lengthEms = 0;
  for (const Drawn& item : scene.items) {
    if (item.kind == Drawn::Kind::InvisibleText) lengthEms += item.box.width() / std::max(1.f, item.box.height());
  }
  return lengthEms > kMinScanTextEms;
}

std::vector<Drawing> findArt(const PageData& page) {
  const Scene& scene = page.scene;
  const bool isScanWithText = hasScanText(scene);
  std::vector<Drawing> art;
  for (const Drawn& item : scene.items) {
    const bool isImage = item.kind == Drawn::Kind::Image;
    if (isImage ? isScanWithText : item.kind != Drawn::Kind::Shape || !leavesInk(item)) continue;
    const Box box = shownBox(scene, item);
    if (isShown(box)) gather(art, {box, box.area()}, kMaxGapPoints);
  }
  for (const Box& box : page.annotations.drawings) {
    if (box.touches(scene.page)) gather(art, {box.clipped(scene.page), box.area()}, kMaxGapPoints);
  }
  std::vector<Box> bars = findBars(findRectangles(scene));
  dropHighlights(scene, bars);
  for (const Box& bar : bars) {
    // The gaps in a chart grow with its bars.
    const float gap = std::max(kMaxGapPoints, 2 * std::min(bar.width(), bar.height()));
    gather(art, {bar, bar.area(), 1}, gap);
  }
  return art;
}

// Axes, frames, and the boxes and lines of a diagram; but also tables.
std::vector<Drawing> findLinework(const Scene& scene) {
  std::vector<Drawing> linework;
  for (const Drawn& item : scene.items) {
    if (item.isText() || item.kind == Drawn::Kind::Image || item.kind == Drawn::Kind::Shape) continue;
    const Box box = shownBox(scene, item);
    const bool isBackdrop = box.area() > kMinBackdropShare * scene.page.area();
    if (leavesInk(item) && isShown(box) && !isBackdrop) gather(linework, {box}, kMaxGapPoints / 2);
  }
  return linework;
}

bool isLargeEnough(const Box& box, const Box& page) {
  const float margin = kMarginShare * page.height();
  const bool isInMargin = box.bottom > page.top - margin || box.top < page.bottom + margin;
  return box.area() >= (isInMargin ? kMinMarginFigureShare : kMinFigureShare) * page.area() &&
         std::min(box.width(), box.height()) >= kMinSidePoints;
}

bool isFigure(const Drawing& drawing, const Box& page) {
  return isLargeEnough(drawing.box, page) && (drawing.barCount > 1 || drawing.artArea > kMinArtShare * drawing.box.area());
}

}  // namespace

std::vector<Box> findFigures(const PageData& page, std::u16string_view text) {
  const Scene& scene = page.scene;
  const std::vector<Drawing> art = findArt(page);
  // Under a caption, a frame or a panel with only words in it is a figure too.
  const bool hasCaption = hasFigureCaption(text) && !hasScanText(scene);
  if (art.empty() && !hasCaption) return {};

  std::vector<Drawing> drawings = findLinework(scene);
  for (const Drawing& part : art) gather(drawings, part, kMaxGapPoints / 2);
  std::erase_if(drawings, [&](const Drawing& drawing) {
    return hasCaption ? !isLargeEnough(drawing.box, scene.page) : !isFigure(drawing, scene.page);
  });
  // A picture in a large table is a figure, though the table is none.
  for (const Drawing& part : art) {
    if (isFigure(part, scene.page)) gather(drawings, part, 0);
  }
  if (drawings.empty()) return {};

  const std::vector<TextPatch> patches = findTextPatches(scene);
  std::vector<Drawing> labelled;
  for (Drawing drawing : drawings) {
    // Small parts that stand apart: a legend's keys, an outlying point.
    for (const Drawing& part : art) {
      if (drawing.box.grown(2 * kMaxGapPoints).touches(part.box)) drawing.take(part);
    }
    gather(labelled, {withLabels(drawing.box, patches).grown(kPaddingPoints).clipped(scene.page)}, 0);
  }
  std::vector<Box> figures;
  for (const Drawing& drawing : labelled) figures.push_back(drawing.box);
  return figures;
}

}  // namespace pincer
