#include "pdf/page_measures.h"

#include <cmath>

#include "pdf/hidden_text.h"

namespace pincer {
namespace {

// Stamps, headers and footers keep within this share of the page from its edges.
constexpr float kMarginShare = 0.1f;
constexpr float kLeastBarPoints = 5;
constexpr size_t kLeastBars = 3;

bool isText(const Drawn& item) { return item.object.type == FPDF_PAGEOBJ_TEXT; }

bool leavesInk(const Drawn& item) { return !item.filled || item.stroked || !item.fill.blendsInto(Colour{}); }

// A rectangle with no text on it is a chart's bar, unless its like are all one size, as empty cells and boxes are.
void addBars(const Scene& scene, Coverage& graphics) {
  Coverage text(scene.page);
  for (const Drawn& item : scene.items) {
    if (!isText(item)) continue;
    const Point center = item.box.center();
    text.add({item.box.left, center.y, item.box.right, center.y});
  }
  std::vector<Box> bars;
  const auto differs = [](float a, float b) { return std::abs(a - b) > 2; };
  size_t steps = 0;
  for (const Drawn& item : scene.items) {
    if (item.kind != Drawn::Kind::Rectangle || item.fill.blendsInto(Colour{})) continue;
    if (std::min(item.box.width(), item.box.height()) < kLeastBarPoints || text.touches(item.box.grown(-2))) continue;
    if (!bars.empty()) {
      const Box& last = bars.back();
      steps += (!differs(last.bottom, item.box.bottom) && differs(last.top, item.box.top)) ||
               (!differs(last.left, item.box.left) && differs(last.right, item.box.right));
    }
    bars.push_back(item.box);
  }
  if (steps + 1 < kLeastBars) return;
  Box chart = bars.front();
  for (const Box& bar : bars) chart = chart.joined(bar);
  graphics.add(chart);
}

void countChars(const Scene& scene, const Glyphs& glyphs, PageMeasures& measures) {
  ObjectSet ocr;
  for (const Drawn& item : scene.items) {
    if (isOcrLayer(scene, item)) ocr.insert(item.object.handle);
  }
  const Box body = scene.page.grown(-kMarginShare * std::min(scene.page.width(), scene.page.height()));
  for (const Glyph& glyph : glyphs.list) {
    const Style& style = glyphs.styleOf(glyph);
    if (glyph.generated || style.hidden) continue;
    measures.bodyChars += body.contains(glyph.origin);
    measures.ocrChars += ocr.contains(static_cast<FPDF_PAGEOBJECT>(style.object));
  }
}

}  // namespace

PageMeasures measurePage(const Scene& scene, std::span<const Box> annotationDrawings,
                         const std::function<const Glyphs&()>& glyphs) {
  PageMeasures measures;
  Coverage graphics(scene.page);
  double textArea = 0;
  for (const Box& box : annotationDrawings) graphics.add(box);
  measures.drawn = !annotationDrawings.empty();
  for (const Drawn& item : scene.items) {
    if (!item.box.touches(scene.page)) continue;
    if (item.kind == Drawn::Kind::Text) textArea += item.box.clipped(scene.page).area();
    if (isText(item)) continue;
    // PDFium reports a pattern as white, so only a plain rectangle can be trusted to be.
    measures.drawn |= item.kind != Drawn::Kind::Rectangle || leavesInk(item);
    if (item.kind == Drawn::Kind::Shape && leavesInk(item)) graphics.add(item.box);
  }
  addBars(scene, graphics);
  measures.imageShare = scene.images.share();
  measures.graphicShare = graphics.share();
  measures.textShare = textArea / scene.page.area();
  if (measures.imageShare > 0) countChars(scene, glyphs(), measures);
  return measures;
}

}  // namespace pincer
