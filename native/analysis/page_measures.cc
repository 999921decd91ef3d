#include "analysis/page_measures.h"

#include <cmath>

namespace pincer {
namespace {

// Stamps, headers and footers keep within this share of the page from its edges.
constexpr float kMarginShare = 0.1f;
constexpr float kMinBarPoints = 5;
constexpr size_t kMinBars = 3;

bool leavesInk(const Drawn& item) { return !item.filled || item.stroked || !item.fill.blendsInto(Colour{}); }

// A rectangle with no text on it is a chart's bar, unless its like are all one size, as empty cells and boxes are.
void addBars(const Scene& scene, Coverage& graphics) {
  Coverage text(scene.page);
  for (const Drawn& item : scene.items) {
    if (!item.isText()) continue;
    const Point center = item.box.center();
    text.add({item.box.left, center.y, item.box.right, center.y});
  }
  std::vector<Box> bars;
  const auto differs = [](float a, float b) { return std::abs(a - b) > 2; };
  size_t steps = 0;
  for (const Drawn& item : scene.items) {
    if (item.kind != Drawn::Kind::Rectangle || item.fill.blendsInto(Colour{})) continue;
    if (std::min(item.box.width(), item.box.height()) < kMinBarPoints || text.touches(item.box.grown(-2))) continue;
    if (!bars.empty()) {
      const Box& last = bars.back();
      steps += (!differs(last.bottom, item.box.bottom) && differs(last.top, item.box.top)) ||
               (!differs(last.left, item.box.left) && differs(last.right, item.box.right));
    }
    bars.push_back(item.box);
  }
  if (steps + 1 < kMinBars) return;
  Box chart = bars.front();
  for (const Box& bar : bars) chart = chart.joined(bar);
  graphics.add(chart);
}

void countChars(const PageData& page, PageMeasures& measures) {
  const Scene& scene = page.scene;
  const Glyphs& glyphs = page.glyphs;
  const Box body = scene.page.grown(-kMarginShare * std::min(scene.page.width(), scene.page.height()));
  for (const Glyph& glyph : glyphs.list) {
    const Style& style = glyphs.styleOf(glyph);
    if (glyph.generated || style.hidden) continue;
    measures.bodyChars += body.contains(glyph.origin);
    measures.ocrChars += glyph.style < page.invisibleStyles.size() && page.invisibleStyles[glyph.style];
  }
}

}  // namespace

PageMeasures measurePage(const PageData& page) {
  const Scene& scene = page.scene;
  PageMeasures measures;
  Coverage graphics(scene.page);
  double textArea = 0;
  for (const Box& box : page.annotations.drawings) graphics.add(box);
  measures.drawn = !page.annotations.drawings.empty();
  for (const Drawn& item : scene.items) {
    if (!item.box.touches(scene.page)) continue;
    if (item.kind == Drawn::Kind::Text) textArea += item.box.clipped(scene.page).area();
    if (item.isText()) continue;
    // PDFium reports a pattern as white, so only a plain rectangle can be trusted to be.
    measures.drawn |= item.kind != Drawn::Kind::Rectangle || leavesInk(item);
    if (item.kind == Drawn::Kind::Shape && leavesInk(item)) graphics.add(item.box);
  }
  addBars(scene, graphics);
  measures.imageShare = scene.images.share();
  measures.graphicShare = graphics.share();
  measures.textShare = textArea / scene.page.area();
  if (measures.imageShare > 0) countChars(page, measures);
  measures.unmappedChars = page.unmappedChars;
  return measures;
}

}  // namespace pincer
