#include "pdf/drawing/page_painter.h"

#include <algorithm>
#include <cstring>

#include "pdf/drawing/windows.h"
#include "pdf/forms/masking.h"
#include "pdf/library.h"
#include "pdf/objects/page_objects.h"

namespace pincer {
namespace {

// Whether the page has nothing else than so many pictures, and at most invisible text.
bool showsOnly(const DrawingOrder& order, size_t pictures) {
  size_t count = FPDFPage_GetAnnotCount(order.page());
  for (int index = 0; index < order.size() && count <= pictures; index++) {
    count += order[index].type != FPDF_PAGEOBJ_FORM &&
             FPDFTextObj_GetTextRenderMode(order[index].handle) != FPDF_TEXTRENDERMODE_INVISIBLE;
  }
  return pictures > 0 && count == pictures;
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
    : options_(options), page_(document.loadPage(index)), order_(page_.get()) {
  if (!options.transparent) pictures_ = Picture::findAll(document, order_);
  if (options.forms && FPDFPage_GetAnnotCount(page_.get()) > 0) form_ = document.form();
  blankPasswordFields(document, page_.get());
  // This also gives an appearance to fields that have only a value.
  if (form_) FORM_OnAfterLoadPage(page_.get(), form_);
}

PagePainter::~PagePainter() {
  if (form_) FORM_OnBeforeClosePage(page_.get(), form_);
}

std::vector<PagePainter::Placed> PagePainter::placePictures(const Viewport& viewport) {
  const Matrix display = displayMatrix(page_.get(), viewport, options_.quarterTurns);
  std::vector<Placed> placed;
  for (Picture& picture : pictures_) {
    if (const auto placement = picture.prepare(order_, display, viewport.part))
      placed.push_back({&picture, *placement});
  }
  return placed;
}

PixelView PagePainter::paint(const Viewport& viewport, uint8_t* room) {
  const uint32_t width = viewport.width();
  const uint32_t height = viewport.height();
  const std::vector<Placed> pictures = placePictures(viewport);
  const bool isScan = showsOnly(order_, pictures.size());
  const bool isGrey = std::ranges::all_of(pictures, &Picture::isGrey, &Placed::picture);
  const uint32_t channels = isScan ? (isGrey ? 1 : 3) : (options_.transparent || mayBlend(page_.get()) ? 4 : 3);
  const PixelView pixels{room, width, height, size_t{width} * channels, channels};
  const bool isCovered = isScan && pictures[0].picture->isOpaque() && pictures[0].placement.target.width() == width &&
                         pictures[0].placement.target.height() == height;
  if (!isCovered) std::memset(room, options_.transparent ? 0 : 0xff, pixels.stride * height);

  const Canvas canvas{viewport, options_.quarterTurns, channels, room};
  const auto draw = [&](const Placed& placed) { return placed.picture->draw(placed.placement, canvas); };
  if (isScan ? std::ranges::all_of(pictures, draw) : drawAround(pictures, canvas)) return pixels;
  // PDFium knows best what to make of damaged data.
  pictures_.clear();
  return paint(viewport, room);
}

// PDFium draws whatever lies under and over each picture and window, so the order of painting is the page's own.
bool PagePainter::drawAround(const std::vector<Placed>& pictures, const Canvas& canvas) {
  const Matrix display = displayMatrix(page_.get(), canvas.viewport, options_.quarterTurns);
  // A transparent page is drawn in one piece, which gives the tests PDFium's own rendering to compare with.
  const auto windows =
      options_.transparent ? std::vector<Window>{} : findWindows(order_, display, toBox(canvas.viewport.part));
  int next = 0;
  const auto drawUpTo = [&](int end) {
    order_.select(next, end);
    if (next < end) drawPage(page_.get(), canvas, false);
  };
  auto window = windows.begin();
  for (auto placed = pictures.begin(); placed != pictures.end() || window != windows.end();) {
    if (window == windows.end() || (placed != pictures.end() && placed->picture->index() < window->begin)) {
      drawUpTo(placed->picture->index());
      if (!placed->picture->draw(placed->placement, canvas)) return false;
      next = placed++->picture->index() + 1;
    } else {
      drawUpTo(window->begin);
      order_.select(window->begin, window->end);
      drawWindow(page_.get(), canvas, window->pixels);
      next = window++->end;
    }
  }
  order_.select(next, order_.size());
  drawPage(page_.get(), canvas, true, form_);
  return true;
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
