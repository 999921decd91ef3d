#include "pdf/page_painter.h"

#include <cstring>

#include "image/channels.h"
#include "pdf/library.h"
#include "pdf/page_objects.h"

namespace pincer {

PagePainter::PagePainter(Document& document, int index, const RenderOptions& options)
    : options_(options), page_(document.loadPage(index)) {
  if (!options.transparent) scan_ = Scan::find(document, page_.get());
  if (options.forms && FPDFPage_GetAnnotCount(page_.get()) > 0) form_ = document.form();
  // This also gives an appearance to fields that have only a value.
  if (form_) FORM_OnAfterLoadPage(page_.get(), form_);
}

PagePainter::~PagePainter() {
  if (form_) FORM_OnBeforeClosePage(page_.get(), form_);
}

Image PagePainter::paint(const Viewport& viewport) {
  if (auto image = scan_ ? scan_->paint(viewport, options_.quarterTurns) : std::nullopt) return std::move(*image);
  Image image(viewport.width(), viewport.height(), 4);
  draw(viewport, image.row(0));
  return image;
}

void PagePainter::paintRgba(const Viewport& viewport, uint8_t* rgba) {
  const auto image = scan_ ? scan_->paint(viewport, options_.quarterTurns) : std::nullopt;
  if (!image) return draw(viewport, rgba);
  for (uint32_t y = 0; y < viewport.height(); y++)
    convertRow(image->view(), y, 4, rgba + size_t{y} * viewport.width() * 4);
}

void PagePainter::draw(const Viewport& viewport, uint8_t* rgba) {
  std::memset(rgba, options_.transparent ? 0 : 0xff, viewport.rgbaBytes());
  drawPage(page_.get(), form_, viewport, options_.quarterTurns, options_.transparent, rgba);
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

void drawPage(FPDF_PAGE page, FPDF_FORMHANDLE form, const Viewport& viewport, uint32_t quarterTurns, bool hasAlpha,
              uint8_t* rgba) {
  const OwnedBitmap bitmap(FPDFBitmap_CreateEx(
      viewport.width(), viewport.height(), hasAlpha ? FPDFBitmap_BGRA : FPDFBitmap_BGRx, rgba, viewport.width() * 4));
  if (!bitmap) throw Failure(Status::PageFailed, "the image is too large to draw");
  const int left = -static_cast<int>(viewport.part.left);
  const int top = -static_cast<int>(viewport.part.top);
  FPDF_RenderPageBitmap(bitmap.get(), page, left, top, viewport.pageWidth, viewport.pageHeight, quarterTurns,
                        FPDF_REVERSE_BYTE_ORDER | FPDF_ANNOT);
  if (!form) return;
  FPDF_FFLDraw(form, bitmap.get(), page, left, top, viewport.pageWidth, viewport.pageHeight, quarterTurns,
               FPDF_REVERSE_BYTE_ORDER);
}

}  // namespace pincer
