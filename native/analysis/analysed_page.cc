#include "analysis/analysed_page.h"

#include "analysis/drawing.h"
#include "layout/layout.h"

namespace pincer {
namespace {

std::vector<layout::Block> layOutPage(PageData& page) {
  if (page.glyphs.list.empty()) return {};
  return layout::layOut(page.glyphs, {page.scene.page, page.quarterTurns, std::move(page.faces),
                                      sortDrawing(page.scene), std::move(page.links)});
}

}  // namespace

bool needsGlyphs(const PageData& page, ReadOptions options) {
  return options.layout || options.wordBoxes || (options.inspect && page.scene.images.share() > 0) ||
         needsPrintedWords(page.annotations);
}

AnalysedPage analysePage(PageData page, ReadOptions options) {
  AnalysedPage content;
  addPrintedWords(page.annotations, page.glyphs);
  content.text = page.bareText ? MarkedText(std::move(*page.bareText)) : toText(page.glyphs);
  if (options.inspect) content.measures = measurePage(page);
  if (options.wordBoxes) {
    content.wordBoxes = layout::findWordBoxes(page.glyphs, layout::shownFrame(page.scene.page, page.quarterTurns));
  }
  if (options.layout) content.layout = layOutPage(page);
  content.annotations = std::move(page.annotations);
  return content;
}

}  // namespace pincer
