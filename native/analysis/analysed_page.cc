#include "analysis/analysed_page.h"

#include "analysis/drawing.h"
#include "analysis/figure_text.h"
#include "analysis/figures.h"
#include "layout/layout.h"

namespace pincer {
namespace {

constexpr size_t kMinProseUnits = 100;

void addEmphasis(PageData& page) {
  for (Glyph& glyph : page.glyphs.list) {
    const layout::Face& face = page.faces[glyph.style];
    glyph.marks |= (face.bold ? kBold : 0) | (face.italic ? kItalic : 0);
  }
}

std::vector<layout::Block> layOutPage(PageData& page) {
  if (page.glyphs.list.empty()) return {};
  page.faces.resize(page.glyphs.styles.size());  // What the marks wrote is in plain type.
  addEmphasis(page);
  return layout::layOut(page.glyphs, {page.scene.page, page.quarterTurns, std::move(page.faces),
                                      sortDrawing(page.scene), std::move(page.links)});
}

}  // namespace

bool needsGlyphs(const PageData& page, ReadOptions options) {
  return options.layout || options.wordBoxes || (options.inspect && page.scene.images.share() > 0) ||
         needsPrintedWords(page.annotations) || (page.marks && page.marks->hasCandidates());
}

AnalysedPage analysePage(PageData page, ReadOptions options, const ink::PictureTest& examine) {
  AnalysedPage content;
  addPrintedWords(page.annotations, page.glyphs);
  if (page.marks) page.marks->apply(page.scene, page.glyphs, page.annotations, options.layout);
  content.text = page.bareText ? MarkedText(std::move(*page.bareText)) : toText(page.glyphs);
  if (options.inspect || options.layout) content.figures = findFigures(page, content.text.text());
  if (options.inspect) {
    content.measures = measurePage(page);
    // A page with pictures and hardly any text needs an image whatever they show, so none is decoded.
    const bool isMostlyPictures = content.text.text().size() < kMinProseUnits;
    content.measures->unexplainedInk =
        page.marks && ink::hasUnexplainedInk(page.scene, *page.marks, page.annotations, content.figures,
                                             !content.figures.empty() && hasFigureCaption(content.text.text()),
                                             isMostlyPictures ? nullptr : examine);
  }
  const Matrix shown = layout::shownFrame(page.scene.page, page.quarterTurns);
  if (options.wordBoxes) content.wordBoxes = layout::findWordBoxes(page.glyphs, shown);
  if (options.layout) content.layout = layOutPage(page);

  content.annotations = std::move(page.annotations);
  for (Box& figure : content.figures) figure = shown.apply(figure);
  for (FormField& field : content.annotations.fields) field.box = shown.apply(field.box);
  for (Comment& comment : content.annotations.comments) comment.box = shown.apply(comment.box);
  return content;
}

}  // namespace pincer
