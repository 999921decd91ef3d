#include "pdf/page_painter.h"

#include <climits>
#include <cstring>

#include "pdf/forms/masking.h"
#include "pdf/library.h"
#include "pdf/page_objects.h"

namespace pincer {
namespace {

int countVisible(FPDF_PAGE page) {
  int count = FPDFPage_GetAnnotCount(page);
  for (int index = 0, end = FPDFPage_CountObjects(page); index < end; index++) {
    count += FPDFTextObj_GetTextRenderMode(FPDFPage_GetObject(page, index)) != FPDF_TEXTRENDERMODE_INVISIBLE;
  }
  return count;
}

// On a bitmap without alpha, PDFium draws the whole page again under each blended object, and without our pictures.
bool mayBlend(FPDF_PAGE page) {
  for (int index = 0, count = FPDFPage_CountObjects(page); index < count; index++) {
    const FPDF_PAGEOBJECT object = FPDFPage_GetObject(page, index);
    if (FPDFPageObj_GetType(object) == FPDF_PAGEOBJ_FORM || FPDFPageObj_HasTransparency(object)) return true;
  }
  for (int index = 0, count = FPDFPage_GetAnnotCount(page); index < count; index++) {
    if (FPDFAnnot_GetSubtype(OwnedAnnotation(FPDFPage_GetAnnot(page, index)).get()) != FPDF_ANNOT_LINK) return true;
  }
  return false;
}

}  // namespace

PagePainter::PagePainter(Document& document, int index, const RenderOptions& options)
    : options_(options), page_(document.loadPage(index)) {
  if (!options.transparent) pictures_ = Picture::findAll(document, page_.get());
  isScan_ = pictures_.size() == 1 && countVisible(page_.get()) == 1;
  if (options.forms && FPDFPage_GetAnnotCount(page_.get()) > 0) form_ = document.form();
  blankPasswordFields(document, page_.get());
  // This also gives an appearance to fields that have only a value.
  if (form_) FORM_OnAfterLoadPage(page_.get(), form_);
}

PagePainter::~PagePainter() {
  if (form_) FORM_OnBeforeClosePage(page_.get(), form_);
}

// PDFium draws whatever lies under and over each picture, so the order of painting is the page's own.
PixelView PagePainter::paint(const Viewport& viewport, uint8_t* room) {
  const uint32_t width = viewport.width();
  const uint32_t height = viewport.height();
  const auto scan = isScan_ ? pictures_[0].prepare(viewport, options_.quarterTurns) : std::nullopt;
  const uint32_t channels = scan ? pictures_[0].channels() : (options_.transparent || mayBlend(page_.get()) ? 4 : 3);
  const PixelView pixels{room, width, height, size_t{width} * channels, channels};
  const bool isCovered =
      scan && pictures_[0].isOpaque() && scan->target.width() == width && scan->target.height() == height;
  if (!isCovered) std::memset(room, options_.transparent ? 0 : 0xff, pixels.stride * height);

  const Canvas canvas{viewport, options_.quarterTurns, channels, room};
  int next = 0;
  for (Picture& picture : pictures_) {
    const auto placement = picture.prepare(viewport, options_.quarterTurns);
    if (!placement) continue;
    if (!scan && picture.index() > next) drawObjects(next, picture.index(), canvas, false);
    if (!picture.draw(*placement, canvas)) return paint(viewport, room);
    next = picture.index() + 1;
  }
  if (!scan) drawObjects(next, INT_MAX, canvas, true);
  return pixels;
}

void PagePainter::drawObjects(int begin, int end, const Canvas& canvas, bool withAnnotations) {
  for (int index = 0, count = pictures_.empty() ? 0 : FPDFPage_CountObjects(page_.get()); index < count; index++) {
    FPDFPageObj_SetIsActive(FPDFPage_GetObject(page_.get(), index), index >= begin && index < end);
  }
  drawPage(page_.get(), canvas, withAnnotations, withAnnotations ? form_ : nullptr);
}

bool PagePainter::lacksGlyphs() const {
  bool lacks = false;
  if (!hasUsedStandInFont()) return false;
  forEachObject(page_.get(), [&](const PageObject& object) {
    lacks = lacks || (object.type == FPDF_PAGEOBJ_TEXT && isStandInFont(FPDFTextObj_GetFont(object.handle)) &&
                      FPDFTextObj_GetTextRenderMode(object.handle) != FPDF_TEXTRENDERMODE_INVISIBLE);
  });
  return lacks;
}

}  // namespace pincer
