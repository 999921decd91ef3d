#include "analysis/page_measures.h"

namespace pincer {
namespace {

// Stamps, headers and footers keep within this share of the page from its edges.
constexpr float kMarginShare = 0.1f;

bool leavesInk(const Drawn& item) { return !item.filled || item.stroked || !item.fill.blendsInto(Colour{}); }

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
  measures.imageShare = scene.images.share();
  measures.graphicShare = graphics.share();
  measures.textShare = textArea / scene.page.area();
  if (measures.imageShare > 0) countChars(page, measures);
  measures.unmappedChars = page.unmappedChars;
  return measures;
}

}  // namespace pincer
