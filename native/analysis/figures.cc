#include "analysis/figures.h"

#include <cmath>
#include <cstdint>

#include "analysis/figure_bars.h"
#include "analysis/figure_text.h"

namespace pincer {
namespace {

// Shares of the page's area.
constexpr float kMinFigureShare = 0.012f;
constexpr float kMaxLogoShare = 0.04f;
constexpr float kMinBackdropShare = 0.6f;
// Shares of the page's height from its top or bottom, within which a banner or a logo keeps.
constexpr float kBannerMarginShare = 0.14f;
constexpr float kLogoMarginShare = 0.22f;
// Of a drawing's own area, what pictures, curves and bars must take. Less is a table with ticks or icons in it.
constexpr float kMinArtShare = 0.12f;
constexpr float kMinSidePoints = 28;
constexpr float kMaxGapPoints = 12;
constexpr float kPaddingPoints = 4;
constexpr int kMaxDarkLevel = 80;
// Invisible text of this length on an image is a scan's own text.
constexpr float kMinScanTextEms = 100;
// Bounds the work on a page of scattered specks.
constexpr size_t kMaxDrawings = 200;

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

bool isBackdrop(const Box& box, const Scene& scene) { return box.area() > kMinBackdropShare * scene.page.area(); }

bool isDark(const Drawn& item) {
  return item.filled && std::max({item.fill.red, item.fill.green, item.fill.blue}) <= kMaxDarkLevel;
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
  // A shape on a dark panel, as in an icon or a picture of a screen, makes the panel part of the picture.
  Box panel;
  for (const Drawn& item : scene.items) {
    const Box box = shownBox(scene, item);
    if (item.isText() || !isShown(box)) continue;
    const bool isOnPanel = panel.contains(box);
    if (item.kind == Drawn::Kind::Shape && isOnPanel) {
      gather(art, {panel, panel.area()}, kMaxGapPoints);
    } else if (item.kind == Drawn::Kind::Image ? !isScanWithText : item.kind == Drawn::Kind::Shape && leavesInk(item)) {
      gather(art, {box, box.area()}, kMaxGapPoints);
    } else if (!isOnPanel && isDark(item) && !isBackdrop(box, scene)) {
      panel = box;
    }
  }
  for (const Box& box : page.annotations.drawings) {
    if (box.touches(scene.page)) gather(art, {box.clipped(scene.page), box.area()}, kMaxGapPoints);
  }
  for (const Box& bar : findBars(scene)) {
    // The gaps in a chart grow with its bars.
    const float gap = std::max(kMaxGapPoints, 2 * std::min(bar.width(), bar.height()));
    gather(art, {bar, 0, 1}, gap);
  }
  return art;
}

// Axes, frames, and the boxes and lines of a diagram; but also tables.
std::vector<Drawing> findLinework(const Scene& scene) {
  std::vector<Drawing> linework;
  for (const Drawn& item : scene.items) {
    if (item.isText() || item.kind == Drawn::Kind::Image || item.kind == Drawn::Kind::Shape) continue;
    const Box box = shownBox(scene, item);
    if (leavesInk(item) && isShown(box) && !isBackdrop(box, scene)) gather(linework, {box}, kMaxGapPoints / 2);
  }
  return linework;
}

bool isBannerOrLogo(const Box& box, const Box& page) {
  const bool isSmall = box.area() < kMaxLogoShare * page.area();
  const float margin = (isSmall ? kLogoMarginShare : kBannerMarginShare) * page.height();
  return box.bottom > page.top - margin || box.top < page.bottom + margin;
}

bool isLargeEnough(const Box& box, const Box& page) {
  return box.area() >= kMinFigureShare * page.area() && std::min(box.width(), box.height()) >= kMinSidePoints;
}

// Many icons, each too small to count, are one figure together.
void addScattered(std::span<const Drawing> art, const Box& page, std::vector<Drawing>& figures) {
  std::vector<Drawing> all;
  for (const Drawing& part : art) {
    if (!isBannerOrLogo(part.box, page)) gather(all, {part.box, std::min(part.artArea, part.box.area())}, INFINITY);
  }
  if (!all.empty() && all[0].artArea >= kMaxLogoShare * page.area()) figures.push_back(all[0]);
}

bool isFigure(const Drawing& drawing, const Box& page) {
  return isLargeEnough(drawing.box, page) && !isBannerOrLogo(drawing.box, page) &&
         (drawing.barCount > 2 || drawing.artArea > kMinArtShare * drawing.box.area());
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
  if (drawings.empty()) addScattered(art, scene.page, drawings);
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
